package kernel

import (
	"math/bits"
	"unsafe"
)

// Ranked tells which of 32 items exist, and where the first of those lies. The assembly depends on its layout.
type Ranked struct{ Present, First uint32 }

// Sift replaces the number of an item by its place, or by 0 if it does not exist. Each
// of indices holds that number above shift lower bits, which stay as they are. It starts to load those places of next.
func Sift[T Ranked | Level](items []Ranked, indices []uint32, shift uint32, next []T) {
	if len(indices) > 0 {
		sift(&items[0], &indices[0], len(indices), shift, unsafe.Pointer(&next[0]), unsafe.Sizeof(next[0]))
	}
}

// siftGo has no branch, because which items exist is too random to guess.
func siftGo(items *Ranked, indices *uint32, count int, shift uint32) {
	shift %= 32
	for i, index := range unsafe.Slice(indices, count) {
		item := index >> shift
		r := at(items, item/32)
		upTo := r.Present << (^item % 32)
		place := (r.First + uint32(bits.OnesCount32(upTo)) - 1) & uint32(int32(upTo)>>31)
		*at(indices, uint32(i)) = index + (place-item)<<shift
	}
}
