package train

import (
	"slices"
	"sync"

	"github.com/rl2048/rl2048/ntuple"
)

// mergeBlock is how many weights are merged as one: a cache line, which holds the weights of similar boards.
const mergeBlock = 16

// replicas gives each worker its own copy of the tables, so that no two cores
// write to one cache line, and merges what they have learned into the original.
type replicas struct {
	copies []*ntuple.Network
	tables []mergedTable
}

// mergedTable is one table of the original and of each copy.
type mergedTable struct {
	weights, sums             []float32
	copiedWeights, copiedSums [][]float32
	changed                   []bool // by block, in the latest merge
}

func newReplicas(t *ntupleTrainee, count int) (*replicas, error) {
	r, shape := new(replicas), t.Shape()
	for range count {
		network, err := ntuple.New(shape, t.rules)
		if err == nil {
			r.copies = append(r.copies, network)
			err = network.SetCoherence(t.Coherence(0, 0) != nil)
		}
		if err != nil {
			r.close()
			return nil, err
		}
	}
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			table := mergedTable{weights: t.Table(stage, tuple), sums: t.Coherence(stage, tuple)}
			table.changed = make([]bool, (len(table.weights)+mergeBlock-1)/mergeBlock)
			for _, network := range r.copies {
				table.copiedWeights = append(table.copiedWeights, network.Table(stage, tuple))
				table.copiedSums = append(table.copiedSums, network.Coherence(stage, tuple))
			}
			r.tables = append(r.tables, table)
		}
	}
	r.outdate()
	return r, nil
}

func (r *replicas) close() {
	for _, network := range r.copies {
		network.Close()
	}
}

// outdate makes the next refresh copy everything.
func (r *replicas) outdate() {
	for _, t := range r.tables {
		for block := range t.changed {
			t.changed[block] = true
		}
	}
}

// refresh brings one copy up to date. Its own worker calls it, so that the lines land in that core's cache.
func (r *replicas) refresh(worker int) {
	for _, t := range r.tables {
		for block := 0; block < len(t.changed); block++ {
			first := block
			for block < len(t.changed) && t.changed[block] {
				block++
			}
			if from, to := first*mergeBlock, min(block*mergeBlock, len(t.weights)); from < to {
				copy(t.copiedWeights[worker][from:], t.weights[from:to])
				if t.sums != nil {
					copy(t.copiedSums[worker][2*from:], t.sums[2*from:2*to])
				}
			}
		}
	}
}

// merge adds the copies' changes to the original, on as many goroutines as there are copies.
func (r *replicas) merge() {
	const stripe = 256 // blocks; busy and idle ones lie in long runs
	var group sync.WaitGroup
	for part := range r.copies {
		group.Go(func() {
			for i := range r.tables {
				t := &r.tables[i]
				for first := part * stripe; first < len(t.changed); first += len(r.copies) * stripe {
					for block := first; block < min(first+stripe, len(t.changed)); block++ {
						t.changed[block] = t.merge(block*mergeBlock, min((block+1)*mergeBlock, len(t.weights)))
					}
				}
			}
		})
	}
	group.Wait()
}

// merge combines the changes to one block, and reports whether there were any.
// Changes that are unrelated are different lessons, and add up. Changes that point
// the same way are one lesson learned several times, and their sum would overshoot,
// so they are averaged. The share that is kept runs between the two, as in
// Adasum (Maleki and others, 2021).
func (t *mergedTable) merge(from, to int) bool {
	var room [3 * mergeBlock]float32
	weights, total, totalOfSums := t.weights[from:to], room[:to-from], room[mergeBlock:]
	var sums []float32
	if t.sums != nil {
		sums, totalOfSums = t.sums[2*from:2*to], totalOfSums[:2*(to-from)]
	}
	var apart, together float32
	changed := false
	for worker, copied := range t.copiedWeights {
		if copied = copied[from:to]; slices.Equal(copied, weights) && (sums == nil || slices.Equal(t.copiedSums[worker][2*from:2*to], sums)) {
			continue
		}
		changed = true
		for i, weight := range weights {
			change := copied[i] - weight
			total[i] += change
			apart += float32(change * change)
		}
		if sums != nil {
			for i, sum := range t.copiedSums[worker][2*from : 2*to] {
				totalOfSums[i] += sum - sums[i]
			}
		}
	}
	if !changed {
		return false
	}
	for _, change := range total {
		together += float32(change * change)
	}
	share := float32(1)
	if together > apart {
		share = apart / together
	}
	for i, change := range total {
		weights[i] += float32(share * change)
	}
	for i := 0; i+1 < len(sums); i += 2 {
		sums[i] += float32(share * totalOfSums[i])
		sums[i+1] += totalOfSums[i+1]
	}
	return true
}
