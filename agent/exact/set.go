package exact

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// set is a hash set of keys other than 0, which many goroutines can fill at once.
type set struct {
	slots []atomic.Uint64
	shift uint
}

// reset empties the set and makes room for a number of keys.
func (s *set) reset(count int) {
	sizeBits := bits.Len(uint(count))
	s.slots, s.shift = resized(s.slots, 1<<sizeBits), uint(64-sizeBits)
	clear(s.slots)
}

func (s *set) home(k key) int { return int(k * 0x9e3779b97f4a7c15 >> s.shift) }

// add returns a key's slot, and whether the key is new.
func (s *set) add(k key) (slot int, isNew bool) {
	for slot = s.home(k); ; slot = (slot + 1) & (len(s.slots) - 1) {
		if s.slots[slot].Load() == 0 && s.slots[slot].CompareAndSwap(0, uint64(k)) {
			return slot, true
		}
		if s.slots[slot].Load() == uint64(k) {
			return slot, false
		}
	}
}

// resized reuses a buffer, whatever it holds.
func resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }

// inParallel shares the numbers below count among the cores, a range at a time.
func inParallel(cores, count int, work func(core, from, to int)) {
	const chunk = 1024
	var next atomic.Int64
	var all sync.WaitGroup
	for core := range min(cores, (count+chunk-1)/chunk) {
		all.Go(func() {
			for from := int(next.Add(chunk)) - chunk; from < count; from = int(next.Add(chunk)) - chunk {
				work(core, from, min(from+chunk, count))
			}
		})
	}
	all.Wait()
}

func allCores() int { return runtime.GOMAXPROCS(0) }
