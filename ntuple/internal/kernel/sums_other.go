//go:build !amd64 || purego

package kernel

import "unsafe"

func sum(weights *float32, indices *uint32, length, stride int, out *float32, count, _ int) {
	sumGo(weights, indices, length, stride, out, count)
}

func leadReads() int { return 0 }

func sumLevels[L Level](levels *L, scales *float32, indices *uint32, length, stride int, parts *[4]float32, count int) {
	sumLevelsGo(levels, scales, indices, length, stride, parts, count)
}

func sift(items *Ranked, indices *uint32, count int, shift uint32, _ unsafe.Pointer, _ uintptr) {
	siftGo(items, indices, count, shift)
}

func add(weights *float32, indices *uint32, count int, delta float32) {
	addGo(weights, indices, count, delta)
}

func addCoherent(weights, sums *float32, indices *uint32, count int, delta float32) float32 {
	return addCoherentGo(weights, sums, indices, count, delta)
}
