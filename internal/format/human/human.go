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
	if rules.FourChance != board.Standard().FourChance {
		text += fmt.Sprintf(", chance of a 4 %v", rules.FourChance)
	}
	return text
}
