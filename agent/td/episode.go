package td

import (
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// longestEpisode bounds a trajectory's memory, and the wait for a budget. No game on the 64-bit board is so long.
const longestEpisode = 1 << 16

// partMoves returns the length of the parts in which a long game is learned.
func (s *Settings) partMoves() int {
	if s.Sample {
		return longestSampled
	}
	return longestEpisode
}

// episode is a game in progress, or a part of one.
type episode[B board.Either[B]] struct {
	origin[B]
	begun         bool
	demonstration bool // an imitator has someone other than the learner play
	moveLimit     int
	edge          int // the sum of tiles at which it is truncated, or 0
	trajectory    []transition[B]
	lastValue     float32 // of the last afterstate
}

// origin is all that it takes to begin an episode again.
type origin[B board.Either[B]] struct {
	Number uint64 `json:"number"`
	Start  B      `json:"start"` // empty for a new game
	// Late tells that the game did not begin at the beginning, and Harder that it has the spawns of [Practice].
	Late   bool `json:"late,omitempty"`
	Drill  bool `json:"drill,omitempty"`
	Harder bool `json:"harder,omitempty"`
	// Stretch counts from 1, and is 0 unless the episode plays a whole stretch.
	Stretch int `json:"stretch,omitempty"`
	// These count the earlier parts of a very long game.
	ScoreBefore int64 `json:"score_before,omitempty"`
	MovesBefore int64 `json:"moves_before,omitempty"`
}

// continues reports whether an episode has ended only for its length.
func (w *Worker[B]) continues(e *episode[B], last *env.StepOf[B]) bool {
	limit := int64(w.settings.MoveLimit)
	return last.Moves >= w.settings.partMoves() && !last.Terminated && !last.Overflow && !e.Drill && !e.crossed(last) &&
		(limit == 0 || e.MovesBefore+int64(last.Moves) < limit)
}

// isLost reports whether an episode has ended without a move. At the goal, the last discount is 0.
func isLost[B board.Either[B]](last *env.StepOf[B]) bool {
	return last.Terminated && last.Discount != 0
}

// beginNext begins an episode in the place of one that has ended: the next part
// of a long game, a drill, a late start, a stretch or a new game.
func (w *Worker[B]) beginNext(i int, number uint64) {
	ended, last := &w.episodes[i], &w.games.Steps()[i]
	next := origin[B]{Number: number}
	stream := rng.Stream(rng.Seed(w.settings.Seed, rng.Practice, number))
	if w.continues(ended, last) {
		next = ended.origin
		next.Number, next.Start = number, last.Board
		next.ScoreBefore += int64(last.Score)
		next.MovesBefore += int64(last.Moves)
		w.begin(i, next)
		return
	}
	if ended.edge != 0 && ended.Stretch != 0 {
		w.noteStretch(ended, last)
	}
	drill := w.drills != nil && w.drills.due(&stream)
	// Risky boards come from all over a game. Endgames do not, so a lost game first gets its late starts.
	if !drill || w.drills.endgame != nil && !ended.Drill {
		next.Start, next.Late = w.lateStart(number, ended, last)
	}
	if drill && !next.Late {
		next.Late, next.Drill, next.Harder = true, true, w.harder != nil
		next.Start = w.engine.Spawn(w.drills.pick(&stream), stream.Next())
	} else {
		next.Harder = w.harder != nil && stream.Float() < w.settings.Practice.Share
		if !next.Late && stream.Float() < w.settings.Stretches.Share {
			w.beginStretch(&next, ended, &stream)
		}
	}
	w.begin(i, next)
}

func (w *Worker[B]) begin(i int, from origin[B]) {
	e := &w.episodes[i]
	*e = episode[B]{origin: from, begun: true, moveLimit: w.settings.partMoves(), trajectory: e.trajectory[:0]}
	e.demonstration = w.imitation != nil && w.imitation.imitator.Demonstrates(from.Number)
	if limit := int64(w.settings.MoveLimit); limit > 0 {
		e.moveLimit = int(min(int64(e.moveLimit), limit-from.MovesBefore))
	}
	if from.Drill {
		e.moveLimit = min(e.moveLimit, w.settings.Drills.Moves)
	} else if stretches := &w.settings.Stretches; stretches.Share > 0 && (from.Late || from.Stretch != 0) {
		e.edge = stretches.edge(from.Start.Sum())
	}
	if w.games.SetSpawner(i, w.usual); from.Harder {
		w.games.SetSpawner(i, w.harder)
	}
	if seed := rng.Seed(w.settings.Seed, rng.Training, from.Number); from.Start == *new(B) {
		w.games.Reset(i, seed)
	} else {
		w.games.ResetTo(i, seed, from.Start)
	}
}
