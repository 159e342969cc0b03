package eval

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
)

// Coach grades moves and analyses games, as `rl2048 analyze` does. It is for one
// goroutine, and spreads a game's moves over the cores by itself.
type Coach struct {
	chosen  *Agent
	options search.Options
	opened  map[string]*Agent
	panels  map[panelKey]*panel
}

// NewCoach returns a coach that judges by an agent, at full strength. For nil it picks, game by
// game, a shipped model that fits the board and the tiles, or else the expectimax baseline.
// Start the options from [DefaultSearch]; a depth of 0 is the coach's own. Close it to free the models.
func NewCoach(judge *Agent, options search.Options) *Coach {
	return &Coach{chosen: judge, options: options, opened: map[string]*Agent{}, panels: map[panelKey]*panel{}}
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
	positions, err := (&Replay{Rules: rules, Start: tiles}).Positions()
	if err != nil {
		return GradedMove{}, Judge{}, err
	}
	moves, judge, err := c.grade(context.Background(), rules, positions, []Turn{{Move: played}})
	if err != nil {
		return GradedMove{}, judge, err
	}
	return moves[0], judge, nil
}

// Analyse grades each move of a game, and sums the game up.
func (c *Coach) Analyse(ctx context.Context, replay *Replay) (*Analysis, error) {
	positions, err := replay.Positions()
	if err != nil {
		return nil, err
	}
	last := &positions[len(replay.Turns)]
	a := &Analysis{
		Player: replay.Player, Number: replay.Number, Rules: replay.Rules, Largest: last.Board.Largest(),
		Won: last.Board.Reached(replay.Rules.Goal), Over: last.Legal == 0, phases: make([]int, len(replay.Turns)),
	}
	if a.Moves, a.Judge, err = c.grade(ctx, replay.Rules, positions, replay.Turns); err != nil {
		return nil, err
	}
	for i, move := range a.Moves {
		a.Score += move.Reward
		a.phases[i] = positions[i].Board.Largest()
	}
	a.review()
	return a, nil
}

// grade grades turns[i] in positions[i]. One judge takes them all, so that their values compare.
func (c *Coach) grade(ctx context.Context, rules board.Rules, positions []grid.Position, turns []Turn) ([]GradedMove, Judge, error) {
	p, judge, err := c.panelFor(rules, positions[max(0, len(turns)-1)].Board)
	if err != nil {
		return nil, judge, err
	}
	moves := make([]GradedMove, len(turns))
	var taken atomic.Int64
	var group errgroup.Group
	for _, rate := range p.raters(min(len(turns), runtime.GOMAXPROCS(0))) {
		group.Go(func() (err error) {
			for i := taken.Add(1) - 1; i < int64(len(turns)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				if moves[i], err = GradeMove(&positions[i], rate(positions[i].Board), turns[i].Move, judge.Unit); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = group.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, judge, context.Cause(ctx)
	case c.options.Stop != nil && c.options.Stop():
		return nil, judge, fmt.Errorf("the search was stopped: %w", context.Canceled)
	}
	return moves, judge, err
}

// rater returns the worths of a board's moves, which hold until its next call.
type rater func(grid.Grid) *agent.Worths

// panel is one judge's policies under one set of rules, a policy for each goroutine.
type panel struct {
	player   Player
	newRater func() rater
	made     []rater
}

type panelKey struct {
	agent *Agent
	rules board.Rules
	wide  bool
}

func (p *panel) raters(count int) []rater {
	for len(p.made) < count {
		p.made = append(p.made, p.newRater())
	}
	return p.made[:count]
}

func ratersOf[B board.Either[B]](engine board.EngineOf[B], newPolicy func() agent.PolicyOf[B], convert func(grid.Grid) B) func() rater {
	return func() rater {
		policy := newPolicy()
		positions, seeds, worths := make([]board.PositionOf[B], 1), []uint64{DefaultSeed}, make([]agent.Worths, 1)
		return func(g grid.Grid) *agent.Worths {
			engine.Look(convert(g), &positions[0])
			policy.Rate(positions, seeds, worths)
			return &worths[0]
		}
	}
}
