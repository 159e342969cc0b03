package search

import "github.com/rl2048/rl2048/env/board"

// downgraded returns a copy of the positions, with their large tiles halved where that is due. It is valid until the next call.
func (e *expectimax[B]) downgraded(positions []board.PositionOf[B]) []board.PositionOf[B] {
	e.images = append(e.images[:0], positions...)
	for i := range positions {
		if b := positions[i].Board; b.Reached(e.Downgrade) {
			e.engine.Look(board.Downgrade(b, e.engine.Rules(), e.Downgrade, e.smallestGap), &e.images[i])
		}
	}
	return e.images
}
