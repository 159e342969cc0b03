package player

import (
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
)

// Player is an agent as an evaluation needs it. Only Name, Rules and one of the makers of policies must be set.
type Player struct {
	Name  string
	Rules board.Rules
	// NewPolicy returns a policy for one goroutine, on the 64-bit board.
	NewPolicy func() agent.Policy
	// NewWidePolicy does so on the wide board, which plays any rules but is slower. It is used where the
	// rules are [board.Rules.Wide] or NewPolicy is nil, and it takes over a game that outgrows the 64-bit board.
	NewWidePolicy func() agent.PolicyOf[grid.Grid]
	// Batch is how many games are best played at once: several for a policy that waits for memory.
	Batch int
	// Forfeits lets it give up a game, by rating all four moves minus infinity. The game ends as if no move were left.
	Forfeits bool
	// Depth is the depth of its search, for reports.
	Depth string
	// LargestTile is the tile that it takes every larger one for, or 0 if it tells all tiles apart.
	LargestTile int
}

// Narrow reports whether the player starts its games on the 64-bit board.
func (p *Player) Narrow() bool { return p.NewPolicy != nil && !p.Rules.Wide() }

// Check returns what keeps the player from playing.
func (p *Player) Check() error {
	switch err := p.Rules.Validate(); {
	case err != nil:
		return fmt.Errorf("the Rules of player %q: %w", p.Name, err)
	case p.NewWidePolicy == nil && p.Rules.Wide():
		return fmt.Errorf("player %q has no NewWidePolicy, and its game %w", p.Name, board.ErrWide)
	case p.NewWidePolicy == nil && p.NewPolicy == nil:
		return fmt.Errorf("player %q has no NewPolicy", p.Name)
	}
	return nil
}

// GridPolicy returns a policy for one goroutine that rates any position under the player's rules, as an
// evaluation does: on the 64-bit board wherever the tiles fit it. The player must have a NewWidePolicy.
func (p *Player) GridPolicy() (agent.PolicyOf[grid.Grid], error) {
	if err := p.Check(); err != nil {
		return nil, fault.As(ErrOptions, err)
	} else if p.NewWidePolicy == nil {
		return nil, fault.Asf(ErrOptions, "player %q has no NewWidePolicy", p.Name)
	} else if !p.Narrow() {
		return p.NewWidePolicy(), nil
	}
	engine, err := board.NewEngine(p.Rules)
	if err != nil {
		return nil, err
	}
	return &eitherPolicy{engine: engine, narrow: p.NewPolicy(), wide: p.NewWidePolicy()}, nil
}

type eitherPolicy struct {
	engine   *board.Engine
	narrow   agent.Policy
	wide     agent.PolicyOf[grid.Grid]
	position [1]board.Position
}

func (e *eitherPolicy) Rate(positions []grid.Position, seeds []uint64, worths []agent.Worths) {
	for i := range positions {
		rest := seeds[min(i, len(seeds)):] // most policies need none
		if b, fits := positions[i].Board.Narrow(); fits && !grid.Outgrown(b) {
			e.engine.Look(b, &e.position[0])
			e.narrow.Rate(e.position[:], rest, worths[i:i+1])
		} else {
			e.wide.Rate(positions[i:i+1], rest, worths[i:i+1])
		}
	}
}
