// Package verse decodes the replays of the site 2048verse. docs/boards.md describes the format.
package verse

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

const (
	// StartingTiles is how many events come before the first move.
	StartingTiles = 2

	maxBytes       = 8 << 20
	digitsPerEvent = 3
)

var (
	header = regexp.MustCompile(`^\s*(?:(\d{1,2})x(\d{1,2})-[^_\s]{0,20}|replay)_`)
	// heading is that of a table's column, and no replay.
	heading = regexp.MustCompile(`^\s*replay_[a-z]+[,;\t]`)
	digits  = []rune("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" +
		"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾")
	// oldDigits are those of the older format, which has one for each event of a 4x4 game.
	oldDigits = []rune(" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~" +
		"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá")
	// oldSpacing leaves the spaces within a line, which are digits. A finished game never ends in one.
	oldSpacing = regexp.MustCompile(`[\s\x1a]+$|[\r\n]\s*[\r\n]|[\r\n]`)
	moves      = [...]board.Move{board.Up, board.Down, board.Left, board.Right}
)

// Event is a move and the new tile that followed it. Rows and columns count from 0.
type Event struct {
	Move              board.Move
	Row, Column, Tile int
}

// Is reports whether a file starts as a replay does.
func Is(head string) bool { return header.MatchString(head) && !heading.MatchString(head) }

// Read returns a replay's rules and its events, of which the first are the starting tiles.
// It does not play them: a move may be illegal, and a tile may be one that never appears.
func Read(r io.Reader) (board.Rules, []Event, error) {
	rules := board.Standard()
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return rules, nil, err
	}
	if len(data) > maxBytes {
		return rules, nil, fmt.Errorf("it is larger than the limit of %d MiB for a 2048verse replay", maxBytes>>20)
	}
	text := textOf(data)
	found := header.FindStringSubmatch(text)
	if found == nil {
		return rules, nil, errors.New(`it is not a 2048verse replay, which starts with a header such as "4x4-1_"`)
	}
	if found[1] == "" {
		events, err := decodeOld([]rune(oldSpacing.ReplaceAllString(text[len(found[0]):], "")))
		return rules, events, err
	}
	rules.Rows, _ = strconv.Atoi(found[1]) // the pattern allows only digits
	rules.Columns, _ = strconv.Atoi(found[2])
	if err := rules.Validate(); err != nil {
		return rules, nil, err
	}
	events, err := decode([]rune(strings.Join(strings.Fields(text[len(found[0]):]), "")))
	return rules, events, err
}

// textOf reads text copied from a page, or else the site's own file, which has one byte for each digit.
func textOf(data []byte) string {
	if text := textfile.String(data); !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	text, _ := charmap.Windows1252.NewDecoder().Bytes(data) // every byte decodes
	return string(text)
}

func decodeOld(text []rune) (events []Event, _ error) {
	for i, character := range text {
		digit := slices.Index(oldDigits, character)
		if digit < 0 {
			return nil, errNoDigit(i, character)
		}
		events = append(events, Event{Move: board.Move(digit >> 5), Tile: 2 << (digit >> 4 & 1), Column: digit >> 2 & 3, Row: digit & 3})
	}
	if len(events) < StartingTiles {
		return nil, errors.New("it is cut short: it lacks the starting tiles")
	}
	return events, nil
}

func errNoDigit(index int, character rune) error {
	return fmt.Errorf("character %d after the header, %q, is not a digit of a replay", index+1, string(character))
}

func decode(text []rune) (events []Event, _ error) {
	bits := 0
	for i, character := range text {
		digit := slices.Index(digits, character)
		if digit < 0 {
			return nil, errNoDigit(i, character)
		}
		if bits = bits*len(digits) + digit; i%digitsPerEvent == digitsPerEvent-1 {
			events = append(events, Event{Move: moves[bits&3], Tile: 2 << (bits >> 2 & 3), Column: bits >> 4 & 7, Row: bits >> 7 & 7})
			bits = 0
		}
	}
	if len(text)%digitsPerEvent != 0 || len(events) < StartingTiles {
		return nil, fmt.Errorf("it is cut short: it has %d digits, and needs three for each tile", len(text))
	}
	return events, nil
}
