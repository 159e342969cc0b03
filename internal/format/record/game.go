// Package record keeps games for replay, as JSON lines with one game a line.
// docs/evaluation.md describes the format.
package record

import (
	"fmt"
	"math/bits"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
)

// Version is the version of the format.
const Version = 1

// moveLetters holds each move's letter at its number.
const moveLetters = "urdl"

// Game is a game from its first board to its last.
type Game struct {
	Agent  string
	Number int64
	Rules  board.Rules
	Start  board.Board
	Turns  []Turn
	Score  int
}

// Turn is a move and the boards that followed it.
type Turn struct {
	Move board.Move
	// Afterstate is the board after the slide, and Board the one with the new tile.
	Afterstate, Board board.Board
}

// line is a game as a file holds it. The pointers tell a missing key from a zero.
type line struct {
	Version *int         `json:"version"`
	Agent   *string      `json:"agent"`
	Game    *int64       `json:"game"`
	Rules   *board.Rules `json:"rules"`
	Start   []int        `json:"start"`
	Moves   *string      `json:"moves"`
	Spawns  [][]int      `json:"spawns"`
	Score   *int         `json:"score"`
	Won     *bool        `json:"won"`
}

// Replay returns the game that some moves make of a seed. The caller fills in Agent and Number.
func Replay(rules board.Rules, seed uint64, moves []board.Move) (*Game, error) {
	e, err := env.New(rules)
	if err != nil {
		return nil, err
	}
	game := &Game{Rules: rules, Start: e.Reset(seed).Board, Turns: make([]Turn, len(moves))}
	for i, move := range moves {
		step := e.Step(move)
		if step.Illegal {
			return nil, fmt.Errorf("move %d (%s) is illegal", i+1, move)
		}
		game.Turns[i], game.Score = Turn{move, step.Afterstate, step.Board}, step.Score
	}
	return game, nil
}

// Final returns the last board.
func (g *Game) Final() board.Board {
	if len(g.Turns) == 0 {
		return g.Start
	}
	return g.Turns[len(g.Turns)-1].Board
}

// Won reports whether the game reached its goal.
func (g *Game) Won() bool { return g.Final().Reached(g.Rules.Goal) }

// spawn returns the cell and the value of the new tile.
func (t Turn) spawn() (cell, tile int) {
	cell = bits.TrailingZeros64(uint64(t.Board^t.Afterstate)) / 4
	return cell, 1 << t.Board.Exponent(cell)
}
