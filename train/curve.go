package train

import (
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// curve gathers the points of the training curve, under the supervisor's lock.
type curve struct {
	window window
	// countedAt is the training time of the latest episode. Workers that merge report theirs late, so the clock may be well past it.
	countedAt float64
	pointDue  int64           // the moves at which the window closes
	unlogged  []metrics.Point // closed, and not yet written
}

// window is the episodes since the last point.
type window struct {
	games     *eval.Tally // the ordinary ones, since the others would distort the rates
	stretches int
	errorSum  float64
	updates   int
	moves     int64 // the run's totals when the window opened
	seconds   float64
}

func (r *supervisor) openWindow() {
	r.window = window{games: eval.NewTally(r.recipe.Rules.Goal), moves: r.Moves, seconds: r.countedAt}
	r.pointDue = r.recipe.Metrics.Next(r.Moves)
}

func (r *supervisor) observe(episode *td.Result) {
	r.window.errorSum += episode.ErrorSum
	r.window.updates += episode.Updates
	if episode.Ordinary && !episode.Continues {
		r.window.games.Add(&eval.Game{
			Score: episode.Score, Moves: episode.GameMoves, Largest: episode.Largest,
			Won: episode.Largest >= r.recipe.Rules.Goal, Truncated: episode.Truncated, Overflow: episode.Overflow,
		})
	}
	if episode.Stretch != 0 {
		if r.window.stretches++; r.Survival == nil {
			r.Survival = survival{}
		}
		r.Survival.add(episode, r.Moves)
	}
	if r.Moves >= r.pointDue {
		r.closeWindow()
	}
}

// closeWindow makes a point of the window, if it has any games or stretches.
func (r *supervisor) closeWindow() {
	w := r.window
	if w.games.Games == 0 && w.stretches == 0 {
		return
	}
	point := r.totals(metrics.Train)
	point.Seconds = r.countedAt
	if point.SetGames(w.games); w.stretches > 0 {
		point.Estimate = r.Survival.estimate()
	}
	point.TDError, point.Alpha = w.errorSum/float64(max(1, w.updates)), r.learningRate()
	point.MovesPerSecond = float64(r.Moves-w.moves) / max(r.countedAt-w.seconds, 1e-9)
	r.unlogged = append(r.unlogged, point)
	r.openWindow()
}

// takePoints returns the points that are not logged yet. It closes the window first if that is some seconds old.
func (r *supervisor) takePoints(age float64) []metrics.Point {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.tick(); r.Seconds-r.window.seconds >= age {
		r.closeWindow()
	}
	points := r.unlogged
	r.unlogged = nil
	return points
}

// logTraining writes the new points of the training curve: see takePoints.
func (s *session) logTraining(age float64) error {
	for _, point := range s.takePoints(age) {
		s.recent = &point
		s.watch()
		if err := s.log.Add(point); err != nil {
			return err
		}
	}
	return nil
}
