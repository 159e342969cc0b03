// Package boardtext reads boards as people write and paste them.
// docs/boards.md gives the rule. clients/js/src mirrors it, and
// internal/testkit/boardcases holds the two to one verdict.
package boardtext

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxBytes leaves room for the saved state of an 8x8 game, indented.
	maxBytes        = 32 << 10
	largestExponent = 30
	// Boards within 4x4 lie in the top left corner of a grid of that size.
	gridSide = 4
	maxSide  = 8
)

// Format says which board a text must hold, and how its cells are written.
type Format struct {
	// Rows and Columns may both be 0 for [Format.Sized] and a [Finder], which take them from the text.
	Rows, Columns int
	// Exponents has 1 stand for a 2, and 11 for a 2048.
	Exponents bool
	// LargestExponent is 30 if it is left at 0.
	LargestExponent int
}

// table is a board's cells as they are written. A blank cell is "".
type table struct {
	lines [][]string
	// flat tables have one line, which holds all the cells.
	flat bool
	// byColumns makes the lines columns and not rows.
	byColumns bool
	// coded tables come from a position code, and hold exponents.
	coded bool
}

// Read returns a board's exponents by cell number: 16 of them for a board
// within 4x4, and otherwise one for each cell.
func (f Format) Read(text string) ([]uint8, error) {
	t, err := f.tableOf(text)
	if err != nil {
		return nil, err
	}
	// The original game saves tile values.
	f.Exponents = t.coded || f.Exponents && !t.byColumns
	return f.place(t)
}

// ReadCells is [Format.Read] for the words of a board's cells, row by row.
func (f Format) ReadCells(words []string) ([]uint8, error) {
	return f.place(table{lines: [][]string{words}, flat: true})
}

func (f Format) tableOf(text string) (table, error) {
	if len(text) > maxBytes {
		return table{}, fmt.Errorf("the board is longer than the limit of %d bytes", maxBytes)
	}
	if text = body(Clean(text)); holdsObject.MatchString(text) {
		return readJSON(text)
	}
	s := split(text)
	if words := s.words(); len(words) == 1 && f.isCode(strings.TrimPrefix(words[0], "0x")) {
		return readCode(words[0])
	}
	return s.read(f), nil
}

// Count returns the number of cells in a text, whatever its shape.
func Count(text string) int {
	if text = body(Clean(text)); holdsObject.MatchString(text) {
		t, _ := readJSON(text) // what is not JSON has no cells
		return len(slices.Concat(t.lines...))
	}
	s := split(text)
	if words := s.words(); len(words) == 1 && (Format{Rows: gridSide, Columns: gridSide}).isCode(words[0]) {
		return len(words[0])
	}
	readings := s.readings()
	return len(slices.Concat(readings[len(readings)-1]...))
}

func newTable(lines [][]string) table {
	if len(lines) > 1 && slices.ContainsFunc(lines, func(line []string) bool { return len(line) != 1 }) {
		return table{lines: lines}
	}
	return table{lines: [][]string{slices.Concat(lines...)}, flat: true}
}

func (f Format) withinGrid() bool { return f.Rows <= gridSide && f.Columns <= gridSide }

// shape returns the number of lines that a table must have, and their length.
// A smaller board is given either by its own cells or on the whole 4x4 grid.
func (f Format) shape(t table) (lines, length int) {
	wholeGrid := len(t.lines) == gridSide && len(t.lines[0]) == gridSide || t.flat && len(t.lines[0]) == gridSide*gridSide
	switch {
	case f.withinGrid() && wholeGrid:
		return gridSide, gridSide
	case t.byColumns:
		return f.Columns, f.Rows
	}
	return f.Rows, f.Columns
}

func (f Format) checkShape(t table) error {
	lines, length := f.shape(t)
	line, across := "row", "column"
	if t.byColumns {
		line, across = across, line
	}
	if t.flat {
		if count := len(t.lines[0]); count != lines*length {
			return fmt.Errorf("the board has %s, but a %dx%d board has %d", counted(count, "cell"), f.Rows, f.Columns, lines*length)
		}
		return nil
	}
	if len(t.lines) > lines || !slices.ContainsFunc(t.lines, func(cells []string) bool { return len(cells) != len(t.lines[0]) }) && len(t.lines) < lines {
		return fmt.Errorf("the board has %s, but a %dx%d board has %d", counted(len(t.lines), line), f.Rows, f.Columns, lines)
	}
	for i, cells := range t.lines {
		if len(cells) != length {
			return fmt.Errorf("%s %d has %s, but a %dx%d board has %d %ss", line, i+1, counted(len(cells), "cell"), f.Rows, f.Columns, length, across)
		}
	}
	return nil
}

