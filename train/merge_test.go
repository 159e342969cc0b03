package train

import (
	"math/rand/v2"
	"testing"
)

// divergedTable returns a table whose copies differ from it in a few places, and which has some velocity.
func divergedTable(size, copies int, coherence bool) *mergedTable {
	random := rand.New(rand.NewPCG(1, 2))
	sprinkled := func(base []float32, chance float64, scale float32) []float32 {
		values := append([]float32(nil), base...)
		for i := range values {
			if random.Float64() < chance {
				values[i] += scale * float32(random.NormFloat64())
			}
		}
		return values
	}
	t := &mergedTable{learned: learned{weights: sprinkled(make([]float32, size), 0.5, 1)}, velocity: sprinkled(make([]float32, size), 0.02, 2*negligible)}
	if coherence {
		t.sums = sprinkled(make([]float32, 2*size), 0.5, 1)
	}
	for range copies {
		t.copies = append(t.copies, learned{sprinkled(t.weights, 0.02, 1), sprinkled(t.sums, 0.005, 1)})
	}
	return t
}

func TestMergeGivesTheBitsOfPlainGoToEveryCopy(t *testing.T) {
	const size = 100*mergeBlock + 9
	for _, coherence := range []bool{false, true} {
		for _, copies := range []int{2, 3, 8} {
			got, want := divergedTable(size, copies, coherence), divergedTable(size, copies, coherence)
			got.merge(0, 3*mergeBlock)
			got.merge(3*mergeBlock, size)
			for from := 0; from < size; from += mergeBlock {
				want.mergeBlock(from, min(from+mergeBlock, size))
			}
			for i, table := range append(got.copies, got.learned) {
				if !same(table.weights, want.weights) || !same(table.sums, want.sums) || !same(got.velocity, want.velocity) {
					t.Errorf("%d copies, coherence %t: table %d differs", copies, coherence, i)
				}
			}
		}
	}
}
