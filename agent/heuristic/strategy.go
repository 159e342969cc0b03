package heuristic

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// strategy has weights for each phase of a game. The board on which a move is
// made picks the phase for its whole search: sums under different weights do
// not compare, and a move must not be judged by which of them it leads to.
type strategy struct {
	Phases []weights
	// PhaseOf picks a board's phase, from its largest tile and the sum of its tiles. A strategy of one phase needs none.
	PhaseOf func(largest, sum int) int
	// Loss is charged where a search finds the game lost.
	Loss float64
}

// policies returns a maker of policies that search over a strategy, one for each goroutine.
func policies[B board.Either[B]](s strategy, engine board.EngineOf[B], options search.Options) (func() agent.PolicyOf[B], error) {
	values, objectives := make([]agent.ValueFunctionOf[B], len(s.Phases)), make([]*reward.ObjectiveOf[B], len(s.Phases))
	for i := range s.Phases {
		spec := reward.Score()
		spec.Terms[0].Score, spec.Terms[0].LossPenalty = float32(s.Phases[i].Points), float32(s.Loss)
		objective, err := reward.New(spec, engine.Rules())
		if err != nil {
			return nil, err
		}
		values[i], objectives[i] = newValue(&s.Phases[i], engine), reward.On[B](objective)
	}
	return func() agent.PolicyOf[B] {
		p := &policy[B]{strategy: s, engine: engine}
		for i := range s.Phases {
			p.searches = append(p.searches, search.NewOf(values[i], objectives[i], engine, options))
		}
		return p
	}, nil
}

type policy[B board.Either[B]] struct {
	strategy
	engine   board.EngineOf[B]
	searches []agent.PolicyOf[B]
}

// Rate implements agent.Policy.
func (p *policy[B]) Rate(positions []board.PositionOf[B], _ []uint64, worths []agent.Worths) {
	for i := range positions {
		b, phase := positions[i].Board, 0
		if p.PhaseOf != nil {
			phase = p.PhaseOf(b.Largest(), b.Sum())
		}
		p.searches[phase].Rate(positions[i:i+1], nil, worths[i:i+1])
		// The value function pays merges as empty cells, also those that were empty before.
		if merges := float32(p.Phases[phase].Merges); merges != 0 {
			unearned := float32(merges * float32(p.engine.CountEmpty(b)))
			for m := range worths[i] {
				worths[i][m] -= unearned
			}
		}
	}
}
