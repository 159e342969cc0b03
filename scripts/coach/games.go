package main

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/stats"
)

// horizon is how many moves a game is played on for, to see whether it is lost.
const horizon = 500

// eachGame has a player play to the end, or for so many moves, and gives each game's analysis.
func eachGame(name string, games, moves int64, each func(*eval.Replay, *eval.Analysis)) {
	game := must(env.NewOf[grid.Grid](board.Standard()))
	options := eval.Options{Seed: eval.DefaultSeed, Games: games, Validation: *validation, KeepMoves: true, MoveLimit: moves}
	options.Each = func(played *eval.Game) error {
		replay := &eval.Replay{Rules: board.Standard(), Start: game.Reset(played.Seed).Board}
		for _, move := range played.Played {
			step := game.Step(move)
			replay.Turns = append(replay.Turns, record.TurnOf(move, step.Afterstate, step.Board))
		}
		each(replay, must(coach().Analyse(ctx, replay)))
		return nil
	}
	must(eval.Play(ctx, playerOf(name), options))
}

// finisher plays games on from given boards, as a judge does without search.
type finisher struct {
	engine *board.Engine
	policy agent.Policy
	random rng.Stream
}

func newFinisher(name string) *finisher {
	return &finisher{must(board.NewEngine(board.Standard())), playerOf(name).NewPolicy(), eval.DefaultSeed}
}

// loses reports whether a game that goes on from a move is lost within the horizon. One that wins first is not.
func (f *finisher) loses(b board.Board, move board.Move) bool {
	positions, worths, goal := make([]board.Position, 1), make([]agent.Worths, 1), f.engine.Rules().Goal
	f.engine.Look(b, &positions[0])
	for range horizon {
		after := positions[0].After[move]
		if after.Reached(goal) && !b.Reached(goal) {
			break
		}
		if f.engine.Look(f.engine.Spawn(after, f.random.Next()), &positions[0]); positions[0].Legal == 0 {
			return true
		}
		f.policy.Rate(positions, nil, worths)
		move = agent.Best(&worths[0])
	}
	return false
}

type sample []float64

// mean returns the mean, and half the width of its 95% interval.
func (s sample) mean() (mean, margin float64) {
	var squares float64
	n := float64(len(s))
	for _, x := range s {
		mean += x / n
	}
	for _, x := range s {
		squares += (x - mean) * (x - mean)
	}
	return mean, stats.MeanInterval(mean, math.Sqrt(squares/(n-1)/n), int64(len(s)))[1] - mean
}

// percent writes the mean of a sample of shares.
func (s sample) percent() string {
	if len(s) < 2 {
		return "-"
	}
	mean, margin := s.mean()
	return human.Printer.Sprintf("%.1f%% ± %.1f", 100*mean, 100*margin)
}
