package search

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// downgraded returns the positions with their large tiles halved where that is due.
func (e *expectimax[B]) downgraded(positions []board.PositionOf[B]) []board.PositionOf[B] {
	rules := e.engine.Rules()
	cells, cloned := rules.Rows*rules.Stride(), false
	for i := range positions {
		if b := positions[i].Board; b.Reached(e.Downgrade) {
			if !cloned {
				positions, cloned = slices.Clone(positions), true
			}
			e.engine.Look(downgrade(b, cells), &positions[i])
		}
	}
	return positions
}

// downgrade halves every tile above the largest missing one (Guei, Chen and
// Wu, 2021), which turns a board that a model has seldom seen into one that
// plays alike. The same moves stay legal.
func downgrade[B board.Either[B]](b B, cells int) B {
	const smallestGap = 3 // new tiles would fill a gap at 2 or 4
	var present [board.MaxExponent + 1]bool
	largest := 0
	for cell := range cells {
		present[b.Exponent(cell)] = true
		largest = max(largest, b.Exponent(cell))
	}
	gap := largest
	for gap >= smallestGap && present[gap] {
		gap--
	}
	if gap < smallestGap {
		return b
	}
	for cell := range cells {
		if exponent := b.Exponent(cell); exponent > gap {
			b = b.With(cell, exponent-1)
		}
	}
	return b
}
