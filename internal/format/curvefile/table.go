package curvefile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// A header is looked for in the first headerLines lines, and a file has at most maxBytes.
const (
	headerLines = 20
	maxBytes    = 1 << 28
)

// table reads the rows below a header. The first error ends it.
type table struct {
	path string
	// above holds the lines before the header.
	above  []string
	header []string
	rows   *csv.Reader
	row    []string
	err    error
}

// openTable takes the first line that has one of the wanted columns for the header. It returns nil if there is none.
func openTable(path string, wanted []string) (*table, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxBytes || !info.Mode().IsRegular()) {
		return nil, fault.Inputf("%s cannot be a curve: that is a regular file of up to %d MB", path, maxBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	t := &table{path: path}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(textfile.String(data))
	for range headerLines {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		for _, separator := range ",;\t" {
			t.header, _ = newReader(line, separator).Read() // a line that is no row is no header
			for i, name := range t.header {
				t.header[i] = strings.Join(strings.Fields(strings.ToLower(name)), "_")
			}
			if len(t.header) > 1 && t.column(wanted...) >= 0 {
				t.rows = newReader(text, separator)
				return t, nil
			}
		}
		t.above = append(t.above, line)
	}
	return nil, nil
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = separator, '#', -1, separator != '\t'
	return r
}

// column returns the place of the first of some names that the header has, or -1.
func (t *table) column(names ...string) int {
	for _, name := range names {
		if at := slices.Index(t.header, name); at >= 0 {
			return at
		}
	}
	return -1
}

// next goes to the next row that holds anything and does not repeat the header, as joined files do.
func (t *table) next() bool {
	for t.err == nil {
		row, err := t.rows.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.err = fault.Inputf("%s, line %d: %w", t.path, len(t.above)+1+bad.StartLine, bad.Err)
		}
		if t.row = row; errors.Is(err, io.EOF) || t.err != nil {
			break
		}
		if strings.TrimSpace(strings.Join(row[min(len(row), len(t.header)):], "")) != "" {
			t.fail("it has %d cells, and the header %d: write numbers without commas", len(row), len(t.header))
		} else if strings.TrimSpace(strings.Join(row, "")) != "" && !slices.EqualFunc(row, t.header, strings.EqualFold) {
			return true
		}
	}
	return false
}

func (t *table) fail(format string, arguments ...any) {
	if t.err == nil {
		line, _ := t.rows.FieldPos(0)
		t.err = fault.Inputf("%s, line %d: %s", t.path, len(t.above)+1+line, fmt.Sprintf(format, arguments...))
	}
}

func (t *table) text(column int) string {
	if column < 0 || column >= len(t.row) {
		return ""
	}
	return strings.TrimSpace(t.row[column])
}

// number returns NaN for a cell that is empty or absent.
func (t *table) number(column int) float64 {
	text := strings.ToLower(t.text(column))
	switch text {
	case "", "na", "n/a", "null", "none":
		return math.NaN()
	case "true":
		return 1
	case "false":
		return 0
	}
	digits, percent := strings.CutSuffix(text, "%")
	if whole, decimals, found := strings.Cut(digits, ","); found && (len(decimals) != 3 || whole == "0") {
		digits = whole + "." + decimals // 1,234 could mean either
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || math.IsInf(x, 0) {
		t.fail("%s is %.40q: write a number such as 1234.5, with nothing between its thousands", t.header[column], t.text(column))
	}
	if percent {
		return x / 100
	}
	return x
}

// share is a number from 0 to 1.
func (t *table) share(column int) float64 {
	x := t.number(column)
	if x < 0 || x > 1 {
		t.fail("%s is %s: write a share such as 0.25 or 25%%, or a count named wins beside a column games", t.header[column], t.text(column))
	}
	return x
}

// count is a number that must be there, and is not negative.
func (t *table) count(column int) float64 {
	x := t.number(column)
	if !(x >= 0) {
		t.fail("%s is %.40q: it must be 0 or more", t.header[column], t.text(column))
	}
	return x
}
