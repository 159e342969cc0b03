package review

import (
	"bufio"
	"fmt"
	"io"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/format/verse"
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
}

// Turn is a move, and the cell and the exponent of the new tile that followed it.
type Turn struct {
	Move           board.Move
	Cell, Exponent uint8
}

// TurnOf makes a turn of what a step of an environment tells: the board after the slide, and that with the new tile.
func TurnOf[B board.Either[B]](move board.Move, afterstate, next B) Turn {
	for cell := 0; afterstate != next; cell++ {
		if next.Exponent(cell) != afterstate.Exponent(cell) {
			return Turn{move, uint8(cell), uint8(next.Exponent(cell))}
		}
	}
	return Turn{Move: move}
}

// ReadReplays reads the games of a recording, or the one of a 2048verse replay, and
// checks each move. Errors give the name and the place.
func ReadReplays(name string, r io.Reader) (replays []*Replay, err error) {
	buffered := bufio.NewReader(r)
	if head, _ := buffered.Peek(verse.HeadBytes); verse.Is(head) { // an error comes again when reading
		replay, err := readVerse(buffered)
		if err != nil {
			return nil, fault.Inputf("%s: %w", name, err)
		}
		return []*Replay{replay}, nil
	}
	err = record.Read(name, buffered, func(game *record.Game) error {
		replays = append(replays, replayOf(game))
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(replays) == 0:
		return nil, fault.Inputf("%s holds no games", name)
	}
	return replays, nil
}

func replayOf(game *record.Game) *Replay {
	replay := &Replay{Player: game.Agent, Number: game.Number, Rules: game.Rules, Start: game.Start, Turns: make([]Turn, len(game.Turns))}
	for i, turn := range game.Turns {
		replay.Turns[i] = Turn(turn)
	}
	return replay
}

func readVerse(r io.Reader) (*Replay, error) {
	rules, events, err := verse.Read(r)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Player: "human", Rules: rules}
	for i, event := range events {
		place := fmt.Sprint("move ", i+1-verse.StartingTiles)
		if i < verse.StartingTiles {
			place = fmt.Sprint("starting tile ", i+1)
		}
		cell, exponent := event.Row*rules.Stride()+event.Column, bits.TrailingZeros(uint(event.Tile))
		switch {
		case event.Tile > 4:
			return nil, fmt.Errorf("%s: the new tile is neither a 2 nor a 4", place)
		case event.Row >= rules.Rows || event.Column >= rules.Columns || i < verse.StartingTiles && replay.Start[cell] != 0:
			return nil, fmt.Errorf("%s: %w", place, errNotEmpty(event.Row, event.Column))
		case i < verse.StartingTiles:
			replay.Start = replay.Start.With(cell, exponent)
		default:
			replay.Turns = append(replay.Turns, Turn{event.Move, uint8(cell), uint8(exponent)})
		}
	}
	_, err = replay.Boards()
	return replay, err
}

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
		if boards[i+1], err = turn.play(&position, r.Rules); err != nil {
			return nil, fault.Inputf("move %d: %w", i+1, err)
		}
	}
	return boards, nil
}

func (t Turn) play(p *grid.Position, rules board.Rules) (next grid.Grid, err error) {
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
