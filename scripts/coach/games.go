package main

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/stats"
)

// eachGame has a player play up to the goal, and gives the position before each move.
func eachGame(player eval.Player, games int64, each func(positions []board.Position, replay *eval.Replay)) {
	game := must(env.New(player.Rules))
	options := eval.Options{Seed: eval.DefaultSeed, Games: games, Validation: *validation, UntilWin: true, KeepMoves: true}
	var positions []board.Position
	options.Each = func(played *eval.Game) error {
		replay := &eval.Replay{Rules: player.Rules, Start: grid.From(game.Reset(played.Seed).Board)}
		positions = positions[:0]
		for _, move := range played.Played {
			positions = append(positions, game.Position())
			step := game.Step(move)
			replay.Turns = append(replay.Turns, eval.TurnOf(move, step.Afterstate, step.Board))
		}
		each(positions, replay)
		return nil
	}
	must(eval.Play(ctx, player, options))
}

// finisher plays games on from given boards, as default does without search.
type finisher struct {
	engine *board.Engine
	policy agent.Policy
	random rng.Stream
}

func newFinisher() *finisher {
	player := playerOf("default", board.Standard())
	return &finisher{must(board.NewEngine(player.Rules)), player.NewPolicy(), eval.DefaultSeed}
}

// loses reports whether a game that goes on from an afterstate ends short of the goal.
func (f *finisher) loses(after board.Board) bool {
	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	for goal := f.engine.Rules().Goal; !after.Reached(goal); after = positions[0].After[agent.Best(&worths[0])] {
		if f.engine.Look(f.engine.Spawn(after, f.random.Next()), &positions[0]); positions[0].Legal == 0 {
			return true
		}
		f.policy.Rate(positions, nil, worths)
	}
	return false
}

type sample []float64

// mean returns the mean and its 95% interval.
func (s sample) mean() (mean float64, interval [2]float64) {
	var squares float64
	n := float64(len(s))
	for _, x := range s {
		mean += x / n
	}
	for _, x := range s {
		squares += (x - mean) * (x - mean)
	}
	return mean, stats.MeanInterval(mean, math.Sqrt(squares/(n-1)/n), int64(len(s)))
}
