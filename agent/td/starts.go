package td

import (
	"sort"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/rng"
)

// Starts lets some games begin late in an earlier game, where there is more to learn.
type Starts struct {
	// Share is the chance that a game begins so, if there is a place to begin.
	Share float64
	// Tile picks a game's first afterstate with that tile. If it is 0, Back
	// picks the afterstate that many moves before a loss.
	Tile, Back int
	// Restart, if above 0, takes the place of Back: it picks the afterstate that share of the way
	// through a lost episode. Each restart is then nearer the end (Matsuzaki, 2017).
	Restart float64
	// Cycle, if it is a tile, takes the place of all the above but Share. Each set of tiles from
	// that one up is then a stage, and games begin at each stage in turn (Jaśkowski, 2016).
	Cycle int
	// Recorded holds afterstates picked from recorded games. If it is empty,
	// the worker picks from the game that it has just finished.
	Recorded []grid.Grid
}

// shortestRestarted is the fewest moves of an episode that is restarted. After a shorter one, a new game begins.
const shortestRestarted = 10

// Pick returns the number of the afterstate at which to begin, in a game of count
// of them. reached tells whether one of them holds a tile.
func (s *Starts) Pick(count int, reached func(i, tile int) bool, lost bool) (at int, found bool) {
	switch {
	case s.Tile != 0:
		at = sort.Search(count, func(i int) bool { return reached(i, s.Tile) })
	case s.Restart > 0 && count < shortestRestarted:
		return 0, false
	case s.Restart > 0:
		at = int(s.Restart * float64(count))
	default:
		at = count - 1 - s.Back
	}
	return at, at >= 0 && at < count && (lost || s.Tile != 0)
}

// lateStart returns the board on which a game begins, if it is to begin late.
func (w *Worker[B]) lateStart(number uint64, ended *episode[B], last *env.StepOf[B]) (start B, late bool) {
	starts, stream := &w.settings.Starts, rng.Stream(rng.Seed(w.settings.Seed, rng.Starts, number))
	if starts.Cycle != 0 {
		w.stages.noteCycle(ended, starts.Cycle)
	}
	if stream.Float() >= starts.Share {
		return start, false
	}
	reached := func(i, tile int) bool { return ended.trajectory[i].afterstate.Reached(tile) }
	if recorded := (pool[grid.Grid]{boards: starts.Recorded}); len(recorded.boards) > 0 {
		start = fromGrid[B](recorded.pick(&stream))
	} else if starts.Cycle != 0 {
		if start, late = w.stages.turn(); !late {
			return start, false
		}
	} else if at, found := starts.Pick(len(ended.trajectory), reached, last.Legal == 0); found {
		start = ended.trajectory[at].afterstate
	} else {
		return start, false
	}
	return w.engine.Spawn(start, stream.Next()), true
}
