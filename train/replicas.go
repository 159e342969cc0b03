package train

import (
	"bytes"
	"math"
	"sync"

	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/ntuple"
)

// mergeBlock is how many weights are merged as one: a cache line, which holds the weights of similar boards.
const mergeBlock = 16

// replicas gives each worker its own copy of the tables, so that no two cores
// write to one cache line, and merges what they have learned into the original.
type replicas struct {
	copies   []*ntuple.Network
	velocity *ntuple.Network // one number for each weight: see mergedTable.merge
	tables   []mergedTable
}

// mergedTable is one table of the original and of each copy.
type mergedTable struct {
	weights, sums, velocity   []float32
	copiedWeights, copiedSums [][]float32
	changed                   []bool // by block, in the latest merge
}

func newReplicas(t *ntupleTrainee, count int) (*replicas, error) {
	shape := t.Shape()
	velocity, err := ntuple.New(shape, t.rules)
	if err != nil {
		return nil, err
	}
	r := &replicas{velocity: velocity}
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
			table := mergedTable{weights: t.Table(stage, tuple), sums: t.Coherence(stage, tuple), velocity: velocity.Table(stage, tuple)}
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

// state returns what resuming needs beside the original.
func (r *replicas) state() []model.Tensor {
	tensors := model.NTuple{Network: r.velocity}.Tensors()
	for i := range tensors {
		tensors[i].Name = "velocity." + tensors[i].Name
	}
	return tensors
}

func (r *replicas) close() {
	r.velocity.Close()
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

// merge combines the changes to one block, and reports whether it has changed.
//
// The sum of the changes would overshoot where every worker has learned the same,
// and their mean would be too slow where each has learned a little. So the mean is
// taken with Nesterov momentum, which repeats a change that lasts until it counts
// as the sum (Chen and Huo, 2016, blockwise model-update filtering).
func (t *mergedTable) merge(from, to int) (changed bool) {
	var room [3 * mergeBlock]float32
	weights, velocity, total := t.weights[from:to], t.velocity[from:to], room[:to-from]
	changed = !same(velocity, total)
	for _, copied := range t.copiedWeights {
		changed = addChanges(total, copied[from:to], weights) || changed
	}
	if t.sums != nil {
		sums, total, moved := t.sums[2*from:2*to], room[mergeBlock:][:2*(to-from)], false
		for _, copied := range t.copiedSums {
			moved = addChanges(total, copied[2*from:2*to], sums) || moved
		}
		for i := 0; moved && i < len(sums); i++ {
			sums[i] += total[i]
		}
		changed = changed || moved
	}
	if !changed {
		return false
	}
	share := 1 / float32(len(t.copiedWeights))
	for i, change := range total {
		mean := float32(share * change)
		ahead := float32((1 - share) * (velocity[i] + mean))
		if math.Float32bits(ahead)<<1 < negligible<<1 {
			ahead = 0
		}
		weights[i], velocity[i] = weights[i]+(mean+ahead), ahead
	}
	return true
}

// negligible is the bits of 2^-24. A smaller velocity is dropped, so that idle blocks come to rest.
const negligible = (127 - 24) << 23

// addChanges adds to total how a copy differs from the original, and reports whether it does.
func addChanges(total, copied, original []float32) bool {
	if same(copied, original) {
		return false
	}
	copied, original = copied[:len(total)], original[:len(total)]
	for i := range total {
		total[i] += copied[i] - original[i]
	}
	return true
}

// same compares bytes, which is several times as fast as comparing numbers.
func same(a, b []float32) bool { return bytes.Equal(safetensors.Bytes(a), safetensors.Bytes(b)) }
