package learn

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// decay gives 1 / (1 + exp(s)): the chance of the low outcome, under a risk objective.
var decay = reward.Output{Logistic: true, Low: 1, High: 0}

// batch is the afterstates of one step of learning, and the loss on their outputs.
// All its numbers are in the net's own units, before the scale.
type batch struct {
	boards []board.Board
	// targets holds a number for each board in use. The other boards are padding.
	targets []float32
	// chances tells that the targets are probabilities of the low outcome, and not outputs.
	chances bool

	// groups holds the positions whose moves are to be ranked, and worths says
	// how good the teacher finds the move to each of their afterstates.
	groups               []group
	worths               []float32
	ranking, temperature float32
}

// group is a stretch of the batch.
type group struct{ from, to int }

func newBatch(size int) *batch {
	return &batch{boards: make([]board.Board, size), targets: make([]float32, 0, size), worths: make([]float32, size)}
}

func (b *batch) reset() { b.targets, b.groups = b.targets[:0], b.groups[:0] }

// slopes sets the derivative of the loss by each output. The loss is a mean
// over the batch: cross-entropy for chances and otherwise Huber's, plus the
// ranking loss of each group.
func (b *batch) slopes(slopes, outputs []float32) {
	clear(slopes)
	for i, target := range b.targets {
		if b.chances {
			slopes[i] = target - decay.Value(outputs[i])
		} else {
			slopes[i] = max(-1, min(1, outputs[i]-target))
		}
	}
	for _, g := range b.groups {
		b.rank(slopes[g.from:g.to], outputs[g.from:g.to], b.targets[g.from:g.to], b.worths[g.from:g.to])
	}
	share := 1 / float32(len(outputs))
	for i := range b.targets {
		slopes[i] *= share
	}
}

// rank adds the derivative of ranking × temperature × the cross-entropy between
// two choices of a move: a softmax of the teacher's worths, and one of the same
// worths with the net's errors added.
func (b *batch) rank(slopes, outputs, targets, worths []float32) {
	var teacher, student [board.Moves]float32
	for i, worth := range worths {
		teacher[i], student[i] = worth, worth+(outputs[i]-targets[i])
	}
	softmax(teacher[:len(worths)], b.temperature)
	softmax(student[:len(worths)], b.temperature)
	for i := range worths {
		slopes[i] += float32(b.ranking * (student[i] - teacher[i]))
	}
}

// softmax takes its exponentials from decay, which gives the same bits on every CPU.
func softmax(x []float32, temperature float32) {
	largest := x[0]
	for _, v := range x {
		largest = max(largest, v)
	}
	for i, v := range x {
		x[i] = (largest - v) / temperature
	}
	decay.Apply(x)
	var total float32
	for i, chance := range x {
		x[i] = chance / (1 - chance)
		total += x[i]
	}
	for i := range x {
		x[i] /= total
	}
}
