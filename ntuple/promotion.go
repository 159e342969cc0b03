package ntuple

// SetPromotion lets each stage start from what the earlier ones have learned (Jaśkowski, 2016).
// A weight of 0 is then read from the stage before, and copied from there when it is first to change.
// No evaluator or learner may be at work meanwhile.
func (n *Network) SetPromotion(on bool) { n.promotes = on && n.shape.Stages.Len() > 1 }

// Promotes reports whether promotion is on. The zeros in [Network.Table] then stand for other weights.
func (n *Network) Promotes() bool { return n.promotes }

// source returns the index of the weight that stands for another.
func (n *Network) source(index uint32) uint32 {
	for weights, stage := n.weights.Floats, uint32(n.stageSize); index >= stage && weights[index] == 0; {
		index -= stage
	}
	return index
}

// redirect replaces each index by its source.
func (n *Network) redirect(indices []uint32) {
	for i, index := range indices {
		indices[i] = n.source(index)
	}
}

// promote gives each weight the value of its source.
func (n *Network) promote(indices []uint32) {
	for _, index := range indices {
		if from := n.source(index); from != index {
			n.weights.Floats[index] = n.weights.Floats[from]
		}
	}
}
