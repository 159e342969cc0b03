// Package review grades moves, and finds the luck and the turning points of a game.
package review

import (
	"context"
	"slices"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
)

// Coach grades moves and analyses games, as `rl2048 analyze` does. It is for one
// goroutine, and spreads a game's moves over the cores by itself.
type Coach struct {
	named   *player.Agent
	options search.Options
	byRules map[board.Rules]*judges
}

// NewCoach returns a coach that has each move judged by the player for its board: the agent, at full strength,
// wherever it can read the board, and elsewhere or for nil the best one at hand.
// Start the options from [player.DefaultSearch]; a depth of 0 is the coach's own.
func NewCoach(judge *player.Agent, options search.Options) *Coach {
	return &Coach{judge, options, map[board.Rules]*judges{}}
}

// Close frees the coach's tables. An agent that it was given stays open.
func (c *Coach) Close() { clear(c.byRules) }

func (c *Coach) judgesFor(rules board.Rules) (*judges, error) {
	if c.byRules[rules] == nil {
		j, err := newJudges(c.named, rules, c.options)
		if err != nil {
			return nil, err
		}
		c.byRules[rules] = j
	}
	return c.byRules[rules], nil
}

// Grade grades one move, and says who judged it. [grid.From] makes a grid of a 64-bit board.
func (c *Coach) Grade(rules board.Rules, tiles grid.Grid, played board.Move) (GradedMove, Judge, error) {
	if _, err := (&Replay{Rules: rules, Start: tiles}).Boards(); err != nil {
		return GradedMove{}, Judge{}, err
	}
	j, err := c.judgesFor(rules)
	if err != nil {
		return GradedMove{}, Judge{}, err
	}
	var p grid.Position
	j.engine.Look(tiles, &p)
	move, rating, err := j.grade(&p, played)
	if err != nil {
		return GradedMove{}, Judge{}, err
	}
	return move, j.judgeOf(&rating), nil
}

// Analyse grades each move of a game, and sums the game up. Where several moves
// fit a turn of a replay that is [Replay.Inferred], it puts the best of them in the replay.
func (c *Coach) Analyse(ctx context.Context, replay *Replay) (*Analysis, error) {
	boards, err := replay.Boards()
	if err != nil {
		return nil, err
	}
	j, err := c.judgesFor(replay.Rules)
	if err != nil {
		return nil, err
	}
	count := len(replay.Turns)
	var last grid.Position
	j.engine.Look(boards[count], &last)
	a := &Analysis{
		Player: replay.Player, Number: replay.Number, Rules: replay.Rules, Largest: last.Board.Largest(),
		Won: last.Board.Reached(replay.Rules.Goal), Over: last.Legal == 0, phases: make([]int, count),
		Spawns: tallySpawns(j.engine, replay, boards).verdict(1), Moves: make([]GradedMove, count),
	}
	ratings := make([]player.Rating, max(1, count))
	err = j.grading.Each(ctx, boards[:count], func(i int, p *grid.Position) (err error) {
		a.Moves[i], ratings[i], err = j.gradeTurn(p, &replay.Turns[i], boards[i+1], replay.Inferred)
		return err
	})
	if err == nil && count == 0 { // a game without moves has a judge too
		ratings[0], err = j.grading.Rate(&last, player.DefaultSeed)
	}
	if err != nil {
		return nil, err
	}
	for i := range ratings {
		if i > 0 && ratings[i].By == ratings[i-1].By && ratings[i].Unit == ratings[i-1].Unit {
			continue
		}
		if judge := j.judgeOf(&ratings[i]); !slices.Contains(a.Judges, judge) {
			a.Judges = append(a.Judges, judge)
		}
	}
	for i, move := range a.Moves {
		a.Score += move.Reward
		a.phases[i] = boards[i].Largest()
	}
	a.Judge = a.Judges[0]
	a.sumUp()
	return a, nil
}
