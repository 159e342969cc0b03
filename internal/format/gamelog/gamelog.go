// Package gamelog reads games as other programs log them: one board after another, or a table of transitions.
// The moves and the new tiles follow from the boards. docs/boards.md gives the rule, and clients/js/src mirrors it.
package gamelog

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

const maxBytes = 64 << 20

// LineError is an error at a line of a log.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// entry is a board of a log.
type entry struct {
	line  int
	board grid.Grid
	// opensRow marks the first board of a transition, which need not follow from the row before.
	opensRow bool
}

// Read returns the games of a log. rulesFor gives the rules for the size of board that the log proves to have.
func Read(r io.Reader, rulesFor func(rows, columns int) board.Rules) ([]*record.Game, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("it is not a recorded game, and is larger than the limit of %d MiB for a log of boards", maxBytes>>20)
	}
	lines := strings.Split(unlisted(boardtext.Clean(textfile.String(data))), "\n")
	layout, found := findLayout(lines, rulesFor)
	if !found {
		return nil, notALog(lines)
	}
	games := follower{engine: layout.engine}
	for e, err := range layout.entries(lines) {
		if err != nil {
			return nil, &LineError{e.line, err}
		}
		if err := games.add(e); err != nil {
			return nil, err
		}
	}
	return games.end()
}

// notALog also says what is wrong with the first board, in case the text is meant as a sequence.
func notALog(lines []string) error {
	const notAny = "it is not a recorded game, a 2048verse replay, a sequence of boards or a table of transitions"
	standard := layout{format: boardtext.Format{Rows: board.Side, Columns: board.Side}}
	for e, err := range standard.entries(lines[:min(len(lines), sampleLines)]) {
		if err != nil {
			return fmt.Errorf("%s (as a board, line %d: %w)", notAny, e.line, err)
		}
	}
	return errors.New(notAny)
}

// unlisted drops the brackets around a whole log that is one list, and starts a line for each of its items.
func unlisted(text string) string {
	if trimmed := strings.TrimSpace(text); !strings.HasPrefix(trimmed, "[") || isOneBoard(trimmed) {
		return text
	}
	items, depth := []byte(text), 0
	for i, c := range items {
		switch {
		case strings.IndexByte("[({", c) >= 0:
			if depth++; depth == 1 {
				items[i] = ' '
			}
		case strings.IndexByte("])}", c) >= 0:
			if depth--; depth == 0 && strings.TrimSpace(text[i+1:]) != "" {
				return text
			} else if depth == 0 {
				items[i] = ' '
			}
		case c == ',' && depth == 1:
			if items[i] = '\n'; strings.HasPrefix(text[i+1:], "\n") {
				items[i] = ' '
			}
		}
	}
	return string(items)
}

func isOneBoard(text string) bool {
	return boardtext.Count(text) <= board.MaxCells && slices.ContainsFunc([]bool{false, true}, func(exponents bool) bool {
		_, err := boardtext.Format{Exponents: exponents}.Sized(text).Read(text)
		return err == nil
	})
}
