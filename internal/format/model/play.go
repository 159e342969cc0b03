package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// InterleavedGames is how many games to play at once, so that a model's waits for memory overlap.
const InterleavedGames = 8

// Interleave returns how many games the model is best played in at once.
func (m *Model) Interleave() int {
	if (m.DType == I8 || m.DType == I16) && m.Network.Kind() == KindNTuple {
		return 16 * InterleavedGames // it reads one table for all of them, while that is in the cache
	}
	return InterleavedGames
}

// Policies returns a maker of policies that play the model, one for each goroutine. A depth of 0 is 1.
// An error reads as what follows the model's name.
func (m *Model) Policies(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	return PoliciesOf[board.Board](m, rules, options)
}

// PoliciesOf is [Model.Policies] for either kind of board.
func PoliciesOf[B board.Either[B]](m *Model, rules board.Rules, options search.Options) (func() agent.PolicyOf[B], error) {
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
	engine, err := env.NewEngine[B](rules)
	if err != nil {
		return nil, fmt.Errorf("cannot play: %w", err)
	}
	objective := reward.On[B](m.Objective)
	return func() agent.PolicyOf[B] {
		return search.NewOf(ValueFunctionOf[B](m.Network), objective, engine, options)
	}, nil
}

// ValueFunctionOf is [Network.ValueFunction] for either kind of board.
func ValueFunctionOf[B board.Either[B]](network Network) agent.ValueFunctionOf[B] {
	if _, narrow := any(*new(B)).(board.Board); narrow {
		return network.ValueFunction().(agent.ValueFunctionOf[B])
	}
	if tables, ok := network.(NTupleNetwork); ok {
		return tables.WideValueFunction().(agent.ValueFunctionOf[B])
	}
	return &narrowed[B]{function: network.ValueFunction()}
}

// narrowed serves a 4x4 board with tiles above 32768 to a network that takes those for its largest anyway.
type narrowed[B board.Either[B]] struct {
	function agent.ValueFunction
	boards   []board.Board
}

func (n *narrowed[B]) Values(afterstates []B, out []float32) {
	const largestExponent = 15
	n.boards = n.boards[:0]
	for _, after := range afterstates {
		var b board.Board
		for cell := range board.Cells {
			b = b.With(cell, min(after.Exponent(cell), largestExponent))
		}
		n.boards = append(n.boards, b)
	}
	n.function.Values(n.boards, out)
}

// LargestTile returns the tile up to which the network tells all tiles apart.
func (m *Model) LargestTile() int {
	radix := 0
	switch network := m.Network.(type) {
	case NTupleNetwork:
		shape := network.Shape()
		return shape.LargestTile()
	case Neural:
		radix = network.Shape().Radix
	}
	return largestTileOf(radix)
}

func largestTileOf(radix int) int { return 1 << max(0, radix-1) }
