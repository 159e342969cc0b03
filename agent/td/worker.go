// Package td learns the values of afterstates by temporal differences, from
// the learner's own greedy play, for any value function.
package td

import (
	"errors"
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
)

// ErrDiverged tells that the values have grown without bound.
var ErrDiverged = errors.New("the values diverged")

// Student is a value function that can learn.
type Student interface {
	agent.ValueFunction
	// Prepare announces the afterstates that Fit will be called for, in order.
	Prepare(afterstates []board.Board)
	// Fit moves the value of prepared afterstate i toward a target. It returns
	// the error before the change, and the function's output after it.
	Fit(i int, target, rate float32) (miss, output float32)
}

// Result describes a finished game.
type Result struct {
	Score, Moves int
	Board        board.Board
	// Restarted tells that the game did not begin at the beginning, or was a demonstration.
	Restarted bool
	Overflow  bool
	// Miss is the summed size of the worker's errors in its Fits updates since its last result.
	Miss float64
	Fits int
}

// Referee numbers and counts the games of all workers, and sets their pace.
type Referee interface {
	// Number returns the number of a new game.
	Number() uint64
	// Count takes a finished game. If it returns false the worker stops, and
	// offers the game again when it next runs.
	Count(Result) bool
	// Rate returns the learning rate for the games counted so far.
	Rate() float32
}

// Settings say how a worker plays and learns.
type Settings struct {
	Seed      uint64
	Rules     board.Rules
	Objective *reward.Objective
	// Lambda is 0 to learn after each move, and otherwise blends returns backward over each finished game.
	Lambda float32
	// Games is how many games are interleaved, to overlap their waits for memory.
	Games int
	// StepLimit truncates games, unless it is 0.
	StepLimit int
	Starts    Starts
}

// Worker plays a few games at a time and learns from them.
type Worker struct {
	Settings
	student Student
	coach   *coaching // nil unless it takes the place of the student
	greedy  *agent.Greedy
	engine  *board.Engine
	batch   *env.Batch
	games   []game
	rate    float32
	miss    float64
	fits    int

	worths      []agent.Worths
	afterstates []board.Board
	targets     []float32
}

// game is one game in progress.
type game struct {
	begun  bool
	number uint64
	start  board.Board // 0 for an ordinary start
	trace  []transition
	// tail is the value of the last afterstate, from which a truncated game bootstraps.
	tail float32
	// demonstration tells that a coach has someone other than the learner play.
	demonstration bool
}

// transition is one move, with its reward up to its afterstate.
type transition struct {
	afterstate       board.Board
	reward, discount float32
	move             board.Move
}

// NewWorker returns a worker with no games in progress.
func NewWorker(student Student, settings Settings) (*Worker, error) {
	wrappers := []env.Wrapper{env.Rewards(settings.Objective)}
	if settings.StepLimit > 0 {
		wrappers = append(wrappers, env.StepLimit(settings.StepLimit))
	}
	batch, err := env.NewBatch(settings.Games, settings.Rules, wrappers...)
	if err != nil {
		return nil, err
	}
	engine, err := board.NewEngine(settings.Rules)
	if err != nil {
		return nil, err
	}
	return &Worker{
		Settings:    settings,
		student:     student,
		greedy:      agent.NewGreedy(student, settings.Objective),
		engine:      engine,
		batch:       batch,
		games:       make([]game, settings.Games),
		worths:      make([]agent.Worths, settings.Games),
		afterstates: make([]board.Board, max(settings.Games, backwardChunk)),
		targets:     make([]float32, settings.Games),
	}, nil
}

// Run plays and learns until the referee refuses a game. Stopping and running
// again, here or after [Worker.Restore], changes nothing that is learned.
func (w *Worker) Run(referee Referee) error {
	w.rate = referee.Rate()
	for {
		for i := range w.games {
			for w.batch.Steps()[i].Done() {
				if ok, err := w.replace(i, referee); !ok {
					return err
				}
			}
		}
		for ended := false; !ended; {
			ended = w.playRound()
		}
	}
}

// playRound makes one move in every game, and reports whether any has ended.
func (w *Worker) playRound() (ended bool) {
	if w.coach != nil {
		return w.playCoachedRound()
	}
	positions := w.batch.Positions()
	w.greedy.Rate(positions, nil, w.worths)
	pending := 0
	for i := range w.games {
		g, legal := &w.games[i], positions[i].Legal
		move := agent.Best(&w.worths[i])
		if !legal.Has(move) {
			move = w.fallBack(legal)
		}
		g.tail = w.greedy.Value(i, legal, move)
		step := w.batch.StepOne(i, move)
		earned := g.record(step, move)
		ended = ended || step.Done()
		if w.Lambda == 0 && step.Previous != 0 {
			w.afterstates[pending] = step.Previous
			w.targets[pending] = earned + float32(step.Discount*g.tail)
			pending++
		}
	}
	w.fitTargets(pending)
	return ended
}

// fallBack stands in for a best move that is illegal, which only values that are not numbers can cause.
func (w *Worker) fallBack(legal board.MoveSet) (move board.Move) {
	w.miss = math.NaN()
	for !legal.Has(move) {
		move++
	}
	return move
}

// record adds a step to the trace and returns its reward up to the afterstate.
func (g *game) record(step *env.Step, move board.Move) float32 {
	earned := step.Reward - float32(step.Discount*step.Outcome)
	g.trace = append(g.trace, transition{step.Afterstate, earned, step.Discount, move})
	return earned
}

// replace counts ended game i, learns from it and begins the next in its place.
func (w *Worker) replace(i int, referee Referee) (ok bool, err error) {
	g, step := &w.games[i], &w.batch.Steps()[i]
	if g.begun {
		if w.diverged() {
			return false, ErrDiverged
		}
		if !referee.Count(Result{
			Score: step.Score, Moves: step.Moves, Board: step.Board,
			Restarted: g.start != 0 || g.demonstration, Overflow: step.Overflow, Miss: w.miss, Fits: w.fits,
		}) {
			return false, nil
		}
		w.miss, w.fits, w.rate = 0, 0, referee.Rate()
		if w.coach != nil {
			w.coachEnding(i)
		} else {
			w.learnEnding(g, step)
		}
		if w.diverged() {
			return false, ErrDiverged
		}
	}
	number := referee.Number()
	w.begin(i, number, w.pickStart(number, g, step))
	return true, nil
}

func (w *Worker) begin(i int, number uint64, start board.Board) {
	w.games[i] = game{begun: true, number: number, start: start, trace: w.games[i].trace[:0]}
	w.games[i].demonstration = w.coach != nil && w.coach.Demonstrates(number)
	if seed := rng.Seed(w.Seed, rng.Training, number); start == 0 {
		w.batch.Reset(i, seed)
	} else {
		w.batch.ResetTo(i, seed, start)
	}
}

func (w *Worker) diverged() bool { return math.IsNaN(w.miss) || math.IsInf(w.miss, 0) }
