package ntuple

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

// GroupSize is the number of consecutive weights that share a mask in [Kept].
const GroupSize = 1 << groupBits

const groupBits = 5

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
	for group, mask := range k.masks {
		for ; mask != 0; mask &= mask - 1 {
			if !yield(group*GroupSize + bits.TrailingZeros32(mask)) {
				return
			}
		}
	}
}

func (k Kept) masks(yield func(group int, mask uint32) bool) {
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
	for group, mask := range k.masks {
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

// NewPruned is [NewQuantised] for a network that holds only some of its weights.
// kept has an item for each table, stage by stage.
func NewPruned[L int8 | int16](shape Shape, rules board.Rules, kept []Kept) (*Quantised[L], error) {
	t, err := newTables(shape, rules, kernel.Plain)
	if err != nil {
		return nil, err
	}
	if tables := shape.Stages.Len() * len(shape.Tuples); len(kept) != tables {
		return nil, fmt.Errorf("the network has %d tables, and %d are described", tables, len(kept))
	}
	// The first mask keeps nothing, and the first block of levels stays zero.
	masks, end := 1, kernel.ScaleBlock
	var spans []span
	for i, k := range kept {
		if err := k.Validate(shape.TableSize(i % len(shape.Tuples))); err != nil {
			return nil, fmt.Errorf("table %d: %w", i, err)
		}
		spans = append(spans, span{end, k.Count()})
		masks, end = masks+len(k.Masks), end+wholeBlocks(k.Count())
	}
	q, err := newQuantised[L](t, spans, end+kernel.ScaleBlock) // the kernel reads a few bytes past a level
	if err != nil {
		return nil, err
	}
	if q.sieve, err = newSieve(GroupWords(t.size()), masks); err != nil {
		q.Close()
		return nil, err
	}
	for i, k := range kept {
		q.sieve.add(k, t.start(i/len(shape.Tuples), i%len(shape.Tuples))/GroupSize, spans[i].start)
	}
	return q, nil
}

// sieve finds where a weight lies among those that are kept.
type sieve struct {
	memory        *bigmem.Block
	groups, masks []kernel.Ranked
}

func newSieve(groupWords, masks int) (*sieve, error) {
	memory, err := bigmem.Floats(2 * (groupWords + masks))
	if err != nil {
		return nil, err
	}
	all := unsafe.Slice((*kernel.Ranked)(unsafe.Pointer(&memory.Floats[0])), groupWords+masks)
	return &sieve{memory, all[:groupWords], all[groupWords:][:1]}, nil
}

func (s *sieve) add(k Kept, firstGroup, place int) {
	for group, mask := range k.masks {
		group += firstGroup
		word := &s.groups[group/32]
		if word.Present == 0 {
			word.First = uint32(len(s.masks))
		}
		word.Present |= 1 << (group % 32)
		s.masks = append(s.masks, kernel.Ranked{Present: mask, First: uint32(place)})
		place += bits.OnesCount32(mask)
	}
}

// sift replaces each index of a pruned network by the place of its level. In two passes, the waits for memory overlap.
func (q *Quantised[L]) sift(indices []uint32) {
	if s := q.sieve; s != nil {
		kernel.Sift(s.groups, indices, groupBits, s.masks)
		kernel.Sift(s.masks, indices, 0, q.levels)
	}
}
