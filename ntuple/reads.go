package ntuple

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// NewCounter is [NewEvaluator], but it also counts how often it reads each weight.
// The counts are the weights of the network that it returns, which the caller must close.
func NewCounter[B board.Either[B]](n *Network) (agent.ValueFunctionOf[B], *Network, error) {
	reads, err := New(n.shape, n.rules)
	if err != nil {
		return nil, nil, err
	}
	counters := eachPart(&n.tables, func(p *part) *counter[B] { return &counter[B]{newEvaluator[B](n, p), reads} })
	return joinParts[B](n.shape.AfterGoal, counters), reads, nil
}

type counter[B board.Either[B]] struct {
	*evaluator[B]
	reads *Network
}

func (c *counter[B]) Values(afterstates []B, out []float32) {
	c.evaluator.Values(afterstates, out)
	c.locateAndRequest(afterstates, c.reads.weights.Floats, len(afterstates))
	for i := range afterstates {
		c.plan.Add(c.reads.weights.Floats, c.indices[i*c.plan.Stride():], 1)
	}
}
