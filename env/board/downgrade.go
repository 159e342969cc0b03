package board

import "math/bits"

// Downgrade halves every tile above the largest missing one (Guei, Chen and
// Wu, 2021), which turns a board that a model has seldom seen into one that
// plays alike. The same moves stay legal.
func Downgrade[B Either[B]](b B, rules Rules) B {
	const smallestGap = 3 // new tiles would fill a gap at 2 or 4
	present := uint(b.DistinctSum())
	missing := ^present & (1<<bits.Len(present) - 1)
	gap := bits.Len(missing) - 1
	if gap < smallestGap {
		return b
	}
	for cell := range rules.Rows * rules.Stride() {
		if exponent := b.Exponent(cell); exponent > gap {
			b = b.With(cell, exponent-1)
		}
	}
	return b
}
