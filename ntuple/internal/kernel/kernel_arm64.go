//go:build !purego

package kernel

import "unsafe"

// Every arm64 CPU has NEON. It computes the indices and prefetches, and the sums are plain Go.

// Name names the implementation that this machine uses.
func Name() string { return "neon" }

// neon is [lookup] with four indices to an addition.
type neon struct{ *lookup }

func newIndexer(features []Feature, padding uint32, wide bool) indexer {
	return neon{newLookup(features, padding, wide)}
}

func (n neon) index(boards unsafe.Pointer, count int, bases, indices *uint32, table *float32) {
	indexNEON(n.lookup, boards, count, bases, indices, table)
}

//go:noescape
func indexNEON(l *lookup, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)

//go:noescape
func claim(weights, sums *float32, indices *uint32, length int)
