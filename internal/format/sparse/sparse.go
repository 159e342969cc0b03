// Package sparse says which weights a pruned network has, as model files store that.
package sparse

import (
	"fmt"
	"math/bits"
)

// GroupSize is the number of consecutive weights that share a mask in [Kept].
const GroupSize = 1 << GroupBits

// GroupBits is the exponent of [GroupSize].
const GroupBits = 5

// Kept says which weights of a table a pruned network has. The others are 0. Bits count from the lowest.
type Kept struct {
	// Groups has a bit for each group of weights in index order, which is set if the group has a mask.
	Groups []uint32
	// Masks has a word for each such group, with a bit set for each weight that is kept.
	Masks []uint32
}

// GroupWords returns the length of [Kept.Groups] for a table of a size.
func GroupWords(size int) int { return (size + 32*GroupSize - 1) / (32 * GroupSize) }

// Count returns the number of weights that are kept.
func (k Kept) Count() int { return countBits(k.Masks) }

// All yields the indices of the kept weights, in rising order. k must be valid.
func (k Kept) All(yield func(index int) bool) {
	for group, mask := range k.EachMask {
		for ; mask != 0; mask &= mask - 1 {
			if !yield(group*GroupSize + bits.TrailingZeros32(mask)) {
				return
			}
		}
	}
}

// EachMask yields the groups that have a mask, in rising order.
func (k Kept) EachMask(yield func(group int, mask uint32) bool) {
	masks := k.Masks
	for i, word := range k.Groups {
		for ; word != 0; word, masks = word&(word-1), masks[1:] {
			if !yield(32*i+bits.TrailingZeros32(word), masks[0]) {
				return
			}
		}
	}
}

// Validate reports what keeps k from describing a table of a size.
func (k Kept) Validate(size int) error {
	if groups := countBits(k.Groups); len(k.Groups) != GroupWords(size) || groups != len(k.Masks) {
		return fmt.Errorf("%d words name %d groups and there are %d masks, in a table that needs %d words", len(k.Groups), groups, len(k.Masks), GroupWords(size))
	}
	for group, mask := range k.EachMask {
		if group*GroupSize+max(1, bits.Len32(mask)) > size {
			return fmt.Errorf("group %d reaches past the table's %d weights", group, size)
		}
	}
	return nil
}

func countBits(words []uint32) (count int) {
	for _, word := range words {
		count += bits.OnesCount32(word)
	}
	return count
}
