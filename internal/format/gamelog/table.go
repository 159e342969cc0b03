package gamelog

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/boardtext"
)

// maxColumns leaves room for two 8x8 boards, and as much again.
const maxColumns = 256

var (
	numeric = regexp.MustCompile(`^[+-]?\d[\d.eE+-]*$`)
	code    = regexp.MustCompile(`^[\da-f]{16}$`)
)

// row is a line of a table, or several while a bracket is open.
type row struct {
	line   int
	fields []string
}

// rowsOf gives the rows that hold data, and not titles or headings.
func rowsOf(lines []string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for first, end := 0, 0; first < len(lines); first = end {
			for open := 0; end < len(lines) && (end == first || open > 0); end++ {
				open += boardtext.Depth(lines[end])
			}
			if fields := fieldsOf(strings.Join(lines[first:end], " ")); holdsData(fields) && !yield(row{first + 1, fields}) {
				return
			}
		}
	}
}

func holdsData(fields []string) bool {
	cells, numbers := 0, 0
	for _, field := range fields {
		if boardtext.IsCell(field) {
			if cells++; field != "" {
				numbers++
			}
		}
	}
	// pandas heads columns that have no names with their numbers.
	counts := strings.Contains(","+strings.Join(fields[:min(len(fields), 10)], ",")+",", ",0,1,2,3,4,5,6,7,8,")
	return cells >= 4 && numbers >= 2 && !counts
}

// fieldsOf returns the fields of a row, with one for each cell of a board that is written in a single field.
func fieldsOf(text string) (fields []string) {
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t,;|/:=\"'[](){}", c) })
	}
	marks := []string{"\t", ";", ",", "|"}
	mark := slices.IndexFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
	if mark < 0 || strings.ContainsAny(text, "[({") {
		// Keys and a program's words stand between the numbers.
		fields = slices.DeleteFunc(wordsOf(text), func(word string) bool {
			return !boardtext.IsCell(word) && !numeric.MatchString(word) && !code.MatchString(word)
		})
	} else {
		for field := range strings.SplitSeq(text, marks[mark]) {
			if words := wordsOf(field); len(words) >= 4 && !slices.ContainsFunc(words, func(word string) bool { return !boardtext.IsCell(word) }) {
				fields = append(fields, words...)
			} else {
				fields = append(fields, strings.Replace(strings.Trim(field, " \"'\x1a\u00a0"), ",", ".", 1))
			}
		}
	}
	return withCodesRead(fields)
}

// withCodesRead puts the tiles of each position code in its place.
func withCodesRead(fields []string) (read []string) {
	for _, field := range fields {
		if len(field) != 16 || !code.MatchString(field) {
			read = append(read, field)
			continue
		}
		for _, digit := range field {
			read = append(read, strconv.Itoa(1<<strings.IndexRune("0123456789abcdef", digit)&^1))
		}
	}
	return read
}

// sampleRows returns the exponent of each field of a table's first rows, and -1 for one that is no cell.
func sampleRows(lines []string, exponents bool) (rows [][]int8) {
	for r := range rowsOf(lines) {
		if len(rows) == sampleBoards || len(r.fields) > maxColumns {
			break
		}
		cells := make([]int8, len(r.fields))
		for i, field := range r.fields {
			exponent, err := boardtext.Format{Exponents: exponents}.ExponentOf(field)
			if cells[i] = int8(exponent); err != nil {
				cells[i] = -1
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

// boardAt reads the board that begins in a column.
func (l layout) boardAt(r row, column int) (grid.Grid, error) {
	end := column + l.format.Rows*l.format.Columns
	if end > len(r.fields) {
		return grid.Grid{}, fmt.Errorf("it has %d fields, and the board of the other rows ends in field %d", len(r.fields), end)
	}
	cells, err := l.format.ReadCells(r.fields[column:end])
	return gridOf(cells), err
}

func (l layout) tableEntries(lines []string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for r := range rowsOf(lines) {
			for i, column := range l.columns {
				b, err := l.boardAt(r, column)
				if !yield(entry{r.line, b, i == 0 && len(l.columns) > 1}, err) {
					return
				}
			}
		}
	}
}

// tableMerits gives the columns in which a table may hold its boards and next boards, and then its boards alone.
func (l layout) tableMerits(rows [][]int8) iter.Seq2[[]int, merit] {
	return func(yield func([]int, merit) bool) {
		if len(rows) == 0 {
			return
		}
		cells, stride := l.format.Rows*l.format.Columns, l.engine.Rules().Stride()
		// boards holds, for each column, the boards that begin there, down to the first row that has none.
		boards := make([][]grid.Grid, max(0, len(rows[0])-cells+1))
		for column := range boards {
			for _, r := range rows {
				if column+cells > len(r) || slices.Contains(r[column:column+cells], -1) {
					break
				}
				var b grid.Grid
				for i, exponent := range r[column : column+cells] {
					b[i/l.format.Columns*stride+i%l.format.Columns] = uint8(exponent)
				}
				boards[column] = append(boards[column], b)
			}
		}
		paired := false
		offer := func(boards, nexts []grid.Grid, columns ...int) bool {
			m := l.meritOf(boards[:min(len(boards), len(nexts))], nexts)
			paired = paired || len(columns) == 2 && m.convinces()
			// Among many numbers, a few will look like a step by chance.
			likely := m.convinces() || 2*m.adding > m.steps && 2*cells*len(columns) >= len(rows[0])
			return !likely || yield(columns, m)
		}
		for column := range boards {
			for next := range boards {
				if max(column-next, next-column) >= cells && !offer(boards[column], boards[next], column, next) {
					return
				}
			}
		}
		for column, own := range boards {
			if !paired && len(own) > 1 && !offer(own, own[1:], column) {
				return
			}
		}
	}
}
