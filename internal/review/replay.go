package review

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/record"
)

// maxReplayMoves keeps an analysis within a gigabyte or so.
const maxReplayMoves = 2_000_000

// Replay is a game that was played, from any board and not always to its end.
type Replay struct {
	// Player names who played it, and Number is its number in their recording.
	Player string
	Number int64
	Rules  board.Rules
	Start  grid.Grid
	Turns  []Turn
	// Inferred tells that the moves were worked out from the boards, so that at times another fits too.
	Inferred bool
}

// Turn is a move, and the cell and the exponent of the new tile that followed it.
type Turn = record.Turn

func errNotEmpty(row, column int) error {
	return fmt.Errorf("row %d, column %d is not an empty cell of the board", row+1, column+1)
}

// Boards plays the game. It returns the board before each turn, and then the last one.
func (r *Replay) Boards() ([]grid.Grid, error) {
	if len(r.Turns) > maxReplayMoves {
		return nil, fault.Inputf("it has %d moves, and the limit for an analysis is %d", len(r.Turns), maxReplayMoves)
	}
	engine, err := grid.NewEngine(r.Rules)
	if err != nil {
		return nil, fault.Input(err)
	}
	for cell, exponent := range r.Start {
		if exponent > board.MaxExponent || exponent != 0 && !r.Rules.Contains(cell) {
			return nil, fault.Inputf("cell %d of a %dx%d board cannot hold exponent %d", cell, r.Rules.Rows, r.Rules.Columns, exponent)
		}
	}
	boards := make([]grid.Grid, len(r.Turns)+1)
	boards[0] = r.Start
	var position grid.Position
	for i, turn := range r.Turns {
		engine.Look(boards[i], &position)
		if boards[i+1], err = play(turn, &position, r.Rules); err != nil {
			return nil, fault.Inputf("move %d: %w", i+1, err)
		}
	}
	return boards, nil
}

func play(t Turn, p *grid.Position, rules board.Rules) (next grid.Grid, err error) {
	if err := checkLegal(p, t.Move); err != nil {
		return next, err
	}
	switch cell := int(t.Cell); {
	case !rules.Contains(cell) || p.After[t.Move][cell] != 0:
		return next, errNotEmpty(cell/rules.Stride(), cell%rules.Stride())
	case t.Exponent == 0 || t.Exponent > board.MaxExponent:
		return next, fmt.Errorf("%d is not the exponent of a tile", t.Exponent)
	}
	return p.After[t.Move].With(int(t.Cell), int(t.Exponent)), nil
}
