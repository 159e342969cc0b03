package player

import (
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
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

// Player returns the agent as it plays under given rules. Start the options from [DefaultSearch].
// A depth of 0 is the agent's own, and settings in the agent's name go before the options.
func (a *Agent) Player(rules board.Rules, options search.Options) (Player, error) {
	speakers, phases, err := a.speakers(rules, options)
	if err != nil {
		return Player{}, err
	}
	player := speakers[len(speakers)-1].Player
	if player.Name = a.Name; len(speakers) > 1 {
		player.NewWidePolicy = relay(phases, speakers, func(s *Speaker) agent.PolicyOf[grid.Grid] { return s.NewWidePolicy() })
		if player.Narrow() {
			player.NewPolicy = relay(phases, speakers, func(s *Speaker) agent.Policy { return s.NewPolicy() })
		}
	}
	return player, nil
}

func relay[B board.Either[B]](phases board.Phases, speakers []*Speaker, policyOf func(*Speaker) agent.PolicyOf[B]) func() agent.PolicyOf[B] {
	return func() agent.PolicyOf[B] {
		var policies []agent.PolicyOf[B]
		for _, s := range speakers {
			policies = append(policies, policyOf(s))
		}
		relay, _ := agent.Relay(phases, policies...) // the phases were checked
		return relay
	}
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
	if !p.Narrow() {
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
