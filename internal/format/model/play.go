package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// InterleavedGames is how many games to play at once, so that a model's waits for memory overlap.
const InterleavedGames = 8

// Policies returns a maker of policies that play the model, one for each goroutine. A depth of 0 is 1.
// An error reads as what follows the model's name.
func (m *Model) Policies(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	if own := m.Rules; own.Rows != rules.Rows || own.Columns != rules.Columns {
		return nil, fmt.Errorf("was trained on a %dx%d board, so it cannot play on %dx%d", own.Rows, own.Columns, rules.Rows, rules.Columns)
	}
	if options.Downgrade != 0 && m.Objective.Spec().Kind != reward.KindScore {
		return nil, errors.New("is a risk model, and tile downgrading is for score models")
	}
	options.Depth = cmp.Or(options.Depth, 1)
	if _, err := search.ParseDepth(search.DepthName(options.Depth)); err != nil {
		return nil, fmt.Errorf("cannot search: %w", err)
	}
	engine, err := board.NewEngine(rules)
	if err != nil {
		return nil, fmt.Errorf("cannot play: %w", err)
	}
	return func() agent.Policy { return search.New(m.Network.ValueFunction(), m.Objective, engine, options) }, nil
}

// LargestTile returns the tile that the network takes every larger one for.
func (m *Model) LargestTile() int {
	radix := 0
	switch network := m.Network.(type) {
	case NTupleNetwork:
		radix = network.Shape().Radix
	case Neural:
		radix = network.Shape().Radix
	}
	return 1 << max(0, radix-1)
}
