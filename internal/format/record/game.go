// Package record keeps games for replay, as JSON lines with one game a line.
// docs/boards.md describes the format.
package record

import (
	"fmt"
	"iter"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Version is the latest version of the format.
const Version = 2

// MaxMoves is the length of the longest game that a recording can hold.
const MaxMoves = 1 << 24

// moveLetters holds each move's letter at its number.
const moveLetters = "urdl"

// Game is a game from its first board to its last. It keeps three bytes a move: [Game.Steps] gives the boards.
type Game struct {
	Agent        string
	Number       int64
	Rules        board.Rules
	Start, Final grid.Grid
	Turns        []Turn
	Score        int64
}

// Turn is a move, and the cell and the exponent of the new tile after it.
type Turn struct {
	Move           board.Move
	Cell, Exponent uint8
}

// TurnOf makes a turn of a legal move, the board after its slide, and that with the new tile.
func TurnOf(move board.Move, afterstate, next grid.Grid) Turn {
	cell := 0
	for next[cell] == afterstate[cell] {
		cell++
	}
	return Turn{move, uint8(cell), next[cell]}
}

// line is a game as a file holds it. The pointers tell a missing key from a zero.
type line struct {
	Version *int         `json:"version"`
	Agent   *string      `json:"agent"`
	Game    *int64       `json:"game"`
	Rules   *storedRules `json:"rules"`
	Start   []int        `json:"start"`
	Moves   *string      `json:"moves"`
	Spawns  *spawnList   `json:"spawns"`
	Score   *int64       `json:"score"`
	Won     *bool        `json:"won"`
}

// Replay returns the game that some moves make of a seed. The caller fills in Agent and Number.
func Replay(rules board.Rules, seed uint64, moves []board.Move) (*Game, error) {
	games, err := env.NewBatchOf[grid.Grid](1, rules)
	if err != nil {
		return nil, err
	}
	if len(moves) > MaxMoves {
		return nil, fmt.Errorf("the game has %d moves, and a recording holds up to %d", len(moves), MaxMoves)
	}
	step := games.Reset(0, seed)
	game := &Game{Rules: rules, Start: step.Board, Turns: make([]Turn, len(moves))}
	for i, move := range moves {
		if step = games.StepOne(0, move); step.Illegal {
			return nil, fmt.Errorf("move %d (%s) is illegal", i+1, move)
		}
		game.Turns[i] = TurnOf(move, step.Afterstate, step.Board)
		game.Score += int64(step.Points)
	}
	game.Final = step.Board
	return game, nil
}

// Steps gives each turn's index, and the position in which its move was made. The position is reused.
func (g *Game) Steps() iter.Seq2[int, *grid.Position] {
	return func(yield func(int, *grid.Position) bool) {
		engine, err := grid.NewEngine(g.Rules)
		if err != nil { // Read and Replay make no such game
			return
		}
		var position grid.Position
		b := g.Start
		for i, turn := range g.Turns {
			engine.Look(b, &position)
			if b = turn.after(&position); !yield(i, &position) {
				return
			}
		}
	}
}

// after returns the board that the turn leaves.
func (t Turn) after(p *grid.Position) grid.Grid {
	return p.After[t.Move].With(int(t.Cell), int(t.Exponent))
}

// Won reports whether the game reached its goal.
func (g *Game) Won() bool { return g.Final.Reached(g.Rules.Goal) }

// Over reports whether the last board has no move. If it has one, the game was cut short.
func (g *Game) Over() bool {
	var last grid.Position
	if engine, err := grid.NewEngine(g.Rules); err == nil {
		engine.Look(g.Final, &last)
	}
	return last.Legal == 0
}

// version returns the lowest version that can hold the game.
func (g *Game) version() int {
	if g.Rules.Wide() || g.Rules.Spawns != (board.Spawns{}) || g.Final.Largest() > board.LargestTile {
		return 2
	}
	return 1
}
