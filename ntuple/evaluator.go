package ntuple

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

// boardsAtOnce is how many boards' weights are all requested before any is
// summed: enough to overlap the waits for memory, few enough to stay in the cache.
const boardsAtOnce = 32

// Evaluator reads a network for one goroutine. It is an agent.ValueFunction.
type Evaluator struct {
	network *Network
	bases   []uint32
	indices []uint32
}

// Evaluator returns a new evaluator of the network.
func (n *Network) Evaluator() *Evaluator { return &Evaluator{network: n} }

// Values sets out[i] to the sum of the weights of afterstates[i].
func (e *Evaluator) Values(afterstates []board.Board, out []float32) {
	plan, weights := e.network.plan, e.network.weights.Floats
	for len(afterstates) > 0 {
		count := min(len(afterstates), boardsAtOnce)
		e.locate(afterstates[:count], weights)
		plan.Sum(weights, e.indices, out[:count])
		afterstates, out = afterstates[count:], out[count:]
	}
}

// locate computes the indices of the boards' weights.
func (e *Evaluator) locate(boards []board.Board, prefetch []float32) {
	n := e.network
	if len(boards) > len(e.bases) {
		e.bases = make([]uint32, 2*len(boards))
		e.indices = make([]uint32, len(e.bases)*n.plan.Stride())
	}
	if stages := &n.shape.Stages; stages.Len() > 1 {
		for i, b := range boards {
			e.bases[i] = uint32(stages.Of(b) * n.stageSize)
		}
	}
	e.indices = e.indices[:len(boards)*n.plan.Stride()]
	kernel.Index(n.plan, boards, e.bases, e.indices, prefetch)
}
