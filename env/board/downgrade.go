package board

import (
	"cmp"
	"math/bits"
)

// SmallestGap is the smallest missing tile that [Downgrade] can close. New tiles would fill a gap at 2 or 4.
const SmallestGap = 8

// Downgrade halves every tile above the largest missing one (Guei, Chen and Wu, 2021), for as long as
// the board has reached a tile. That turns a board that a model has seldom seen into one that
// plays alike. The same moves stay legal.
//
// A missing tile below smallestGap stops it, because the merges that closing such a gap makes up are
// too near. 0 stands for a 128th of the tile.
func Downgrade[B Either[B]](b B, rules Rules, tile, smallestGap int) B {
	smallestGap = max(SmallestGap, cmp.Or(smallestGap, tile/128))
	for b.Reached(tile) {
		present := uint(b.DistinctSum())
		missing := ^present & (1<<bits.Len(present) - 1)
		if missing < uint(smallestGap) {
			break
		}
		for cell := range rules.Rows * rules.Stride() {
			if exponent := b.Exponent(cell); exponent >= bits.Len(missing) {
				b = b.With(cell, exponent-1)
			}
		}
	}
	return b
}
