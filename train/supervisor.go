package train

import (
	"encoding/json"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// progress is where a run stands. A checkpoint holds it as JSON.
type progress struct {
	Episodes int64   `json:"episodes"`
	Moves    int64   `json:"moves"`
	Seconds  float64 `json:"train_seconds"`
	NextGame uint64  `json:"next_game"`
	// Step is the recipe's current step, which began after StepMoves moves.
	Step      int   `json:"step"`
	StepMoves int64 `json:"step_moves"`
	// MetricsMark is where the metrics stood.
	MetricsMark int64 `json:"metrics_mark"`
	// Games, Drills and Stages hold the parts of each worker's td.Snapshot.
	Games  []json.RawMessage `json:"games"`
	Drills []json.RawMessage `json:"drills,omitempty"`
	Stages []json.RawMessage `json:"stages,omitempty"`
	// Survival holds the losses of recent stretches.
	Survival survival `json:"survival,omitempty"`
	history
}

// supervisor counts the episodes of all workers against the budget. It is a td.Supervisor.
type supervisor struct {
	recipe *config.Recipe

	mutex sync.Mutex
	progress
	curve
	pauseAt int64     // the moves at which the workers halt for a validation
	running bool      // the clock runs
	halting bool      // workers are to return
	refused bool      // an episode has been refused since the clock started
	clock   time.Time // when Seconds was last brought up to date

	_           [64]byte // every worker reads the next field all the time, so it gets a cache line of its own
	interrupted atomic.Bool
	_           [64]byte
}

func newSupervisor(recipe *config.Recipe) *supervisor {
	return &supervisor{recipe: recipe, pauseAt: math.MaxInt64}
}

func (r *supervisor) step() *config.PlannedStep { return &r.recipe.Plan[r.Step] }

// stepEnd returns the training time at which the step ends, in seconds. It is infinite without a budget in time.
func (r *supervisor) stepEnd() float64 {
	if budget := r.recipe.Train.Time; budget > 0 {
		return r.step().Until * budget.Seconds()
	}
	return math.Inf(1)
}

// spent returns the share of the whole budget that is used.
func (r *supervisor) spent() float64 { return r.recipe.Train.Spent(r.Episodes, r.Moves, r.Seconds) }

func (r *supervisor) NextEpisode() uint64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.NextGame++
	return r.NextGame - 1
}

func (r *supervisor) Count(episode td.Result) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	defer r.interruptIfDue()
	r.tick()
	// However short its time, a run counts one episode.
	if r.Moves > 0 && (r.halting || r.spent() >= r.step().Until) {
		r.refused = true
		return false
	}
	r.add(&episode, r.Seconds)
	return true
}

// add counts an episode that ended at a training time.
func (r *supervisor) add(episode *td.Result, seconds float64) {
	r.countedAt = seconds
	if r.Moves += int64(episode.Moves); !episode.Continues {
		r.Episodes++
	}
	r.observe(episode)
	r.halting = r.halting || r.Moves >= r.pauseAt
}

func (r *supervisor) Interrupted() bool { return r.interrupted.Load() }

// interruptIfDue stops workers in the middle of their episodes. A step whose moves
// or episodes are spent must end at a refusal instead, since pauses may not change what is learned.
func (r *supervisor) interruptIfDue() {
	due := r.refused || r.halting && r.recipe.Train.Spent(r.Episodes, r.Moves, 0) < r.step().Until
	if due != r.interrupted.Load() {
		r.interrupted.Store(due)
	}
}

func (r *supervisor) LearningRate() float32 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return float32(r.learningRate())
}

func (r *supervisor) learningRate() float64 {
	step := r.step()
	spent := (r.spent() - step.From) / (step.Until - step.From)
	rate, _ := step.Rate()
	return rate * step.Train.Schedule.Factor(spent, r.Moves-r.StepMoves)
}

// halt makes the workers return.
func (r *supervisor) halt() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.halting = true
	r.interruptIfDue()
}

// setRunning starts or stops the clock.
func (r *supervisor) setRunning(running bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	r.running, r.halting, r.refused = running, false, false
	r.interruptIfDue()
}

func (r *supervisor) tick() {
	now := time.Now()
	if r.running {
		r.Seconds += now.Sub(r.clock).Seconds()
	}
	r.clock = now
}

// point returns the run's totals as a point of a curve, and the share of the budget that is used.
func (r *supervisor) point(source string) (point metrics.Point, spent float64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	return r.totals(source), r.spent()
}

func (r *supervisor) totals(source string) metrics.Point {
	return metrics.Point{Source: source, Episodes: r.Episodes, Moves: r.Moves, Seconds: r.Seconds, Step: r.Step}
}
