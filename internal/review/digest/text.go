package digest

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
)

// listedMoves is how many of a game's poor moves the text lists.
const listedMoves = 15

// WriteText writes what `rl2048 analyze` prints.
func (r *Digest) WriteText(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.Games == 1 {
		if err := r.Shown[0].writeText(w); err != nil {
			return err
		}
		return w.Flush()
	}
	for _, p := range r.Players {
		fmt.Fprintf(w, "%s: %s\n", p.Name(), p.Summary())
		writeLines(w, p.Verdict(), p.SpawnVerdict())
		fmt.Fprintln(w)
		if err := w.Flush(); err != nil {
			return err
		}
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
		for _, row := range p.PhaseTable() {
			fmt.Fprintln(table, strings.Join(row, "\t")+"\t")
		}
		if err := table.Flush(); err != nil {
			return err
		}
		fmt.Fprintln(w)
	}
	for _, g := range r.Shown {
		ending := ""
		if g.Cause != nil {
			cause := g.moment(g.Cause.Index, g.Cause.Kind)
			ending = fmt.Sprintf("\tended by %s at move %s", cause.Label, cause.Number())
		}
		human.Printer.Fprintf(w, "%s\t%s\tscore %d\taccuracy %s%s\n", g.Title(), g.Outcome(), g.Score, percent(g.Accuracy), ending)
	}
	if more := r.Games - len(r.Shown); more > 0 {
		human.Printer.Fprintf(w, "and %d more.\n", more)
	}
	fmt.Fprintf(w, "\n%s\n", judgedBy(r.judges))
	writeLines(w, notesOn(r.judges)...)
	if r.ambiguous > 0 {
		fmt.Fprintf(w, "Two moves fit the boards at %s, and the better one is graded.\n", human.Counted(r.ambiguous, "step", "steps"))
	}
	fmt.Fprintf(w, "For the moves of one game, add --game %d.\n", r.Shown[0].Number)
	return w.Flush()
}

// writeLines leaves out those that are empty.
func writeLines(w io.Writer, lines ...string) {
	for _, line := range lines {
		if line != "" {
			fmt.Fprintln(w, line)
		}
	}
}

func (g reviewedGame) writeText(w io.Writer) error {
	fmt.Fprintf(w, "%s: %s\n%s\n", g.Title(), g.Summary(), g.JudgedBy())
	writeLines(w, append(g.Notes(), g.Ambiguity(), g.SpawnVerdict())...)
	fmt.Fprintf(w, "\nAccuracy %s: %s\n", percent(g.Accuracy), g.grades())
	list := func(heading string, moments []moment) {
		if len(moments) > 0 {
			fmt.Fprintf(w, "\n%s, with %s:\n", heading, g.measureOf(moments))
		}
		for _, m := range moments {
			fmt.Fprintf(w, "  move %s\t%s\t%s\n", m.Number(), m.Label, m.Text)
		}
	}
	poor, more := g.poorMoves(listedMoves)
	list("Poor moves", poor)
	if more > 0 {
		human.Printer.Fprintf(w, "  and %d that cost less; --json has every move.\n", more)
	}
	list("Turning points", g.turningPoints())
	if g.Cause == nil {
		return nil
	}
	boards, err := g.replay.Boards()
	if err == nil {
		fmt.Fprintf(w, "\n%s The board before that move:\n%s\n", g.Verdict(), strings.TrimRight(board.Draw(g.Rules, boards[g.Cause.Index]), "\n"))
	}
	return err
}
