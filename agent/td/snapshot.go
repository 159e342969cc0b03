package td

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
)

// SavedGame is a game in progress, as a checkpoint holds it.
type SavedGame struct {
	Number uint64      `json:"number"`
	Start  board.Board `json:"start"`
	Moves  []byte      `json:"moves"`
	Tail   float32     `json:"tail"`
}

// Snapshot returns the games in progress of a worker that is not running.
func (w *Worker) Snapshot() []SavedGame {
	var saved []SavedGame
	for _, g := range w.games {
		if !g.begun {
			break
		}
		moves := make([]byte, len(g.trace))
		for i, t := range g.trace {
			moves[i] = byte(t.move)
		}
		saved = append(saved, SavedGame{Number: g.number, Start: g.start, Moves: moves, Tail: g.tail})
	}
	return saved
}

// Restore replays saved games in a new worker, as many as it has room for.
func (w *Worker) Restore(saved []SavedGame) error {
	for i, s := range saved[:min(len(saved), len(w.games))] {
		w.begin(i, s.Number, s.Start)
		w.games[i].tail = s.Tail
		for at, move := range s.Moves {
			if w.batch.Steps()[i].Done() { // the step limit has been lowered
				break
			}
			step := w.batch.StepOne(i, board.Move(move))
			if step.Illegal {
				return fmt.Errorf("saved game %d does not replay: move %d is illegal", s.Number, at+1)
			}
			w.games[i].record(step, board.Move(move))
		}
	}
	return nil
}
