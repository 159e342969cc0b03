package heuristic

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// random picks uniformly among the legal moves.
type random[B board.Either[B]] struct{}

// Rate implements agent.Policy.
func (random[B]) Rate(positions []board.PositionOf[B], seeds []uint64, worths []agent.Worths) {
	for i := range positions {
		p := &positions[i]
		stream := rng.Stream(rng.Seed(seeds[i], rng.Choices, p.Board.Key()))
		for m := range board.Move(board.Moves) {
			worths[i][m] = float32(math.Inf(-1))
			if p.Legal.Has(m) {
				worths[i][m] = float32(stream.Float())
			}
		}
	}
}
