package train

import (
	"bytes"
	"math"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

const (
	// mergeBlock is how many weights are merged as one: a cache line, which holds the weights of similar boards.
	mergeBlock = 16
	// negligible is the smallest velocity that is kept, so that idle blocks come to rest.
	negligible = 1.0 / (1 << 24)
)

// learned is a table's weights, and its coherence sums unless those are nil. The assembly depends on its layout.
type learned struct{ weights, sums []float32 }

// mergedTable is one table of the original and of each copy. The assembly depends on its layout.
type mergedTable struct {
	learned
	velocity []float32
	copies   []learned
}

// merge combines the copies' changes to a stretch of weights, and gives the result to the original and to each copy.
//
// The sum of the changes would overshoot where every worker has learned the same,
// and their mean would be too slow where each has learned a little. So the mean is
// taken with Nesterov momentum, which repeats a change that lasts until it counts
// as the sum (Chen and Huo, 2016, blockwise model-update filtering).
func (t *mergedTable) merge(from, to int) {
	for from = t.mergeVectors(from, to); from < to; from += mergeBlock {
		t.mergeBlock(from, min(from+mergeBlock, to))
	}
}

// mergeBlock is merge for one block, in plain Go.
func (t *mergedTable) mergeBlock(from, to int) {
	var weightRoom [mergeBlock]float32
	var sumRoom [2 * mergeBlock]float32
	original, velocity := t.part(from, to), t.velocity[from:to]
	total := learned{weightRoom[:to-from], sumRoom[:len(original.sums)]}
	changed := !same(velocity, total.weights)
	for i := range t.copies {
		if copied := t.copies[i].part(from, to); !same(copied.weights, original.weights) || !same(copied.sums, original.sums) {
			addChanges(total.weights, copied.weights, original.weights)
			addChanges(total.sums, copied.sums, original.sums)
			changed = true
		}
	}
	if !changed {
		return
	}
	share := t.share()
	for i, change := range total.weights {
		mean := float32(share * change)
		ahead := float32((1 - share) * (velocity[i] + mean))
		if math.Abs(float64(ahead)) < negligible {
			ahead = 0
		}
		original.weights[i], velocity[i] = original.weights[i]+(mean+ahead), ahead
	}
	for i, change := range total.sums {
		original.sums[i] += change
	}
	for i := range t.copies {
		copied := t.copies[i].part(from, to)
		copy(copied.weights, original.weights)
		copy(copied.sums, original.sums)
	}
}

func (t *mergedTable) share() float32 { return 1 / float32(len(t.copies)) }

func (l *learned) part(from, to int) learned {
	if l.sums == nil {
		return learned{weights: l.weights[from:to]}
	}
	return learned{l.weights[from:to], l.sums[2*from : 2*to]}
}

func addChanges(total, copied, original []float32) {
	copied, original = copied[:len(total)], original[:len(total)]
	for i := range total {
		total[i] += copied[i] - original[i]
	}
}

// same compares bytes, which is several times as fast as comparing numbers.
func same(a, b []float32) bool { return bytes.Equal(safetensors.Bytes(a), safetensors.Bytes(b)) }
