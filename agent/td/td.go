// Package td learns the values of afterstates by temporal differences, from the
// learner's own greedy play, for any value function and either kind of board.
//
// [Train] is the short way in. The algorithm is this file, from top to bottom:
//
//	play the move with the highest reward + discount × value(afterstate)
//	TD(0):  move the previous afterstate's value toward that sum, at once
//	TD(λ):  at the end of the episode, move each value toward its λ-return, backward
//	n-step: likewise, toward the next n rewards and the value that follows them
package td

import (
	"errors"
	"math"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
)

// ErrDiverged tells that the values have grown without bound: lower the learning rate.
var ErrDiverged = errors.New("the values diverged")

// Learner is a value function that can learn, such as an ntuple.Learner.
type Learner[B board.Either[B]] interface {
	agent.ValueFunctionOf[B]
	// Prepare announces the afterstates that Fit will be called for, in order.
	Prepare(afterstates []B)
	// Fit moves the value of prepared afterstate i toward a target. It returns
	// the TD error before the change, and the function's output after it.
	Fit(i int, target, learningRate float32) (tdError, output float32)
}

// transition is one move, with its reward up to its afterstate.
type transition[B board.Either[B]] struct {
	afterstate       B
	reward, discount float32
	played           float32 // the afterstate's value when the move was chosen
	value            float32 // what the afterstate passes back, once it has been fitted
	move             board.Move
}

// Run plays and learns until the supervisor stops it. Stopping and running
// again, here or after [Worker.Restore], changes nothing that is learned.
func (w *Worker[B]) Run(supervisor Supervisor) error {
	w.learningRate = supervisor.LearningRate()
	for {
		for i := range w.episodes {
			for last := &w.games.Steps()[i]; last.Terminated || last.Truncated; {
				if goOn, err := w.endEpisode(i, supervisor); !goOn {
					return err
				}
				w.beginNext(i, supervisor.NextEpisode())
			}
		}
		for ended := false; !ended; ended = w.playRound() {
			if supervisor.Interrupted() {
				return nil
			}
		}
	}
}

// playRound makes one greedy move in every episode, and under TD(0) learns from
// those moves. It reports whether any episode has ended.
func (w *Worker[B]) playRound() (ended bool) {
	if w.imitation != nil {
		return w.playImitatedRound()
	}
	positions := w.games.Positions()
	w.greedy.Rate(positions, nil, w.worths)
	pending := 0
	for i := range w.episodes {
		e, legal := &w.episodes[i], positions[i].Legal
		move := w.bestMove(&w.worths[i], legal)
		previousValue := e.lastValue
		e.lastValue = w.greedy.Value(i, legal, move)
		step, reward := w.play(i, move)
		ended = ended || step.Terminated || step.Truncated
		if w.drills != nil && !e.Drill {
			w.drills.consider(e, previousValue)
		}
		if w.settings.online() && step.Moves > 1 {
			w.afterstates[pending] = step.Previous
			w.targets[pending] = reward + float32(step.Discount*e.lastValue)
			pending++
		}
	}
	if pending > 0 {
		w.learner.Prepare(w.afterstates[:pending])
		for i, target := range w.targets[:pending] {
			w.fit(i, target)
		}
	}
	return ended
}

// bestMove is agent.Best. Only values that are not numbers make that illegal, and they count as divergence.
func (w *Worker[B]) bestMove(worths *agent.Worths, legal board.MoveSet) board.Move {
	move := agent.Best(worths)
	for !legal.Has(move) {
		move, w.errorSum = (move+1)%board.Moves, math.NaN()
	}
	return move
}

// play makes a move in episode i and adds it to the trajectory. The reward leaves
// out what a loss on the new tile costs, which belongs to the afterstate's value.
func (w *Worker[B]) play(i int, move board.Move) (step *env.StepOf[B], reward float32) {
	e := &w.episodes[i]
	step = w.games.StepOne(i, move)
	if !step.Terminated && (step.Moves >= e.moveLimit || e.crossed(step)) {
		step.Truncated = true
	}
	reward = step.Reward - float32(step.Discount*step.Outcome)
	e.trajectory = append(e.trajectory, transition[B]{afterstate: step.Afterstate, reward: reward, discount: step.Discount, played: e.lastValue, move: move})
	return step, reward
}

// fit makes one update. Its TD error is taken against the value as it is now: one read
// earlier would miss what the other episodes have just taught, and the updates would overshoot together.
func (w *Worker[B]) fit(i int, target float32) (output float32) {
	tdError, output := w.learner.Fit(i, target, w.learningRate)
	w.errorSum += math.Abs(float64(tdError))
	w.updates++
	return output
}

// endEpisode has ended episode i counted, and learns what had to wait for its end.
func (w *Worker[B]) endEpisode(i int, supervisor Supervisor) (goOn bool, err error) {
	e, last := &w.episodes[i], &w.games.Steps()[i]
	switch {
	case !e.begun:
		return true, nil
	case w.diverged():
		return false, ErrDiverged
	case !supervisor.Count(w.result(e, last)):
		return false, nil
	}
	w.errorSum, w.updates, w.learningRate = 0, 0, supervisor.LearningRate()
	if w.imitation != nil {
		w.imitate(i)
	} else if len(e.trajectory) > 0 {
		// A truncated episode bootstraps from its last value.
		value := e.lastValue
		if isLost(last) {
			w.afterstates[0] = last.Afterstate
			w.learner.Prepare(w.afterstates[:1])
			value = w.blend(last.Outcome, w.output.Value(w.fit(0, last.Outcome)))
		}
		if !w.settings.online() {
			w.learnBackward(e, value)
		}
	}
	if w.diverged() {
		return false, ErrDiverged
	}
	return true, nil
}

// backwardChunk is how many afterstates of a trajectory are prepared at once.
const backwardChunk = 64

// learnBackward fits the afterstates before the last to their returns, from the
// end of the episode to its start. value stands for the last afterstate.
func (w *Worker[B]) learnBackward(e *episode[B], value float32) {
	trajectory, at := e.trajectory, len(e.trajectory)-1
	trajectory[at].value = value
	for updates := range slices.Chunk(w.planUpdates(e), backwardChunk) {
		for i, u := range updates {
			w.afterstates[i] = trajectory[u.at].afterstate
		}
		w.learner.Prepare(w.afterstates[:len(updates)])
		for i, u := range updates {
			for at--; at > u.at; at-- { // left out of the sample
				trajectory[at].value = w.blend(w.returnAfter(trajectory, at), trajectory[at].played)
			}
			target := w.returnAfter(trajectory, at)
			trajectory[at].value = w.blend(target, w.output.Value(w.fit(i, target+u.extra)))
		}
	}
}

// returnAfter adds up the discounted rewards of the n moves that follow an afterstate, and the value after the last of them.
func (w *Worker[B]) returnAfter(trajectory []transition[B], at int) float32 {
	last := min(at+max(1, w.settings.NStep), len(trajectory)-1)
	sum := trajectory[last].value
	for i := last; i > at; i-- {
		sum = trajectory[i].reward + float32(trajectory[i].discount*sum)
	}
	return sum
}

// blend returns what an afterstate passes back: λ of its return, and the rest of its value.
func (w *Worker[B]) blend(lambdaReturn, value float32) float32 {
	lambda := w.settings.Lambda
	return float32(lambda*lambdaReturn) + float32((1-lambda)*value)
}

func (w *Worker[B]) diverged() bool { return math.IsNaN(w.errorSum) || math.IsInf(w.errorSum, 0) }
