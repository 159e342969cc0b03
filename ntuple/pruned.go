package ntuple

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/rl2048/rl2048/internal/format/sparse"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

func newPruned[L int8 | int16](t tables, kept []sparse.Kept) (*Quantised[L], error) {
	shape := &t.shape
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
	if q.sieve, err = newSieve(sparse.GroupWords(t.size()), masks); err != nil {
		q.Close()
		return nil, err
	}
	for i, k := range kept {
		q.sieve.add(k, t.start(i/len(shape.Tuples), i%len(shape.Tuples))/sparse.GroupSize, spans[i].start)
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

func (s *sieve) add(k sparse.Kept, firstGroup, place int) {
	for group, mask := range k.EachMask {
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
		kernel.Sift(s.groups, indices, sparse.GroupBits, s.masks)
		kernel.Sift(s.masks, indices, 0, q.levels)
	}
}
