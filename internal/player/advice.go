package player

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
)

// Advice is the best move and the result of each.
type Advice struct {
	// Move is nil if the game is over.
	Move  *string `json:"move"`
	Moves struct {
		Up    *Option `json:"up"`
		Right *Option `json:"right"`
		Down  *Option `json:"down"`
		Left  *Option `json:"left"`
	} `json:"moves"`
	// Note says that the board has tiles which the agent cannot tell apart, if it has.
	Note string `json:"note,omitempty"`
}

// Option is what a legal move does, and what the agent thinks it is worth.
type Option struct {
	// After has [grid.Cells] tiles.
	After  []int   `json:"after"`
	Reward uint32  `json:"reward"`
	Value  float32 `json:"value"`
}

// Options returns the moves' options by their numbers, with nil for an illegal move.
func (a *Advice) Options() [board.Moves]*Option {
	return [...]*Option{a.Moves.Up, a.Moves.Right, a.Moves.Down, a.Moves.Left}
}

// Adviser asks one policy, from one goroutine.
type Adviser struct {
	player Player
	engine *grid.Engine
	policy agent.PolicyOf[grid.Grid]
	seed   uint64
}

// NewAdviser returns an adviser. The seed matters only to agents that choose at random.
func NewAdviser(p Player, seed uint64) (*Adviser, error) {
	engine, err := grid.NewEngine(p.Rules)
	if err != nil {
		return nil, err
	}
	policy, err := p.GridPolicy()
	return &Adviser{p, engine, policy, seed}, err
}

// Advise rates the moves of a board.
func (a *Adviser) Advise(b grid.Grid) (Advice, error) {
	var positions [1]grid.Position
	var worths [1]agent.Worths
	p := &positions[0]
	a.engine.Look(b, p)
	a.policy.Rate(positions[:], []uint64{a.seed}, worths[:])

	advice := Advice{Note: a.player.TileNote(b.Largest())}
	for m, option := range [...]**Option{&advice.Moves.Up, &advice.Moves.Right, &advice.Moves.Down, &advice.Moves.Left} {
		if !p.Legal.Has(board.Move(m)) {
			continue
		}
		worth := worths[0][m]
		if worth-worth != 0 {
			return advice, fault.Inputf("%s gives a value that is not a finite number: its weights are too large", a.player.Name)
		}
		*option = &Option{After: p.After[m].Tiles(a.player.Rules), Reward: p.Points[m], Value: worth}
	}
	if p.Legal != 0 {
		name := agent.Best(&worths[0]).String()
		advice.Move = &name
	}
	return advice, nil
}
