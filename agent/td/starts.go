package td

import (
	"sort"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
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
	Recorded []board.Board
}

// Pick returns the place to begin in a game of the given number of
// afterstates, or 0 if it has none.
func (s *Starts) Pick(count int, afterstate func(int) board.Board, lost bool) board.Board {
	at := count - 1 - s.Back
	if s.Tile != 0 {
		at = sort.Search(count, func(i int) bool { return afterstate(i).Reached(s.Tile) })
	} else if !lost {
		return 0
	}
	if at < 0 || at >= count {
		return 0
	}
	return afterstate(at)
}

// pickStart returns the board on which a game begins, or 0 for an ordinary start.
func (w *Worker) pickStart(number uint64, finished *game, last *env.Step) board.Board {
	stream := rng.Stream(rng.Seed(w.Seed, rng.Starts, number))
	if stream.Float() >= w.Starts.Share {
		return 0
	}
	var afterstate board.Board
	if recorded := w.Starts.Recorded; len(recorded) > 0 {
		afterstate = recorded[stream.Below(len(recorded))]
	} else {
		afterstate = w.Starts.Pick(len(finished.trace), func(i int) board.Board { return finished.trace[i].afterstate }, last.Legal == 0)
	}
	if afterstate == 0 {
		return 0
	}
	return w.engine.Spawn(afterstate, stream.Next())
}
