// Package human writes numbers, names and rules for people to read.
package human

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/rl2048/rl2048/env/board"
)

// Printer formats numbers with separators between thousands.
var Printer = message.NewPrinter(language.English)

// Printable keeps a name from breaking a line or steering the terminal.
func Printable(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}

// Rules describes a game, as in "4x4 board, goal 2048".
func Rules(rules board.Rules) string {
	text := fmt.Sprintf("%dx%d board, goal %d", rules.Rows, rules.Columns, rules.Goal)
	if newTiles := NewTiles(rules); newTiles != NewTiles(board.Standard()) {
		text += ", " + newTiles
	}
	return text
}

// NewTiles describes a game's new tiles, as in "chance of a 4 0.1".
func NewTiles(rules board.Rules) string {
	if rules.Spawns != (board.Spawns{}) {
		return "new tiles " + rules.Spawns.String()
	}
	return fmt.Sprintf("chance of a 4 %v", rules.FourChance)
}

// OutOfReach says why no game can make a tile, or returns "" if one might.
func OutOfReach(rules board.Rules, tile int) string {
	if tile <= rules.LargestPossible() {
		return ""
	}
	return fmt.Sprintf("%d cannot be reached on a %dx%d board, whose largest tile is %d", tile, rules.Rows, rules.Columns, rules.LargestPossible())
}
