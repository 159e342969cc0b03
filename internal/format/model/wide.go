package model

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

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
