package boardtext

import (
	"slices"
	"strings"
)

// maxLines leaves room for the saved state of an 8x8 game, indented.
const maxLines = 1000

// Found is the text of one board, right or wrong, and the number of its first line.
type Found struct {
	Text string
	Line int
}

// Finder finds the boards in a stream of lines. It gives up each as soon as it
// is whole or wrong, so that a program can wait for the answer before it writes more.
type Finder struct {
	Format
	pending Found
	lines   int
}

// Add takes the next line, and returns the boards that it ends.
func (f *Finder) Add(line string) (found []Found) {
	f.lines++
	line = strings.TrimSuffix(unfenced(line+"\n"), "\n")
	before := f.pending.Text
	if before != "" && f.holdsBoard(before) {
		// It waited only to see whether its frame went on.
		if longer := before + line + "\n"; strings.TrimSpace(line) == "" || !f.holdsBoard(longer) && !f.goesOn(longer) {
			found = f.End()
		}
	} else if before != "" && !isOpen(before) && f.holdsBoard(line) {
		found = f.End() // it was left unfinished
	}
	if f.pending.Text == "" || len(split(f.pending.Text).rows) == 0 && !isOpen(f.pending.Text) {
		f.pending.Line = f.lines
	}
	f.pending.Text += line + "\n"
	if len(f.pending.Text) > maxBytes || strings.Count(f.pending.Text, "\n") > maxLines || !f.goesOn(f.pending.Text) {
		found = append(found, f.End()...)
	}
	return found
}

// End returns the board that has been begun, if there is one.
func (f *Finder) End() []Found {
	last := f.pending
	f.pending = Found{}
	// What is left of a frame or a list is no board.
	if !alphanumeric.MatchString(last.Text) && !strings.ContainsAny(last.Text, "[{") && len(split(last.Text).words()) == 0 && !f.holdsBoard(last.Text) {
		return nil
	}
	return []Found{last}
}

func (f Format) holdsBoard(text string) bool {
	_, err := f.Read(text)
	return err == nil
}

// isOpen reports whether a bracket has yet to be closed.
func isOpen(text string) bool {
	text = strings.Map(plain, text)
	return strings.Count(text, "(") > strings.Count(text, ")")
}

// goesOn reports whether the next line may belong to the same board.
func (f Format) goesOn(text string) bool {
	if isOpen(text) {
		return holdsObject.MatchString(text) || Count(text) <= max(f.Rows*f.Columns, gridSide*gridSide)
	}
	s := split(text)
	if len(s.rows) == 0 {
		return s.rules > 0
	}
	if slices.ContainsFunc(s.words(), isStray) {
		return false
	}
	fits := func(lines [][]string) bool { return f.countFitting(lines) == len(lines) }
	// What a row's blanks mean can depend on rows yet to come.
	misfit := func(r row) bool { return len(cellsOf(r.text)) != f.Columns && len(wordsOf(r.text)) != f.Columns }
	if slices.ContainsFunc(s.rows, misfit) && !slices.ContainsFunc(s.readings(), fits) {
		return false
	}
	return len(s.rows) < f.Rows || s.mayHaveSpacing(f.Rows)
}

// mayHaveSpacing reports whether an unfinished frame has blank lines that may prove not to be rows.
func (s sheet) mayHaveSpacing(rows int) bool {
	if s.rules == 0 || !s.isFramed() || !slices.ContainsFunc(s.rows, row.isBlank) {
		return false
	}
	bands, tall := s.bands()
	last := s.rows[len(s.rows)-1]
	closed := last.band < s.rules
	heading := len(s.rows) == rows && s.rules == 1 && s.rows[0].band == 0 && s.rows[0].isBlank()
	switch {
	case len(bands) >= rows:
		return !closed && len(s.rows) > len(bands)
	case len(bands) == 1 && closed:
		return false
	}
	return heading || tall && s.rows[0].band > 0
}
