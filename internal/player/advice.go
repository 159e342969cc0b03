package player

import (
	"cmp"
	"context"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Advice is the best move and the result of each, as `rl2048 move --json` gives it.
type Advice struct {
	// Move is nil if the game is over.
	Move  *string `json:"move"`
	Moves struct {
		Up    *Option `json:"up"`
		Right *Option `json:"right"`
		Down  *Option `json:"down"`
		Left  *Option `json:"left"`
	} `json:"moves"`
	// By names the agent that rated the moves, and Unit is what their values measure.
	By   string `json:"by"`
	Unit Unit   `json:"unit"`
	// Note is [Rating.Note].
	Note string `json:"note,omitempty"`
}

// Option is what a legal move does, and what the agent thinks it is worth.
type Option struct {
	// After has [board.Rules.Cells] tiles.
	After  []int   `json:"after"`
	Reward uint32  `json:"reward"`
	Value  float32 `json:"value"`
}

// Options returns the moves' options by their numbers, with nil for an illegal move.
func (a *Advice) Options() [board.Moves]*Option {
	return [...]*Option{a.Moves.Up, a.Moves.Right, a.Moves.Down, a.Moves.Left}
}

// Advise is [Adviser.Rate] for people and for JSON.
func (a *Adviser) Advise(b grid.Grid, seed uint64) (Advice, error) {
	var p grid.Position
	a.engine.Look(b, &p)
	rating, err := a.Rate(&p, seed)
	if err != nil {
		return Advice{}, err
	}
	advice := Advice{By: rating.By.Name, Unit: rating.Unit, Note: rating.Note()}
	for m, option := range [...]**Option{&advice.Moves.Up, &advice.Moves.Right, &advice.Moves.Down, &advice.Moves.Left} {
		if p.Legal.Has(board.Move(m)) {
			*option = &Option{After: p.After[m].Tiles(a.engine.Rules()), Reward: p.Points[m], Value: rating.Worths[m]}
		}
	}
	if p.Legal != 0 {
		advice.Move = new(agent.Best(&rating.Worths).String())
	}
	return advice, nil
}

// Ask is [Adviser.Advise] by a search of its own, which ends with ctx. A depth of 0 is the adviser's.
func (a *Adviser) Ask(ctx context.Context, b grid.Grid, depth int) (Advice, error) {
	options := a.options
	options.Depth, options.Stop = cmp.Or(depth, options.Depth), DefaultSearch(ctx).Stop
	once, err := newAdviser(a.agent, a.engine.Rules(), options, a.judging)
	if err != nil {
		return Advice{}, err
	}
	return once.Advise(b, DefaultSeed)
}
