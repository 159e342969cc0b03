package td

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// Snapshot is what a worker needs to go on where it stopped. Any part may be left out.
type Snapshot struct {
	// Episodes holds the episodes in progress, Drills the pool of boards for drills, and Stages the starts that cycle.
	Episodes, Drills, Stages json.RawMessage
}

type savedEpisode[B board.Either[B]] struct {
	origin[B]
	Moves     []byte  `json:"moves"`
	LastValue float32 `json:"tail"`
}

// Snapshot returns the state of a worker that is not running.
func (w *Worker[B]) Snapshot() (s Snapshot, err error) {
	var saved []savedEpisode[B]
	for _, e := range w.episodes {
		if !e.begun {
			break
		}
		moves := make([]byte, len(e.trajectory))
		for i, t := range e.trajectory {
			moves[i] = byte(t.move)
		}
		saved = append(saved, savedEpisode[B]{e.origin, moves, e.lastValue})
	}
	if s.Episodes, err = json.Marshal(saved); err != nil {
		return s, ErrDiverged // only a value that is not a number has no JSON
	}
	if len(w.carousel.Entries) > 0 && w.settings.Starts.Cycle != 0 {
		if s.Stages, err = json.Marshal(w.carousel); err != nil {
			return s, err
		}
	}
	if p := w.drills; p != nil {
		s.Drills, err = json.Marshal(slices.Concat(p.boards[p.oldest:], p.boards[:p.oldest]))
	}
	return s, err
}

// Restore gives a new worker a saved state, as much of it as it has room for.
func (w *Worker[B]) Restore(s Snapshot) error {
	var episodes []savedEpisode[B]
	var boards []B
	if err := errors.Join(decode(s.Episodes, &episodes), decode(s.Drills, &boards), decode(s.Stages, &w.carousel)); err != nil {
		return fmt.Errorf("the saved games are damaged: %w", err)
	}
	for i := 0; i < len(boards) && w.drills != nil; i++ {
		w.drills.add(boards[i])
	}
	for i := range min(len(episodes), len(w.episodes)) {
		if err := w.replay(i, &episodes[i]); err != nil {
			return err
		}
	}
	return nil
}

func decode[T any](text json.RawMessage, into *T) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, into)
}

func (w *Worker[B]) replay(i int, saved *savedEpisode[B]) error {
	saved.Late = saved.Late || saved.Start != *new(B) && saved.MovesBefore == 0 // format 1 has only the start
	w.begin(i, saved.origin)
	w.episodes[i].lastValue = saved.LastValue
	if saved.Harder && w.harder == nil { // the settings have changed, so the moves would not fit
		return nil
	}
	for at, move := range saved.Moves {
		if w.games.Steps()[i].Done() { // the move limit has been lowered
			break
		}
		if !w.games.Positions()[i].Legal.Has(board.Move(move)) {
			if saved.Harder { // so have the spawns
				break
			}
			return fmt.Errorf("saved game %d does not replay: move %d is illegal", saved.Number, at+1)
		}
		w.play(i, board.Move(move))
	}
	return nil
}
