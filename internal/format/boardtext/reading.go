package boardtext

import (
	"slices"
	"strings"
)

// read returns the reading of a sheet that fits the board, or else the nearest.
func (s sheet) read(f Format) (nearest table) {
	most := -1
	for _, lines := range s.withoutSpacing(f.Rows).readings() {
		t := newTable(lines)
		if f.checkShape(t) == nil {
			return t
		}
		if count := f.countFitting(lines); count > most {
			nearest, most = t, count
		}
	}
	return nearest
}

func (f Format) countFitting(lines [][]string) (count int) {
	for _, cells := range lines {
		if len(cells) == f.Columns {
			count++
		}
	}
	return count
}

// readings returns the cells that the rows can be taken to hold. A blank is an
// empty cell, but it can also be left out wherever that moves no tile.
func (s sheet) readings() [][][]string {
	framed, writesEmpty := s.isFramed(), s.writesEmptyCells()
	var withBlanks, written [][]string
	shifts, terminated := false, true
	for _, r := range s.rows {
		if framed {
			r.text = r.text[1 : len(r.text)-1]
		}
		cells, words := cellsOf(r.text), wordsOf(r.text)
		withBlanks = append(withBlanks, cells)
		// Where empty cells are written out, tabs only line the others up.
		aligned := strings.Contains(r.text, "\t") && writesEmpty
		if len(words) > 0 || !aligned {
			written = append(written, words)
		}
		shifts = shifts || !aligned && !slices.Equal(cells[:len(words)], words)
		terminated = terminated && len(cells) > len(words)
	}
	switch {
	case framed || shifts:
		return [][][]string{withBlanks}
	case terminated && writesEmpty: // a last comma must not stand in for a missing cell
		return [][][]string{written}
	}
	return [][][]string{withBlanks, written}
}

// isFramed reports whether each row has a bar at both ends.
func (s sheet) isFramed() bool {
	return !slices.ContainsFunc(s.rows, func(r row) bool {
		return len(r.text) < 2 || r.text[0] != '|' || r.text[len(r.text)-1] != '|'
	})
}

func (s sheet) writesEmptyCells() bool {
	return slices.ContainsFunc(s.words(), func(word string) bool { value, ok := parseNumber(word); return ok && value == 0 })
}

// withoutSpacing drops the blank lines of a frame that are not rows: those of
// cells that are several lines high, and a blank heading.
func (s sheet) withoutSpacing(rows int) sheet {
	if len(s.rows) <= rows {
		return s
	}
	if bands, ok := s.bands(); ok && len(bands) == rows && s.rules > 1 {
		s.rows = bands
	} else if len(s.rows) == rows+1 && s.rows[0].isBlank() && s.rows[0].band == 0 && s.rows[1].band == 1 && s.rules == 1 {
		s.rows = s.rows[1:]
	}
	return s
}

// bands returns one row for each band of a frame, and whether that leaves out only blank lines.
func (s sheet) bands() (rows []row, ok bool) {
	ok = true
	for _, r := range s.rows {
		switch last := len(rows) - 1; {
		case last < 0 || rows[last].band != r.band:
			rows = append(rows, r)
		case rows[last].isBlank():
			rows[last] = r
		case !r.isBlank():
			ok = false
		}
	}
	return rows, ok
}
