// Package agent defines what plays 2048: a [Policy] rates moves, and [Greedy]
// makes a policy of any [ValueFunction].
//
// Both interfaces take batches in buffers that the caller owns, so that a call
// costs next to nothing for each board. Neither need be safe for concurrent
// use: each goroutine gets its own.
package agent

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
)

// Worths holds the worth of each move: more is better, and an illegal move
// is worth minus infinity.
type Worths = [board.Moves]float32

// Policy rates the moves of positions.
type Policy = PolicyOf[board.Board]

// PolicyOf is a [Policy] for either kind of board.
type PolicyOf[B board.Either[B]] interface {
	// Rate sets worths[i] for each positions[i]. A policy that needs randomness
	// derives it from seeds[i] and the board, so that a game does not depend on
	// which others share its batch.
	Rate(positions []board.PositionOf[B], seeds []uint64, worths []Worths)
}

// ValueFunction estimates afterstates: boards after the slide, before the new tile.
type ValueFunction = ValueFunctionOf[board.Board]

// ValueFunctionOf is a [ValueFunction] for either kind of board.
type ValueFunctionOf[B board.Either[B]] interface {
	// Values sets out[i] for each afterstates[i]. The objective's output function
	// is applied afterwards, so a risk model gives logits.
	Values(afterstates []B, out []float32)
}

// Best returns the move of the highest worth; among equals, the lowest numbered.
func Best(w *Worths) board.Move {
	// Which move wins is too random to branch on.
	first, second := exceeds(w[1], w[0]), 2+exceeds(w[3], w[2])
	return first + exceeds(w[second%board.Moves], w[first%board.Moves])*(second-first)
}

// RunnerUp returns the best of the moves other than [Best]. Two must be legal.
func RunnerUp(w Worths) board.Move {
	w[Best(&w)] = float32(math.Inf(-1))
	return Best(&w)
}

func exceeds(a, b float32) board.Move {
	if a > b {
		return 1
	}
	return 0
}
