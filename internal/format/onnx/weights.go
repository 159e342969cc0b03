package onnx

import (
	"math/bits"

	pb "github.com/advancedclimatesystems/gonnx/onnx"

	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
)

// weights holds all tensors of a model end to end, as its file stores them. The graph widens only those that it reads.
type weights struct {
	*graph
	dtype model.DType
	// starts holds the index of each tensor's first weight, and end the index after the last.
	starts []int
	end    int64

	count  int // of the stored weights, with padding
	data   []byte
	scales []float32
	// groups and masks are those of [sparse.Kept], and empty unless the tensors are pruned.
	groups, masks bitmap
}

func newWeights(g *graph, dtype model.DType, tensors []model.Packed) *weights {
	w := &weights{graph: g, dtype: dtype}
	for _, t := range tensors {
		start := w.count
		// A weight that is pruned reads as the next one times 0, so there must be a next one.
		blocks := t.Count/model.ScaleBlock + 1
		w.count += blocks * model.ScaleBlock
		w.data = padded(append(w.data, t.Data...), w.count*dtype.Size())
		w.scales = padded(append(w.scales, t.Scales...), w.count/model.ScaleBlock)
		w.end = int64(w.count)
		if t.Kept != nil {
			firstMask := w.masks.add(t.Kept.Masks, start) / sparse.GroupSize
			start = w.groups.add(t.Kept.Groups, firstMask) * sparse.GroupSize
			w.end = int64(len(w.groups.firsts)) * rowBits * sparse.GroupSize
		}
		w.starts = append(w.starts, start)
	}
	return w
}

func padded[T any](values []T, length int) []T {
	return append(values, make([]T, length-len(values))...)
}

// at returns the weights at some indices, which are a matrix if the tensors are pruned.
func (w *weights) at(indices string) string {
	if len(w.groups.words) == 0 {
		return w.stored(indices)
	}
	group := w.op("Div", indices, w.integer(sparse.GroupSize))
	mask, hasMask := w.rank(&w.groups, group)
	bit := w.op("Add", w.op("Mul", mask, w.integer(sparse.GroupSize)), w.remainder(indices, group, sparse.GroupSize))
	place, kept := w.rank(&w.masks, bit)
	return w.op("Mul", w.stored(place), w.cast(w.op("Mul", hasMask, kept), asFloat))
}

func (w *weights) stored(places string) string {
	read := func(element elementType, data []byte) string {
		return w.op("Gather", w.constant(element, data, w.count), places)
	}
	var levels string
	switch w.dtype {
	case model.F32:
		return read(asFloat, w.data)
	case model.I8:
		levels = w.cast(read(pb.TensorProto_INT8, w.data), asFloat)
	case model.I16: // as two bytes, since Unity reads no int16 tensors
		low, high := make([]byte, w.count), make([]byte, w.count)
		for i := range w.count {
			low[i], high[i] = w.data[2*i], w.data[2*i+1]
		}
		levels = w.op("Mul", w.cast(read(pb.TensorProto_INT8, high), asFloat), w.scalar(256))
		levels = w.op("Add", levels, w.cast(read(pb.TensorProto_UINT8, low), asFloat))
	}
	return w.op("Mul", levels, w.op("Gather", w.floats(w.scales, len(w.scales)), w.op("Div", places, w.integer(model.ScaleBlock))))
}

const (
	rowWords = 8
	rowBytes = 4 * rowWords
	rowBits  = 8 * rowBytes
)

// bitmap numbers its set bits. It lies in rows, and knows the number at which each row begins.
type bitmap struct {
	words  []uint32
	firsts []int
}

// add appends bits on a new row, followed by at least a word of zeros, and numbers them from first on.
// It returns the position of the first bit.
func (b *bitmap) add(words []uint32, first int) int {
	start := len(b.words)
	b.words = padded(append(b.words, words...), start+(len(words)/rowWords+1)*rowWords)
	for i, word := range b.words[start:] {
		if i%rowWords == 0 {
			b.firsts = append(b.firsts, first)
		}
		first += bits.OnesCount32(word)
	}
	return 32 * start
}

// rank returns, for a matrix of positions, the number of the next set bit from each on, and the bit there.
// Runtimes share no operators on bits, so it counts them with a table.
func (g *graph) rank(b *bitmap, positions string) (number, bit string) {
	const widths = 9 // a count is of the lowest 0 to 8 bits of a byte
	var counts, edges []int
	for value := range 256 {
		for width := range widths {
			counts = append(counts, bits.OnesCount(uint(value&(1<<width-1))))
		}
	}
	for i := range rowBytes {
		edges = append(edges, 8*i)
	}
	row := g.op("Div", positions, g.integer(rowBits))
	bytes := g.op("Gather", g.constant(pb.TensorProto_UINT8, safetensors.Bytes(b.words), len(b.firsts), rowBytes), row)
	entries := g.op("Mul", g.cast(bytes, asInt), g.integer(widths))
	countBelow := func(limits string) string {
		width := g.op("Min", g.op("Max", limits, g.integer(0)), g.integer(8))
		return g.squeeze(g.sum(g.op("Gather", g.ints(counts, len(counts)), g.op("Add", entries, width)), 2), 2)
	}
	limits := g.op("Sub", g.unsqueeze(g.remainder(positions, row, rowBits), 2), g.ints(edges, rowBytes))
	before, through := countBelow(limits), countBelow(g.op("Add", limits, g.integer(1)))
	return g.op("Add", g.op("Gather", g.ints(b.firsts, len(b.firsts)), row), before), g.op("Sub", through, before)
}
