package sweep

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/rl2048/rl2048/internal/format/human"
)

// nameWidth is where a setting's name goes on in the next line of a table.
const nameWidth = 40

// WriteTable prints the ranking for people, in a terminal of so many columns, or of any width if that is 0.
func (r *Ranking) WriteTable(w io.Writer, columns int) error {
	var text strings.Builder
	say := func(sentence string) { text.WriteString(strings.Join(wrap(sentence, columns), "\n") + "\n") }
	tables := r.Tables()
	for _, t := range tables {
		if t.Rules != "" {
			say("With " + t.Rules + ":")
		}
		if grid := t.grid(); columns == 0 || widest(grid) <= columns {
			text.WriteString(grid + "\n")
		} else {
			text.WriteString(t.list(columns))
		}
		if t.Verdict != "" {
			say(t.Verdict)
			text.WriteString("\n")
		}
	}
	for _, note := range r.Notes() {
		say(note)
	}
	text.WriteString("\nRuns:\n")
	for _, t := range tables {
		for _, row := range t.Rows {
			for _, run := range row.Setting.Runs {
				if run.Eval == nil {
					fmt.Fprintf(&text, "  No result from %s: %s\n", run.Dir, run.Outcome())
				} else {
					fmt.Fprintf(&text, "  #%s %s: %s\n", row.Place, run.Dir, run.Outcome())
				}
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (c Cell) String() string {
	if c.Detail == "" {
		return c.Text
	}
	return c.Text + " (" + c.Detail + ")"
}

// grid gives each setting a row.
func (t Table) grid() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "#\tsetting\t"+strings.Join(t.Heads, "\t"))
	for _, row := range t.Rows {
		name := wrap(human.Printable(row.Setting.Name), nameWidth)
		fmt.Fprint(columns, row.Place, "\t", name[0])
		for _, cell := range row.Cells {
			fmt.Fprint(columns, "\t", cell)
		}
		fmt.Fprintln(columns)
		for _, rest := range name[1:] {
			fmt.Fprintln(columns, "\t"+rest+strings.Repeat("\t", len(row.Cells)))
		}
	}
	_ = columns.Flush() // a builder cannot fail
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// list gives each setting a paragraph, for a terminal that the grid does not fit.
func (t Table) list(columns int) string {
	const indent = "   "
	var text strings.Builder
	for _, row := range t.Rows {
		lines := wrap(fmt.Sprintf("%-2s %s", row.Place, human.Printable(row.Setting.Name)), max(1, columns-len(indent)))
		var figures []string
		for i, cell := range row.Cells {
			if cell.Text != "-" {
				figures = append(figures, t.Heads[i]+": "+cell.String())
			}
		}
		for _, line := range fill(figures, "   ", columns-len(indent)) {
			lines = append(lines, wrap(line, max(1, columns-len(indent)))...)
		}
		text.WriteString(strings.Join(lines, "\n"+indent) + "\n\n")
	}
	return text.String()
}

// wrap breaks text at spaces into lines of at most width letters. A width of 0 is no limit.
func wrap(text string, width int) []string {
	if width == 0 {
		return []string{text}
	}
	return fill(strings.Split(text, " "), " ", width)
}

// fill joins as many parts in a line as fit.
func fill(parts []string, gap string, width int) (lines []string) {
	for _, part := range parts {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+gap+part) <= width {
			lines[last] += gap + part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

func widest(text string) (width int) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}
