package ntuple

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

const (
	// readsAtOnce is how many weights are all requested before any is summed:
	// enough to overlap the waits for memory, few enough to stay in the cache.
	readsAtOnce = 512
	// distantWeights is the size from which a network's weights are worth requesting
	// ahead. Smaller ones are mostly in a cache, where a request costs as much as the read.
	distantWeights = 1 << 19
)

// evaluator reads a network for one goroutine.
type evaluator[B board.Either[B]] struct {
	locator[B]
	network  *Network
	atOnce   int // boards
	prefetch bool
}

// Evaluator returns the value function of a network for a board up to 4x4. It serves one goroutine.
func (n *Network) Evaluator() agent.ValueFunction { return NewEvaluator[board.Board](n) }

// NewEvaluator is [Network.Evaluator] for either kind of board. Every network reads a
// grid.Grid. It panics if B is board.Board and the network's board is larger than 4x4.
func NewEvaluator[B board.Either[B]](n *Network) agent.ValueFunctionOf[B] { return newEvaluator[B](n) }

func newEvaluator[B board.Either[B]](n *Network) *evaluator[B] {
	return &evaluator[B]{
		locator: newLocator[B](&n.tables), network: n,
		atOnce: max(8, readsAtOnce/n.active), prefetch: n.stageSize >= distantWeights,
	}
}

// Values sets out[i] to the sum of the weights of afterstates[i].
func (e *evaluator[B]) Values(afterstates []B, out []float32) {
	weights := e.network.weights.Floats
	var ahead []float32
	if e.prefetch {
		ahead = weights
	}
	for len(afterstates) > 0 {
		count := min(len(afterstates), e.atOnce)
		e.locate(afterstates[:count], ahead)
		if e.network.promotes {
			e.network.redirect(e.indices)
		}
		e.plan.Sum(weights, e.indices, out[:count])
		afterstates, out = afterstates[count:], out[count:]
	}
}
