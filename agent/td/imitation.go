package td

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// Imitator takes the place of temporal differences in a worker, for learning by
// imitation: it picks the moves, and learns from each episode in its own way.
type Imitator[B board.Either[B]] interface {
	// Demonstrates tells whether an episode is played by someone other than the learner.
	Demonstrates(episode uint64) bool
	// Policy returns who plays the demonstrations, or the other episodes.
	Policy(demonstration bool) agent.PolicyOf[B]
	// Learn takes the positions in which an episode's moves were made. It returns
	// the summed size of its errors, which is NaN if it has diverged, and their number.
	Learn(positions []board.PositionOf[B], won bool, learningRate float32) (errorSum float64, updates int)
}

// imitation is an imitator and the buffers that a worker needs for it.
type imitation[B board.Either[B]] struct {
	imitator  Imitator[B]
	positions []board.PositionOf[B]
	places    []int
}

// NewImitatingWorker returns a worker that plays for an imitator. It makes no drills.
func NewImitatingWorker[B board.Either[B]](imitator Imitator[B], settings Settings) (*Worker[B], error) {
	w, err := NewWorker[B](nil, settings)
	if err == nil {
		w.imitation = &imitation[B]{imitator: imitator}
	}
	return w, err
}

// playImitatedRound is playRound for a worker with an imitator.
func (w *Worker[B]) playImitatedRound() (ended bool) {
	c := w.imitation
	for _, demonstration := range [...]bool{false, true} {
		c.positions, c.places = c.positions[:0], c.places[:0]
		for i := range w.episodes {
			if w.episodes[i].demonstration == demonstration {
				c.positions, c.places = append(c.positions, w.games.Positions()[i]), append(c.places, i)
			}
		}
		c.imitator.Policy(demonstration).Rate(c.positions, nil, w.worths)
		for at, i := range c.places {
			step, _ := w.play(i, w.bestMove(&w.worths[at], c.positions[at].Legal))
			ended = ended || step.Done()
		}
	}
	return ended
}

// imitate replays ended episode i for its positions, which a trajectory does not keep, and hands them to the imitator.
func (w *Worker[B]) imitate(i int) {
	c, e := w.imitation, w.episodes[i]
	c.positions = c.positions[:0]
	w.begin(i, e.origin)
	for _, t := range e.trajectory {
		c.positions = append(c.positions, w.games.Positions()[i])
		w.play(i, t.move)
	}
	errorSum, updates := c.imitator.Learn(c.positions, w.games.Steps()[i].Board.Reached(w.settings.Rules.Goal), w.learningRate)
	w.errorSum, w.updates = w.errorSum+errorSum, w.updates+updates
}
