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
	// Recorded holds afterstates picked from recorded games. If it is empty,
	// the worker picks from the game that it has just finished.
	Recorded []grid.Grid
}

// Pick returns the number of the afterstate at which to begin, in a game of count
// of them. reached tells whether one of them holds a tile.
func (s *Starts) Pick(count int, reached func(i, tile int) bool, lost bool) (at int, found bool) {
	at = count - 1 - s.Back
	if s.Tile != 0 {
		at = sort.Search(count, func(i int) bool { return reached(i, s.Tile) })
	}
	return at, at >= 0 && at < count && (lost || s.Tile != 0)
}

// lateStart returns the board on which a game begins, if it is to begin late.
func (w *Worker[B]) lateStart(number uint64, ended *episode[B], last *env.StepOf[B]) (start B, late bool) {
	starts, stream := &w.settings.Starts, rng.Stream(rng.Seed(w.settings.Seed, rng.Starts, number))
	if stream.Float() >= starts.Share {
		return start, false
	}
	reached := func(i, tile int) bool { return ended.trajectory[i].afterstate.Reached(tile) }
	if recorded := starts.Recorded; len(recorded) > 0 {
		start = fromGrid[B](&recorded[stream.Below(len(recorded))])
	} else if at, found := starts.Pick(len(ended.trajectory), reached, last.Legal == 0); found {
		start = ended.trajectory[at].afterstate
	} else {
		return start, false
	}
	return w.engine.Spawn(start, stream.Next()), true
}
