package train

import (
	"sync"

	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

// replicas gives each worker its own copy of the tables, so that no two cores
// write to one cache line, and merges what they have learned into the original.
type replicas struct {
	copies   []*ntuple.Network
	velocity *ntuple.Network // one number for each weight: see mergedTable.merge
	tables   []mergedTable
}

func newReplicas(t *trainableTables, count int) (*replicas, error) {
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
			table := mergedTable{learned: learned{t.Table(stage, tuple), t.Coherence(stage, tuple)}, velocity: velocity.Table(stage, tuple)}
			for _, network := range r.copies {
				table.copies = append(table.copies, learned{network.Table(stage, tuple), network.Coherence(stage, tuple)})
			}
			r.tables = append(r.tables, table)
		}
	}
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

// refresh makes every copy equal to the original.
func (r *replicas) refresh() {
	for _, t := range r.tables {
		for _, copied := range t.copies {
			copy(copied.weights, t.weights)
			copy(copied.sums, t.sums)
		}
	}
}

// merge combines what the copies have learned, on as many goroutines as there are copies.
func (r *replicas) merge() {
	const stripe = 256 * mergeBlock // busy and idle weights lie in long runs
	var group sync.WaitGroup
	for part := range r.copies {
		group.Go(func() {
			for i := range r.tables {
				t := &r.tables[i]
				for from := part * stripe; from < len(t.weights); from += len(r.copies) * stripe {
					t.merge(from, min(from+stripe, len(t.weights)))
				}
			}
		})
	}
	group.Wait()
}
