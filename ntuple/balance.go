package ntuple

import "github.com/rl2048/rl2048/env/board"

// balanceRate is the share of a pair's difference that one step of [Balance] takes away. A board may
// read one weight eight times, and at a higher rate that would diverge.
const balanceRate = 0.25

// Balance changes the tables of the tuples from first on, so that the two boards of each pair get more nearly the same output.
// In a network that holds the errors of rounding, those tables then make up for the errors of the ones before.
func Balance[B board.Either[B]](n *Network, first int, pairs [][2]B) {
	parts, weights := newEvaluators[B](n), n.weights.Floats
	var outputs [2]float32
	for i := range pairs {
		part := partOf(n.shape.AfterGoal, pairs[i][0])
		e := parts[part]
		if first <= e.part.First || first >= e.part.End || part != partOf(n.shape.AfterGoal, pairs[i][1]) {
			continue // its part has no errors yet or no tables left, or one move makes the goal
		}
		fixed, active := (first-e.part.First)*n.images, e.part.active
		e.Values(pairs[i][:], outputs[:])
		delta := float32(balanceRate*(outputs[0]-outputs[1])) / float32(2*(active-fixed))
		for feature := fixed; feature < active; feature++ {
			weights[e.indices[feature]] -= delta
			weights[e.indices[e.plan.Stride()+feature]] += delta
		}
	}
}
