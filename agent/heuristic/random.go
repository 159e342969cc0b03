package heuristic

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// Random picks uniformly among the legal moves.
type Random struct{}

// Rate implements agent.Policy.
func (Random) Rate(positions []board.Position, seeds []uint64, worths []agent.Worths) {
	for i := range positions {
		p := &positions[i]
		stream := rng.Stream(rng.Seed(seeds[i], rng.Choices, uint64(p.Board)))
		for m := range board.Move(board.Moves) {
			worths[i][m] = float32(math.Inf(-1))
			if p.Legal.Has(m) {
				worths[i][m] = float32(stream.Float())
			}
		}
	}
}
