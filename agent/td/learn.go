package td

import (
	"math"

	"github.com/rl2048/rl2048/env"
)

// backwardChunk is how many afterstates of a finished game are prepared at once.
const backwardChunk = 64

// fitTargets fits the first count afterstates to their targets. Each error is
// taken against the value as it is now: a value read earlier would miss what
// the other games have just taught, and the updates would overshoot together.
func (w *Worker) fitTargets(count int) {
	if count == 0 {
		return
	}
	w.student.Prepare(w.afterstates[:count])
	for i, target := range w.targets[:count] {
		w.fit(i, target)
	}
}

func (w *Worker) fit(i int, target float32) (output float32) {
	miss, output := w.student.Fit(i, target, w.rate)
	w.miss += math.Abs(float64(miss))
	w.fits++
	return output
}

// learnEnding learns what had to wait for the end of a game.
func (w *Worker) learnEnding(g *game, last *env.Step) {
	if len(g.trace) == 0 {
		return
	}
	// A game that reached its goal has a last discount of 0, and needs no last value.
	value := g.tail
	if last.Terminated && last.Discount != 0 {
		w.afterstates[0] = last.Afterstate
		w.student.Prepare(w.afterstates[:1])
		value = w.blend(last.Outcome, w.fit(0, last.Outcome))
	}
	if w.Lambda > 0 {
		w.learnBackward(g.trace, value)
	}
}

// learnBackward fits every afterstate but the last to its lambda-return, from
// the end of the game to its start. value stands for the last afterstate.
func (w *Worker) learnBackward(trace []transition, value float32) {
	for next := len(trace) - 1; next > 0; {
		chunk := w.afterstates[:min(next, backwardChunk)]
		for i := range chunk {
			chunk[i] = trace[next-1-i].afterstate
		}
		w.student.Prepare(chunk)
		for i := range chunk {
			target := trace[next].reward + float32(trace[next].discount*value)
			value = w.blend(target, w.fit(i, target))
			next--
		}
	}
}

func (w *Worker) blend(target, output float32) float32 {
	return float32(w.Lambda*target) + float32((1-w.Lambda)*w.Objective.Output().Value(output))
}
