package gamelog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/record"
)

// Fits returns each move and new tile that lead from a position to a board. The tile is the same in all.
func Fits(p *grid.Position, next grid.Grid) (turns []record.Turn) {
	for move := range board.Move(board.Moves) {
		if cell, ok := oneMore(&p.After[move], &next); ok && p.Legal.Has(move) {
			turns = append(turns, record.Turn{Move: move, Cell: uint8(cell), Exponent: next[cell]})
		}
	}
	return turns
}

// oneMore returns the cell of the one tile that a board has over another, if that is all that differs.
func oneMore(before, after *grid.Grid) (cell int, ok bool) {
	for i := range before {
		if before[i] != after[i] {
			if ok || before[i] != 0 {
				return 0, false
			}
			cell, ok = i, true
		}
	}
	return cell, ok
}

func isNewTile(rules board.Rules, tile int) bool {
	return slices.ContainsFunc(rules.NewTiles(), func(t board.NewTile) bool { return 1<<t.Exponent == tile })
}

// follower makes games of a log's boards.
type follower struct {
	engine *grid.Engine
	games  []*record.Game
	// last is the latest board of the game that goes on, or is empty.
	last entry
	// slid is a board that was logged after the slide and awaits its new tile. logsSlides tells that one got it.
	slid       *entry
	logsSlides bool
}

func (f *follower) add(e entry) error {
	if f.slid != nil && e.board == f.slid.board {
		return nil
	}
	if f.slid != nil {
		if cell, ok := oneMore(&f.slid.board, &e.board); ok && isNewTile(f.engine.Rules(), 1<<e.board[cell]) {
			f.logsSlides, e.opensRow = true, false
		} else if !f.logsSlides || !e.opensRow && !f.beginsGame(e.board) {
			return f.unexplained(*f.slid)
		}
		f.slid = nil
	}
	if e.board == f.last.board { // an illegal move, or a board that is logged twice
		f.last = e
		return nil
	}
	var p grid.Position
	f.engine.Look(f.last.board, &p)
	switch turns := Fits(&p, e.board); {
	case e.opensRow || f.beginsGame(e.board):
		f.games = append(f.games, &record.Game{Rules: f.engine.Rules(), Start: e.board, Final: e.board})
	case len(turns) > 0 && isNewTile(f.engine.Rules(), 1<<turns[0].Exponent):
		game := f.games[len(f.games)-1]
		game.Turns, game.Final, game.Score = append(game.Turns, turns[0]), e.board, game.Score+int64(p.Points[turns[0].Move])
	case slices.Contains(p.After[:], e.board):
		f.slid = &e
		return nil
	default:
		return f.unexplained(e)
	}
	f.last = e
	return nil
}

// beginsGame reports whether a board is the first of the log, or a game's starting tiles where the last game had more.
func (f *follower) beginsGame(b grid.Grid) bool {
	const startingTiles = 2
	rules := f.engine.Rules()
	tiles := func(b grid.Grid) int { return rules.Rows*rules.Columns - f.engine.CountEmpty(b) }
	if _, dealt := oneMore(&f.last.board, &b); tiles(f.last.board) == 0 || tiles(f.last.board) == 1 && dealt {
		return true
	}
	return tiles(b) <= startingTiles && b.Sum() < f.last.board.Sum() &&
		!slices.ContainsFunc(b[:], func(exponent uint8) bool { return exponent != 0 && !isNewTile(rules, 1<<exponent) })
}

func (f *follower) unexplained(e entry) error {
	return &LineError{e.line, fmt.Errorf("no move and new tile lead from the board of line %d to the next one: %s\n%s",
		f.last.line, brokenRule(f.engine, f.last.board, e.board), sideBySide(f.engine.Rules(), f.last.board, e.board))}
}

func (f *follower) end() ([]*record.Game, error) {
	if f.slid != nil && !f.logsSlides {
		return nil, f.unexplained(*f.slid)
	}
	games := slices.DeleteFunc(f.games, func(game *record.Game) bool { return len(game.Turns) == 0 })
	if len(games) == 0 {
		return nil, errors.New("it holds a board but no move: a game needs at least two different boards")
	}
	for i, game := range games {
		game.Number = int64(i)
	}
	return games, nil
}
