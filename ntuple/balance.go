package ntuple

import "github.com/rl2048/rl2048/env/board"

// balanceRate is the share of a pair's difference that one step of [Balance] takes away. A board may
// read one weight eight times, and at a higher rate that would diverge.
const balanceRate = 0.25

// Balance changes the tables of the tuples from first on, so that the two boards of each pair get more nearly the same output.
// In a network that holds the errors of rounding, those tables then make up for the errors of the ones before.
func Balance[B board.Either[B]](n *Network, first int, pairs [][2]B) {
	e := newEvaluator[B](n)
	fixed, weights := first*n.active/len(n.shape.Tuples), n.weights.Floats
	var outputs [2]float32
	for i := range pairs {
		e.Values(pairs[i][:], outputs[:])
		delta := float32(balanceRate*(outputs[0]-outputs[1])) / float32(2*(n.active-fixed))
		for feature := fixed; feature < n.active; feature++ {
			weights[e.indices[feature]] -= delta
			weights[e.indices[e.plan.Stride()+feature]] += delta
		}
	}
}
