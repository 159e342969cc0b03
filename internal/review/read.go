package review

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/gamelog"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/format/verse"
	"github.com/rl2048/rl2048/internal/player"
)

// headBytes is how much of a file tells its kind.
const headBytes = 4096

// Reader reads the games of a recording, a 2048verse replay or another program's log, and checks each move.
// A file that states no rules has the standard new tiles, and the goal that suits its board. Errors give the name and the place.
type Reader struct {
	// Rules go before those of the file. They must leave the size of the board alone.
	Rules player.RuleChanges
}

// ReadAll returns the games of a file.
func (rd Reader) ReadAll(name string, r io.Reader) (replays []*Replay, err error) {
	err = rd.Each(name, r, func(replay *Replay) error {
		replays = append(replays, replay)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return replays, nil
}

// Each calls each for every game of a file. It holds only one game of a recording at a time.
func (rd Reader) Each(name string, r io.Reader, each func(*Replay) error) error {
	// The largest goal suits any new tiles, so that only the changes can be at fault.
	if _, err := rd.Rules.Over(board.Rules{Rows: board.Side, Columns: board.Side, Goal: board.MaxTile}); err != nil {
		return err
	}
	buffered, count := bufio.NewReaderSize(r, headBytes), 0
	head, _ := buffered.Peek(headBytes) // an error comes again when reading
	give := func(game *record.Game, inferred bool) error {
		count++
		rules, err := rd.Rules.Over(game.Rules)
		if err != nil {
			return err
		}
		return each(&Replay{game.Agent, game.Number, rules, game.Start, game.Turns, inferred})
	}
	var games []*record.Game
	var err error
	text := textfile.String(head)
	switch {
	case verse.Is(text):
		games, err = rd.readVerse(buffered)
	case record.Is(text):
		if err := record.Read(name, buffered, func(game *record.Game) error { return give(game, false) }); err != nil || count > 0 {
			return err
		}
		return fault.Inputf("%s holds no games", name)
	default:
		games, err = gamelog.Read(buffered, rd.rulesFor)
	}
	if errors.As(err, new(*gamelog.LineError)) {
		return fault.Inputf("%s, %w", name, err)
	} else if err != nil {
		return fault.Inputf("%s: %w", name, err)
	}
	for _, game := range games {
		if err := give(game, !verse.Is(text)); err != nil {
			return err
		}
	}
	return nil
}

// rulesFor returns the rules of a file that gives only the size of its board.
func (rd Reader) rulesFor(rows, columns int) board.Rules {
	rules, _ := rd.Rules.Over(board.Standard()) // Each has checked them
	rules.Rows, rules.Columns = rows, columns
	rules.Goal = rules.SuitableGoal()
	return rules
}

func (rd Reader) readVerse(r io.Reader) ([]*record.Game, error) {
	size, events, err := verse.Read(r)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Rules: rd.rulesFor(size.Rows, size.Columns)}
	for i, event := range events {
		place := fmt.Sprint("move ", i+1-verse.StartingTiles)
		if i < verse.StartingTiles {
			place = fmt.Sprint("starting tile ", i+1)
		}
		cell, exponent := event.Row*size.Stride()+event.Column, bits.TrailingZeros(uint(event.Tile))
		switch {
		case event.Tile > 4:
			return nil, fmt.Errorf("%s: the new tile is neither a 2 nor a 4", place)
		case event.Row >= size.Rows || event.Column >= size.Columns || i < verse.StartingTiles && replay.Start[cell] != 0:
			return nil, fmt.Errorf("%s: %w", place, errNotEmpty(event.Row, event.Column))
		case i < verse.StartingTiles:
			replay.Start = replay.Start.With(cell, exponent)
		default:
			replay.Turns = append(replay.Turns, Turn{Move: event.Move, Cell: uint8(cell), Exponent: uint8(exponent)})
		}
	}
	_, err = replay.Boards()
	return []*record.Game{{Agent: "human", Rules: replay.Rules, Start: replay.Start, Turns: replay.Turns}}, err
}