func (f Format) place(t table) ([]uint8, error) {
	words := slices.Concat(t.lines...)
	if err := f.checkShape(t); err != nil {
		// A stray word is the likelier cause.
		if at := slices.IndexFunc(words, isStray); at >= 0 {
			return nil, fmt.Errorf("%.20q is not a tile", words[at])
		}
		return nil, err
	}
	rows, stride := f.Rows, f.Columns
	if f.withinGrid() {
		rows, stride = gridSide, gridSide
	}
	cells := make([]uint8, rows*stride)
	_, length := f.shape(t)
	for i, word := range words {
		row, column := i/length, i%length
		if t.byColumns {
			row, column = column, row
		}
		exponent, err := f.ExponentOf(word)
		if err != nil {
			return nil, fmt.Errorf("row %d, column %d: %w", row+1, column+1, err)
		}
		if exponent != 0 && (row >= f.Rows || column >= f.Columns) {
			return nil, fmt.Errorf("row %d, column %d is outside a %dx%d board", row+1, column+1, f.Rows, f.Columns)
		}
		cells[row*stride+column] = uint8(exponent)
	}
	return cells, nil
}

// ExponentOf reads one cell.
func (f Format) ExponentOf(word string) (int, error) {
	largest := cmp.Or(f.LargestExponent, largestExponent)
	value, ok := parseNumber(word)
	for exponent := 0; ok && exponent <= largest; exponent++ {
		if f.Exponents && value == int64(exponent) || !f.Exponents && value == 1<<exponent&^1 {
			return exponent, nil
		}
	}
	shown := fmt.Sprintf("%.20q", word)
	if ok {
		shown = strconv.FormatInt(value, 10)
	}
	if f.Exponents {
		return 0, fmt.Errorf("%s is not an exponent (from 1 to %d, or 0 for empty)", shown, largest)
	}
	return 0, fmt.Errorf("%s is not a tile (a power of two from 2 to %d, or 0 for empty)", shown, 1<<largest)
}

var (
	emptyWords = []string{"", "0", ".", "-", "·", "–", "—", "null", "None", "nil", "undefined"}
	// Numeric libraries print whole numbers as 2., 2.0 or 2.048e+03.
	number = regexp.MustCompile(`^[+-]?\d+(\.\d*)?([eE]\+?\d+)?$`)
	// A position code has one digit for each cell's exponent: a is 10, and g is 16.
	code = regexp.MustCompile(`^[a-uA-U]*\d[\da-uA-U]*$`)
)

func parseNumber(word string) (whole int64, ok bool) {
	if len(word) == 1 && word[0] >= '0' && word[0] <= '9' {
		return int64(word[0] - '0'), true
	}
	if word = strings.Trim(word, "_"); slices.Contains(emptyWords, word) {
		return 0, true
	}
	if value, err := strconv.ParseInt(word, 10, 53); err == nil {
		return value, true
	}
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || !number.MatchString(word) || value != math.Trunc(value) || math.Abs(value) >= 1<<53 {
		return 0, false
	}
	return int64(value), true
}

// IsCell reports whether a word is a whole number or stands for an empty cell.
func IsCell(word string) bool { return !isStray(word) }

func isStray(word string) bool {
	_, ok := parseNumber(word)
	return !ok
}

func (f Format) isCode(word string) bool {
	return (len(word) == f.Rows*f.Columns || f.withinGrid() && len(word) == gridSide*gridSide) && code.MatchString(word)
}

func readCode(word string) (table, error) {
	if strings.HasPrefix(word, "0x") {
		return table{}, fmt.Errorf("programs differ on which end of %s is the top left cell: leave out 0x, and put that cell first", word)
	}
	exponents := make([]string, len(word))
	for i := range word {
		digit, _ := strconv.ParseInt(word[i:i+1], largestExponent+1, 0) // isCode has checked it
		exponents[i] = strconv.FormatInt(digit, 10)
	}
	return table{lines: [][]string{exponents}, flat: true, coded: true}, nil
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
