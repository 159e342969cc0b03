// Package external lets agents from outside this program play in an evaluation.
package external

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
)

// ErrFailed is the cause of every error for which an outside agent is to blame.
var ErrFailed = errors.New("an outside agent failed")

// NoMove stands for an answer that names none.
const NoMove board.Move = board.Moves

// Chooser sets a move for each position, all of which have a legal one.
type Chooser func(positions []*grid.Position, moves []board.Move) error

// Player returns a player that asks a chooser, one for each worker. A policy cannot return
// an error, so a failure ends the evaluation's context, through fail. So does an illegal move, unless it forfeits the game.
func Player(name string, rules board.Rules, forfeits bool, newChooser func() Chooser, fail context.CancelCauseFunc) eval.Player {
	return eval.Player{Name: name, Rules: rules, Forfeits: forfeits, NewWidePolicy: func() agent.PolicyOf[grid.Grid] {
		return &policy{name: name, rules: rules, forfeits: forfeits, choose: newChooser(), fail: fail}
	}}
}

type policy struct {
	name     string
	rules    board.Rules
	forfeits bool
	choose   Chooser
	fail     context.CancelCauseFunc

	live  []*grid.Position
	moves []board.Move
}

func (p *policy) Rate(positions []grid.Position, _ []uint64, worths []agent.Worths) {
	p.live, p.moves = p.live[:0], p.moves[:0]
	for i := range positions {
		if positions[i].Legal != 0 {
			p.live, p.moves = append(p.live, &positions[i]), append(p.moves, 0)
		}
	}
	if err := p.ask(); err != nil {
		p.fail(fault.Asf(ErrFailed, `the agent "%s" %w`, human.Printable(p.name), err))
		return
	}
	barred, moves := float32(math.Inf(-1)), p.moves
	for i := range positions {
		if worths[i] = (agent.Worths{barred, barred, barred, barred}); positions[i].Legal != 0 {
			if positions[i].Legal.Has(moves[0]) {
				worths[i][moves[0]] = 0
			}
			moves = moves[1:]
		}
	}
}

func (p *policy) ask() error {
	if err := p.choose(p.live, p.moves); err != nil || p.forfeits {
		return err
	}
	for i, position := range p.live {
		if !position.Legal.Has(p.moves[i]) {
			return onBoard(fmt.Errorf("chose %s, an illegal move: it slides no tile", p.moves[i]), p.rules, position.Board)
		}
	}
	return nil
}

// onBoard adds a board to an error, on one line that `move --board` takes.
func onBoard(err error, rules board.Rules, b grid.Grid) error {
	return fmt.Errorf("%w\nThe board: %s", err, line(rules, b, " / "))
}

// line writes a board's tile values with spaces between them, and a separator between the rows.
func line(rules board.Rules, b grid.Grid, separator string) string {
	tiles, rows := b.Tiles(rules), make([]string, rules.Rows)
	for row := range rows {
		words := make([]string, rules.Columns)
		for column := range words {
			words[column] = strconv.Itoa(tiles[row*rules.Stride()+column])
		}
		rows[row] = strings.Join(words, " ")
	}
	return strings.Join(rows, separator)
}
