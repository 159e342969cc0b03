package boardtext

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

const (
	// maxLines leaves room for the saved state of an 8x8 game, indented.
	maxLines = 1000
	// tallestFrame is the lines of eight rows, each three lines high, and of their frame.
	tallestFrame = 4*maxSide + 1
)

// Found is the text of one board, right or wrong, the number of its first line, and the format to read it in.
type Found struct {
	Text   string
	Line   int
	Format Format
}

// Finder finds the boards in a stream of lines. It gives up each as soon as it
// is whole or wrong, so that a program can wait for the answer before it writes more.
// If its format has no size, the first right board gives the size of all.
type Finder struct {
	Format
	pending Found
	// captions holds those before the first board, which are an error if no board follows.
	captions Found
	begun    bool
	lines    int
	// held are the lines that wait for the size, and first is the place among them of the first with cells.
	held  []string
	first int
	// low is the size of those before a blank line, if they may yet prove to be the top of a square board.
	low Format
}

// Boards gives what a [Finder] finds in some lines. Captions alone are no board.
func (f Format) Boards(lines []string) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		finder := Finder{Format: f, begun: true}
		for i := range len(lines) + 1 {
			found := finder.End
			if i < len(lines) {
				found = func() []Found { return finder.Add(lines[i]) }
			}
			if slices.ContainsFunc(found(), func(board Found) bool { return !yield(board) }) {
				return
			}
		}
	}
}

// Add takes the next line, and returns the boards that it ends.
func (f *Finder) Add(line string) (found []Found) {
	line = strings.TrimSuffix(Clean(line+"\n"), "\n")
	if f.Rows == 0 {
		return f.hold(line)
	}
	if f.lines++; isSpacing(f.pending.Text, line) {
		f.pending = Found{}
	}
	before := f.pending.Text
	if before != "" && f.holdsBoard(before) {
		// It waited only to see whether its frame went on.
		if longer := before + line + "\n"; strings.TrimSpace(line) == "" || isCaption(line) || !f.holdsBoard(longer) && !f.goesOn(longer) {
			found = f.take()
		}
	} else if before != "" && Depth(before) <= 0 && f.holdsBoard(line) {
		found = f.take() // it was left unfinished
	}
	if f.pending.Text == "" || Depth(f.pending.Text) <= 0 && len(split(f.pending.Text).rows) == 0 {
		if isCaption(line) || loneNumber.MatchString(line) && !f.holdsBoard(line) {
			if f.pending = (Found{}); len(f.captions.Text) < maxBytes {
				f.captions = Found{f.captions.Text + line + "\n", cmp.Or(f.captions.Line, f.lines), f.Format}
			}
			return found
		}
		f.pending.Line, line = f.lines, unlabelled(line)
	}
	f.pending.Text += line + "\n"
	if len(f.pending.Text) > maxBytes || strings.Count(f.pending.Text, "\n") > maxLines || !f.goesOn(f.pending.Text) {
		found = append(found, f.take()...)
	}
	return found
}

// End returns the board that has been begun, if there is one.
func (f *Finder) End() (found []Found) {
	if len(f.held) > 0 {
		found = f.release(f.heldFormat())
	}
	if found = append(found, f.take()...); !f.begun && f.captions.Text != "" {
		found = append(found, f.captions)
	}
	f.captions = Found{}
	return found
}

// Pause tells that no more lines are coming for now. A first board that has as many rows as columns is then taken to be whole.
func (f *Finder) Pause() []Found {
	if len(f.held) == 0 || Depth(f.heldText()) > 0 || len(split(f.heldText()).rows) < 2 {
		return nil
	}
	if format := f.heldFormat(); format.Rows >= format.Columns || format == f.low {
		return f.release(format)
	}
	return nil
}

func (f *Finder) take() []Found {
	last := f.pending
	f.pending, last.Format = Found{}, f.Format
	// What is left of a frame or a list is no board.
	if strings.Trim(last.Text, "\n") == "" || isBlankRows(last.Text) && strings.Count(last.Text, "\n") == 1 ||
		!alphanumeric.MatchString(last.Text) && !strings.ContainsAny(last.Text, "[{") && len(split(last.Text).words()) == 0 && !f.holdsBoard(last.Text) {
		return nil
	}
	f.begun = true
	return []Found{last}
}

// isSpacing reports whether some rows of a spreadsheet are no part of the board whose line follows, as that writes out its empty cells.
func isSpacing(text, line string) bool {
	return text != "" && isBlankRows(text) && split(line).writesEmptyCells()
}

func isBlankRows(text string) bool { return strings.Trim(text, ",;\t \n") == "" }

// hold keeps a line back until the first board has plainly ended.
func (f *Finder) hold(line string) []Found {
	if isSpacing(f.heldText(), line) {
		f.first = len(f.held)
	}
	before := f.heldText()
	f.held = append(f.held, line)
	text, count := f.heldText(), len(f.held)-f.first
	isBlank := func(back int) bool { return strings.Trim(f.held[len(f.held)-1-back], " ") == "" }
	var ended bool
	switch alone := split(unlabelled(line)); {
	case len(text) > maxBytes || len(f.held) > maxLines:
		ended = true
	case Depth(text) > 0:
	case Depth(before) > 0:
		ended = true
	case len(split(before).rows) == 0 && (isHeading(line) || isBlank(0)):
		f.first = len(f.held)
	case isBlank(0): // some boards have one blank line after each row
		ended = count > 2 && (isBlank(1) || !isBlank(2))
		if format := f.heldFormat(); ended && f.low.Rows == 0 && format.Rows < format.Columns {
			f.low, ended = format, false
		}
	case isHeading(line):
		f.held = f.held[:len(f.held)-1]
		return append(f.release(f.heldFormat()), f.Add(line)...)
	default:
		ended = count > tallestFrame || len(alone.rows) > 1 || Count(line) > maxSide+1 || count == 1 && len(alone.words()) > maxSide
	}
	if !ended {
		return nil
	}
	return f.release(f.heldFormat())
}

func (f *Finder) heldText() string { return strings.Join(f.held[f.first:], "\n") }

// heldFormat has the size of the first board that is held.
func (f *Finder) heldFormat() Format {
	text := f.heldText()
	format := f.Sized(text)
	if f.low.Rows != 0 && (format.Rows != format.Columns || strings.HasSuffix(text, "\n")) {
		return f.low
	}
	// Square boards may follow each other with nothing between them.
	if format.Rows > format.Columns && format.Columns > 2 && strings.Count(text, "\n") >= format.Rows-1 && Depth(f.held[f.first]) == 0 &&
		(format.Rows%format.Columns == 0 || Count(text) > maxSide*format.Columns) {
		format.Rows = format.Columns
	}
	return format
}

func (f *Finder) release(format Format) (found []Found) {
	held, unsized := f.held, f.Format
	if f.first < len(held) {
		held, f.lines = held[f.first:], f.lines+f.first
	}
	f.Format, f.held, f.first, f.low = format, nil, 0, Format{}
	for _, line := range held {
		found = append(found, f.Add(line)...)
	}
	if len(found) > 0 && f.pending.Text == "" && !f.holdsBoard(found[0].Text) {
		f.Format = unsized
	}
	return found
}

func (f Format) holdsBoard(text string) bool {
	_, err := f.Read(text)
	return err == nil
}

// goesOn reports whether the next line may belong to the same board.
func (f Format) goesOn(text string) bool {
	if Depth(text) > 0 {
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
