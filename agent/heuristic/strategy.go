package heuristic

import (
	"math/bits"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Strategy has weights for each phase of a game. The board on which a move is
// made picks the phase for its whole search: sums under different weights do
// not compare, and a move must not be judged by which of them it leads to.
type Strategy struct {
	Phases []Weights
	// PhaseOf picks a board's phase. A strategy of one phase needs none.
	PhaseOf func(board.Board) int
	// Loss is charged where a search finds the game lost.
	Loss float64
}

// Policies returns a maker of policies that search over the strategy, one for each goroutine.
func (s Strategy) Policies(engine *board.Engine, options search.Options) (func() agent.Policy, error) {
	values, objectives := make([]*value, len(s.Phases)), make([]*reward.Objective, len(s.Phases))
	for i := range s.Phases {
		spec := reward.Score()
		spec.Terms[0].Score, spec.Terms[0].LossPenalty = float32(s.Phases[i].Points), float32(s.Loss)
		var err error
		if objectives[i], err = reward.New(spec, engine.Rules()); err != nil {
			return nil, err
		}
		values[i] = newValue(&s.Phases[i], engine)
	}
	return func() agent.Policy {
		p := &policy{Strategy: s, engine: engine}
		for i := range s.Phases {
			p.searches = append(p.searches, search.New(values[i], objectives[i], engine, options))
		}
		return p
	}, nil
}

type policy struct {
	Strategy
	engine   *board.Engine
	searches []agent.Policy
}

// Rate implements agent.Policy.
func (p *policy) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i := range positions {
		b, phase := positions[i].Board, 0
		if p.PhaseOf != nil {
			phase = p.PhaseOf(b)
		}
		p.searches[phase].Rate(positions[i:i+1], nil, worths[i:i+1])
		// The value function pays merges as empty cells, also those that were empty before.
		if merges := float32(p.Phases[phase].Merges); merges != 0 {
			unearned := float32(merges * float32(bits.OnesCount64(p.engine.Empty(b))))
			for m := range worths[i] {
				worths[i][m] -= unearned
			}
		}
	}
}
