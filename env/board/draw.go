package board

import (
	"fmt"
	"strconv"
	"strings"
)

// Draw draws either kind of board one row a line, with a dot for an empty cell.
func Draw[B Either[B]](rules Rules, b B) string {
	width := len(strconv.Itoa(b.Largest()))
	lines := make([]string, rules.Rows)
	for row := range lines {
		words := make([]string, rules.Columns)
		for column := range words {
			word := "."
			if exponent := b.Exponent(row*rules.Stride() + column); exponent != 0 {
				word = strconv.Itoa(tileOf(exponent))
			}
			words[column] = fmt.Sprintf("%*s", width, word)
		}
		lines[row] = strings.Join(words, " ")
	}
	return strings.Join(lines, "\n")
}
