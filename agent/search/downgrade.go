package search

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// downgraded returns the positions with their large tiles halved where that is due.
func (e *expectimax[B]) downgraded(positions []board.PositionOf[B]) []board.PositionOf[B] {
	cloned := false
	for i := range positions {
		if b := positions[i].Board; b.Reached(e.Downgrade) {
			if !cloned {
				positions, cloned = slices.Clone(positions), true
			}
			e.engine.Look(board.Downgrade(b, e.engine.Rules()), &positions[i])
		}
	}
	return positions
}
