// Package review grades moves, and finds the luck and the turning points of a game.
package review

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
)

// Coach grades moves and analyses games, as `rl2048 analyze` does. It is for one
// goroutine, and spreads a game's moves over the cores by itself.
type Coach struct {
	chosen  *player.Agent
	options search.Options
	opened  map[string]*player.Agent
	panels  map[panelKey]*panel
}

// NewCoach returns a coach that judges by an agent, at full strength. For nil it picks, game by
// game, a shipped model that fits the board and the tiles, or else the expectimax baseline.
// Start the options from [player.DefaultSearch]; a depth of 0 is the coach's own. Close it to free the models.
func NewCoach(judge *player.Agent, options search.Options) *Coach {
	return &Coach{chosen: judge, options: options, opened: map[string]*player.Agent{}, panels: map[panelKey]*panel{}}
}

// Close frees the models that the coach opened. An agent that it was given stays open.
func (c *Coach) Close() {
	for _, a := range c.opened {
		a.Close()
	}
	clear(c.opened)
	clear(c.panels)
}

// Grade grades one move, and says who judged it. [grid.From] makes a grid of a 64-bit board.
func (c *Coach) Grade(rules board.Rules, tiles grid.Grid, played board.Move) (GradedMove, Judge, error) {
	boards, err := (&Replay{Rules: rules, Start: tiles}).Boards()
	if err != nil {
		return GradedMove{}, Judge{}, err
	}
	p, judge, err := c.panelFor(rules, tiles.Largest())
	if err != nil {
		return GradedMove{}, judge, err
	}
	moves, err := p.grade(context.Background(), boards, []Turn{{Move: played}})
	if err != nil {
		return GradedMove{}, judge, err
	}
	return moves[0], judge, nil
}

// Analyse grades each move of a game, and sums the game up. One judge takes all its moves, so that their values compare.
func (c *Coach) Analyse(ctx context.Context, replay *Replay) (*Analysis, error) {
	boards, err := replay.Boards()
	if err != nil {
		return nil, err
	}
	count := len(replay.Turns)
	p, judge, err := c.panelFor(replay.Rules, boards[max(0, count-1)].Largest())
	if err != nil {
		return nil, err
	}
	var last grid.Position
	p.engine.Look(boards[count], &last)
	a := &Analysis{
		Player: replay.Player, Number: replay.Number, Rules: replay.Rules, Judge: judge, Largest: last.Board.Largest(),
		Won: last.Board.Reached(replay.Rules.Goal), Over: last.Legal == 0, phases: make([]int, count),
	}
	if a.Moves, err = p.grade(ctx, boards, replay.Turns); err != nil {
		return nil, err
	}
	for i, move := range a.Moves {
		a.Score += move.Reward
		a.phases[i] = boards[i].Largest()
	}
	a.review()
	return a, nil
}

// panel is one judge under one set of rules, with a policy for each goroutine.
type panel struct {
	player   player.Player
	unit     Unit
	stop     func() bool
	engine   *grid.Engine
	policies []agent.PolicyOf[grid.Grid]
}

type panelKey struct {
	agent *player.Agent
	rules board.Rules
}

// grade grades turns[i] on boards[i].
func (p *panel) grade(ctx context.Context, boards []grid.Grid, turns []Turn) ([]GradedMove, error) {
	workers := min(len(turns), runtime.GOMAXPROCS(0))
	for len(p.policies) < workers {
		policy, err := p.player.GridPolicy()
		if err != nil {
			return nil, err
		}
		p.policies = append(p.policies, policy)
	}
	moves := make([]GradedMove, len(turns))
	var taken atomic.Int64
	var group errgroup.Group
	for _, policy := range p.policies[:workers] {
		group.Go(func() (err error) {
			positions, seeds, worths := make([]grid.Position, 1), []uint64{player.DefaultSeed}, make([]agent.Worths, 1)
			for i := taken.Add(1) - 1; err == nil && i < int64(len(turns)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				p.engine.Look(boards[i], &positions[0])
				policy.Rate(positions, seeds, worths)
				moves[i], err = GradeMove(&positions[0], &worths[0], turns[i].Move, p.unit)
			}
			return err
		})
	}
	// A search that was stopped leaves worths that must not grade a move.
	switch err := group.Wait(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case p.stop != nil && p.stop():
		return nil, fmt.Errorf("the search was stopped: %w", context.Canceled)
	default:
		return moves, err
	}
}
