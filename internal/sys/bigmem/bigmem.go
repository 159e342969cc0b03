// Package bigmem allocates large tables outside the Go heap, where they can
// have huge pages and do not raise the garbage collector's target.
package bigmem

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/dustin/go-humanize"

	"github.com/rl2048/rl2048/internal/fault"
)

// headroom is left for the rest of the program.
const headroom = 48 << 20

// ErrTooLarge is the cause of an error about memory that the machine does not have.
var ErrTooLarge = errors.New("not enough memory")

// held counts the bytes of the blocks that have not been freed.
var held atomic.Int64

// Block is zeroed memory that lives until it is freed.
type Block struct {
	Floats  []float32
	release func()
}

// Floats allocates count numbers, after checking that the machine has room for them.
func Floats(count int) (*Block, error) {
	size := int64(count) * 4
	if err := Check(size); err != nil {
		return nil, err
	}
	memory, release, err := allocate(int(size))
	if err != nil {
		return nil, fault.Asf(ErrTooLarge, "the tables need %s, and the system refuses: %w", Size(size), err)
	}
	held.Add(size)
	return &Block{Floats: unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(memory))), count), release: release}, nil
}

// Free returns the memory to the system. It does nothing on a nil or freed block.
func (b *Block) Free() {
	if b != nil && b.Floats != nil {
		held.Add(-4 * int64(len(b.Floats)))
		b.Floats = nil
		b.release()
	}
}

// Check refuses a size in bytes that, beside the blocks in use, is past the [Limit].
func Check(size int64) error {
	if need, limit := size+held.Load(), Limit(); need > limit-headroom {
		return fault.Asf(ErrTooLarge, "the tables need %s of memory and the program %s, but this machine or container allows %s: "+
			"use shorter or fewer tuples, or a smaller radix", Size(need), Size(headroom), Size(limit))
	}
	return nil
}

// Size writes a number of bytes for people.
func Size(bytes int64) string { return humanize.SIWithDigits(float64(bytes), 2, "B") }
