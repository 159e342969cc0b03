package td

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// Coach takes the place of temporal differences in a worker: it picks the
// moves, and learns from each finished game in its own way.
type Coach interface {
	// Demonstrates tells whether a game is played by someone other than the learner.
	Demonstrates(game uint64) bool
	// Policy returns who plays the demonstrations, or the other games.
	Policy(demonstration bool) agent.Policy
	// Learn takes the positions in which a game's moves were made. It returns
	// the summed size of its errors, which is NaN if it has diverged, and their number.
	Learn(positions []board.Position, won bool, rate float32) (miss float64, fits int)
}

// coaching is a coach and the buffers that a worker needs for it.
type coaching struct {
	Coach
	positions []board.Position
	games     []int
}

// NewCoachedWorker returns a worker that plays for a coach.
func NewCoachedWorker(coach Coach, settings Settings) (*Worker, error) {
	w, err := NewWorker(nil, settings)
	if err == nil {
		w.coach = &coaching{Coach: coach}
	}
	return w, err
}

// playCoachedRound is playRound for a worker with a coach.
func (w *Worker) playCoachedRound() (ended bool) {
	c := w.coach
	for _, demonstration := range [...]bool{false, true} {
		c.positions, c.games = c.positions[:0], c.games[:0]
		for i := range w.games {
			if w.games[i].demonstration == demonstration {
				c.positions, c.games = append(c.positions, w.batch.Positions()[i]), append(c.games, i)
			}
		}
		c.Policy(demonstration).Rate(c.positions, nil, w.worths)
		for at, i := range c.games {
			move := agent.Best(&w.worths[at])
			if legal := c.positions[at].Legal; !legal.Has(move) {
				move = w.fallBack(legal)
			}
			step := w.batch.StepOne(i, move)
			w.games[i].record(step, move)
			ended = ended || step.Done()
		}
	}
	return ended
}

// coachEnding replays ended game i for its positions, which a trace does not keep, and hands them to the coach.
func (w *Worker) coachEnding(i int) {
	c, g := w.coach, w.games[i]
	c.positions = c.positions[:0]
	w.begin(i, g.number, g.start)
	for _, t := range g.trace {
		c.positions = append(c.positions, w.batch.Positions()[i])
		w.batch.StepOne(i, t.move)
	}
	w.games[i] = g
	miss, fits := c.Learn(c.positions, w.batch.Steps()[i].Board.Reached(w.Rules.Goal), w.rate)
	w.miss, w.fits = w.miss+miss, w.fits+fits
}
