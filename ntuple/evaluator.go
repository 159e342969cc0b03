package ntuple

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

const (
	// readsAtOnce is how many weights are all requested before any is summed:
	// enough to overlap the waits for memory, few enough to stay in the cache.
	readsAtOnce = 512
	// From manyReads a board, it is faster to request weights beside the sums of earlier boards, for leadsAtOnce leads at a time.
	manyReads, leadsAtOnce = 64, 16
	// distantWeights is the size from which a network's weights are worth requesting
	// ahead. Smaller ones are mostly in a cache, where a request costs as much as the read.
	distantWeights = 1 << 19
)

// evaluator reads one part of a network for one goroutine.
type evaluator[B board.Either[B]] struct {
	locator[B]
	network *Network
	// Boards are read atOnce at a time. The weights of the first few are requested with
	// their indices, and those of the others lead boards before their sums.
	atOnce, few, lead int
}

// Evaluator returns the value function of a network for a board up to 4x4. It serves one goroutine.
func (n *Network) Evaluator() agent.ValueFunction { return NewEvaluator[board.Board](n) }

// NewEvaluator is [Network.Evaluator] for either kind of board. Every network reads a
// grid.Grid. It panics if B is board.Board and the network's board is larger than 4x4.
func NewEvaluator[B board.Either[B]](n *Network) agent.ValueFunctionOf[B] {
	return joinParts[B](n.shape.AfterGoal, newEvaluators[B](n))
}

func newEvaluators[B board.Either[B]](n *Network) []*evaluator[B] {
	return eachPart(&n.tables, func(p *part) *evaluator[B] { return newEvaluator[B](n, p) })
}

func newEvaluator[B board.Either[B]](n *Network, p *part) *evaluator[B] {
	atOnce := max(8, readsAtOnce/p.active)
	e := &evaluator[B]{locator: newLocator[B](&n.tables, p), network: n, atOnce: atOnce, lead: atOnce}
	switch lead := e.plan.Lead(); {
	case n.stageSize < distantWeights:
	case lead > 0 && p.active >= manyReads && n.shape.Stages.Len() == 1: // promotion reads the weights before the sum does
		e.atOnce, e.few, e.lead = leadsAtOnce*lead, lead, lead
	default:
		e.few = atOnce
	}
	return e
}

// Values sets out[i] to the sum of the weights of afterstates[i].
func (e *evaluator[B]) Values(afterstates []B, out []float32) {
	weights := e.network.weights.Floats
	for len(afterstates) > 0 {
		count := min(len(afterstates), e.atOnce)
		e.locateAndRequest(afterstates[:count], weights, e.few)
		if e.network.promotes {
			e.network.redirect(e.indices)
		}
		e.plan.SumAhead(weights, e.indices, out[:count], e.lead)
		afterstates, out = afterstates[count:], out[count:]
	}
}
