package train

import (
	"sync"
	"time"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/eval"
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
	// Games holds each worker's games in progress.
	Games [][]td.SavedGame `json:"games"`
}

// window is the games since the last point of the learning curve.
type window struct {
	games   *eval.Tally // without those that began late, which would distort the rates
	miss    float64
	fits    int
	moves   int64 // the run's totals when the window opened
	seconds float64
}

// referee counts the games of all workers against the budget. It is a td.Referee.
type referee struct {
	recipe *config.Recipe

	mutex sync.Mutex
	progress
	window  window
	running bool      // the clock runs
	halting bool      // workers are to return
	counted bool      // a game has been counted since the clock started
	clock   time.Time // when Seconds was last brought up to date
}

func (r *referee) step() *config.PlannedStep { return &r.recipe.Plan[r.Step] }

// spent returns the share of the whole budget that is used.
func (r *referee) spent() float64 { return r.recipe.Train.Spent(r.Episodes, r.Moves, r.Seconds) }

func (r *referee) Number() uint64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.NextGame++
	return r.NextGame - 1
}

func (r *referee) Count(game td.Result) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	if r.halting && r.counted || r.spent() >= r.step().Until {
		return false
	}
	r.counted = true
	r.Episodes++
	r.Moves += int64(game.Moves)
	r.window.miss += game.Miss
	r.window.fits += game.Fits
	if !game.Restarted {
		r.window.games.Add(&eval.Game{
			Score: int64(game.Score), Moves: int64(game.Moves), Largest: game.Board.Largest(),
			Won: game.Board.Reached(r.recipe.Rules.Goal), Overflow: game.Overflow,
		})
	}
	return true
}

func (r *referee) Rate() float32 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return float32(r.rate())
}

func (r *referee) rate() float64 {
	step := r.step()
	spent := (r.spent() - step.From) / (step.Until - step.From)
	rate, _ := step.Rate()
	return rate * step.Train.Schedule.Factor(spent, r.Moves-r.StepMoves)
}

// halt makes workers return at their next finished game. One game is still
// counted if none has been, so that a run moves on however often it pauses.
func (r *referee) halt() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.halting = true
}

// setRunning starts or stops the clock.
func (r *referee) setRunning(running bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	r.running, r.halting, r.counted = running, false, false
}

func (r *referee) tick() {
	now := time.Now()
	if r.running {
		r.Seconds += now.Sub(r.clock).Seconds()
	}
	r.clock = now
}

func (r *referee) openWindow() {
	r.window = window{games: eval.NewTally(r.recipe.Rules.Goal), moves: r.Moves, seconds: r.Seconds}
}

// point returns the run's totals as a point of a curve, and the share of the budget that is used.
func (r *referee) point(source string) (point metrics.Point, spent float64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	return r.totals(source), r.spent()
}

func (r *referee) totals(source string) metrics.Point {
	return metrics.Point{Source: source, Episodes: r.Episodes, Moves: r.Moves, Seconds: r.Seconds, Step: r.Step}
}

// closeWindow returns the point for the games since the last one, if there are any.
func (r *referee) closeWindow() (point metrics.Point, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	w := r.window
	if w.games.Games == 0 {
		return point, false
	}
	point = r.totals(metrics.Train)
	point.SetGames(w.games)
	point.TDError, point.Alpha = w.miss/float64(max(1, w.fits)), r.rate()
	point.MovesPerSecond = float64(r.Moves-w.moves) / max(r.Seconds-w.seconds, 1e-9)
	r.openWindow()
	return point, true
}
