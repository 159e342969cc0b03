package kernel

import (
	"math"
	"unsafe"
)

// The loops in plain Go. They fix the order of the arithmetic for every kernel and client.

// at returns element i of a table. Without bounds checks, twice as many loads are under way at once.
func at[T any](table *T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(table), uintptr(i)*unsafe.Sizeof(*table)))
}

func eight(indices *uint32, i int) *[sumLanes]uint32 {
	return (*[sumLanes]uint32)(unsafe.Pointer(at(indices, uint32(i))))
}

func sumGo(weights *float32, indices *uint32, length, stride int, out *float32, count int) {
	for board := range count {
		var a, b, c, d float32
		for i, end := board*stride, board*stride+length; i < end; i += sumLanes {
			x := eight(indices, i)
			a = a + *at(weights, x[0]) + *at(weights, x[4])
			b = b + *at(weights, x[1]) + *at(weights, x[5])
			c = c + *at(weights, x[2]) + *at(weights, x[6])
			d = d + *at(weights, x[3]) + *at(weights, x[7])
		}
		*at(out, uint32(board)) = (a + b) + (c + d)
	}
}

func sumLevelsGo[L Level](levels *L, scales *float32, indices *uint32, length, stride int, parts *[4]float32, count int) {
	weight := func(i uint32) float32 { return float32(float32(*at(levels, i)) * *at(scales, i/ScaleBlock)) }
	for first := 0; first < length; first += sumLanes {
		for board := range count {
			x, p := eight(indices, board*stride+first), at(parts, uint32(board))
			p[0] = p[0] + weight(x[0]) + weight(x[4])
			p[1] = p[1] + weight(x[1]) + weight(x[5])
			p[2] = p[2] + weight(x[2]) + weight(x[6])
			p[3] = p[3] + weight(x[3]) + weight(x[7])
		}
	}
}

func addGo(weights *float32, indices *uint32, count int, delta float32) {
	for _, i := range unsafe.Slice(indices, count) {
		*at(weights, i) += delta
	}
}

func addCoherentGo(weights, sums *float32, indices *uint32, count int, delta float32) (total float32) {
	pairs, size := (*[2]float32)(unsafe.Pointer(sums)), abs(delta)
	for _, i := range unsafe.Slice(indices, count) {
		pair, weight := at(pairs, i), at(weights, i)
		coherence := (abs(pair[0]) + tiny) / (pair[1] + tiny)
		changed := *weight + float32(coherence*delta)
		*weight, total = changed, total+changed
		pair[0] += delta
		pair[1] += size
	}
	return total
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
