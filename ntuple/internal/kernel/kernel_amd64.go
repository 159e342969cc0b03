//go:build !purego

package kernel

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . -out ../kernel_amd64.s

var hasAVX2 = cpu.X86.HasAVX2

// Name names the implementation that this machine uses.
func Name() string {
	if hasAVX2 {
		return "avx2"
	}
	return "go"
}

func newIndexer(features []Feature, padding uint32, wide bool) indexer {
	if hasAVX2 && !slices.ContainsFunc(features, outgrowsWords) {
		return newShuffles(features, padding, wide)
	}
	return newLookup(features, padding, wide)
}

func claim(weights, sums *float32, indices *uint32, length int) {
	if hasAVX2 {
		claimAVX2(weights, sums, indices, length)
	}
}

// sum also requests the weights whose indices lie so many ahead, unless that is 0.
func sum(weights *float32, indices *uint32, length, stride int, out *float32, count, ahead int) {
	switch {
	case !hasAVX2:
		sumGo(weights, indices, length, stride, out, count)
	case ahead == 0:
		sumAVX2(weights, indices, length, stride, out, count)
	default:
		sumAheadAVX2(weights, indices, length, stride, out, count, ahead)
	}
}

// leadReads is how far ahead sum best requests weights, or 0 if it cannot.
func leadReads() int {
	if hasAVX2 {
		return 256
	}
	return 0
}

func sumLevels[L Level](levels *L, scales *float32, indices *uint32, length, stride int, parts *[4]float32, count int) {
	switch {
	case !hasAVX2:
		sumLevelsGo(levels, scales, indices, length, stride, parts, count)
	case unsafe.Sizeof(*levels) == 1:
		sumBytesAVX2(unsafe.Pointer(levels), scales, indices, length, stride, parts, count)
	default:
		sumWordsAVX2(unsafe.Pointer(levels), scales, indices, length, stride, parts, count)
	}
}

func sift(items *Ranked, indices *uint32, count int, shift uint32, next unsafe.Pointer, size uintptr) {
	if cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT {
		siftBMI2(items, indices, count, shift, next, size)
	} else {
		siftGo(items, indices, count, shift)
	}
}

func add(weights *float32, indices *uint32, count int, delta float32) {
	if hasAVX2 {
		addAVX2(weights, indices, count, delta)
	} else {
		addGo(weights, indices, count, delta)
	}
}

func addCoherent(weights, sums *float32, indices *uint32, count int, delta float32) float32 {
	if hasAVX2 {
		return addCoherentAVX2(weights, sums, indices, count, delta, tiny)
	}
	return addCoherentGo(weights, sums, indices, count, delta)
}

//go:noescape
func claimAVX2(weights, sums *float32, indices *uint32, length int)

//go:noescape
func sumAVX2(weights *float32, indices *uint32, length, stride int, out *float32, count int)

//go:noescape
func sumAheadAVX2(weights *float32, indices *uint32, length, stride int, out *float32, count, ahead int)

//go:noescape
func sumBytesAVX2(levels unsafe.Pointer, scales *float32, indices *uint32, length, stride int, parts *[4]float32, count int)

//go:noescape
func sumWordsAVX2(levels unsafe.Pointer, scales *float32, indices *uint32, length, stride int, parts *[4]float32, count int)

//go:noescape
func siftBMI2(items *Ranked, indices *uint32, count int, shift uint32, next unsafe.Pointer, size uintptr)

//go:noescape
func addAVX2(weights *float32, indices *uint32, count int, delta float32)

//go:noescape
func addCoherentAVX2(weights, sums *float32, indices *uint32, count int, delta, tiny float32) float32

func indexNarrow4(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexNarrow6(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexNarrow8(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide32x4(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide32x6(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide32x8(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide64x4(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide64x6(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexWide64x8(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexPlain4(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexPlain6(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
func indexPlain8(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
