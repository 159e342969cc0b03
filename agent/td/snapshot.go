package td

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rl2048/rl2048/env/board"
)

// Snapshot is what a worker needs to go on where it stopped. Any part may be left out.
type Snapshot struct {
	// Episodes holds the episodes in progress, Drills the pool of boards for drills, and Stages the pools of stretches or of starts that cycle.
	Episodes, Drills, Stages json.RawMessage
}

type savedEpisode[B board.Either[B]] struct {
	origin[B]
	Moves     []byte  `json:"moves"`
	LastValue float32 `json:"tail"`
	// Played holds the value of each move's afterstate, if updates are sampled.
	Played []float32 `json:"played,omitempty"`
}

type savedStages[B board.Either[B]] struct {
	Entries []savedStage[B] `json:"entries"`
	Next    int             `json:"next"`
	// StretchSize is 0 for the stages of a cycle.
	StretchSize int `json:"stretch_size,omitzero"`
}

type savedStage[B board.Either[B]] struct {
	Number int `json:"stage"`
	// Latest is the last of its entries, and empty if it has none.
	Earlier []B `json:"earlier,omitempty"`
	Latest  B   `json:"afterstate"`
	record
}

func (s *stages[B]) saved() savedStages[B] {
	saved := savedStages[B]{Next: s.next}
	for _, stage := range s.all {
		one := savedStage[B]{Number: stage.number, record: stage.record}
		if entries := stage.entries.inOrder(); len(entries) > 0 {
			one.Earlier, one.Latest = entries[:len(entries)-1], entries[len(entries)-1]
		}
		saved.Entries = append(saved.Entries, one)
	}
	return saved
}

func (s *stages[B]) restore(saved savedStages[B], most int) {
	s.next = saved.Next
	for _, one := range saved.Entries {
		stage := s.numbered(one.Number)
		stage.record = one.record
		for _, entry := range append(one.Earlier, one.Latest) {
			if entry != *new(B) {
				stage.entries.add(entry, most)
			}
		}
	}
}

// Snapshot returns the state of a worker that is not running.
func (w *Worker[B]) Snapshot() (s Snapshot, err error) {
	var saved []savedEpisode[B]
	for _, e := range w.episodes {
		if !e.begun {
			break
		}
		one := savedEpisode[B]{origin: e.origin, Moves: make([]byte, len(e.trajectory)), LastValue: e.lastValue}
		for i, t := range e.trajectory {
			if one.Moves[i] = byte(t.move); w.settings.Sample {
				one.Played = append(one.Played, t.played)
			}
		}
		saved = append(saved, one)
	}
	if s.Episodes, err = json.Marshal(saved); err != nil {
		return s, ErrDiverged // only a value that is not a number has no JSON
	}
	if len(w.stages.all) > 0 {
		saved := w.stages.saved()
		saved.StretchSize = w.stretchSize()
		if s.Stages, err = json.Marshal(saved); err != nil {
			return s, err
		}
	}
	if p := w.drills; p != nil {
		s.Drills, err = json.Marshal(p.inOrder())
	}
	return s, err
}

// Restore gives a new worker a saved state, as much of it as it has room for.
func (w *Worker[B]) Restore(s Snapshot) error {
	var episodes []savedEpisode[B]
	var boards []B
	var stages savedStages[B]
	if err := errors.Join(decode(s.Episodes, &episodes), decode(s.Drills, &boards), decode(s.Stages, &stages)); err != nil {
		return fmt.Errorf("the saved games are damaged: %w", err)
	}
	for i := 0; i < len(boards) && w.drills != nil; i++ {
		w.drills.add(boards[i], w.drills.Pool)
	}
	switch size := w.stretchSize(); {
	case size != stages.StretchSize: // the game is now divided otherwise
	case size != 0:
		w.stages.restore(stages, stretchPool)
	case w.settings.Starts.Cycle != 0:
		w.stages.restore(stages, 1)
	}
	for i := range min(len(episodes), len(w.episodes)) {
		if err := w.replay(i, &episodes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (w *Worker[B]) stretchSize() int {
	if w.settings.Stretches.Share == 0 {
		return 0
	}
	return w.settings.Stretches.Size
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
	e := &w.episodes[i]
	e.lastValue = saved.LastValue
	if saved.Harder && w.harder == nil || w.settings.Sample && len(saved.Played) != len(saved.Moves) { // the settings have changed, so it begins again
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
		if w.play(i, board.Move(move)); w.settings.Sample {
			e.trajectory[at].played = saved.Played[at]
		}
	}
	return nil
}
