package standing

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
)

// String gives a table of the results, and a verdict.
func (s *Standing) String() string {
	if len(s.results) == 0 {
		return "Its games are too long to measure it in a few seconds.\n"
	}
	var text strings.Builder
	text.WriteString("Test games, " + human.Rules(s.rules))
	if s.untilWin {
		text.WriteString(", each ending at the goal")
	}
	text.WriteString(":\n\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	s.row(table, "agent\tdepth\tgames\twins (95% interval)", "mean score")
	for _, r := range s.results {
		s.row(table,
			human.Printer.Sprintf("%s\t%s\t%d\t%.1f%% (%.1f to %.1f)", human.Printable(r.Name), cmp.Or(r.Depth, "-"), r.Games, 100*r.WinRate, 100*r.WinRateCI95[0], 100*r.WinRateCI95[1]),
			human.Printer.Sprintf("%.0f ± %.0f", r.MeanScore, r.MeanScoreCI95[1]-r.MeanScore))
	}
	_ = table.Flush() // a builder takes everything
	return text.String() + "\n" + s.verdict()
}

// row leaves out the score of games that end at the goal, where it says nothing of strength.
func (s *Standing) row(table *tabwriter.Writer, wins, score string) {
	if !s.untilWin {
		wins += "\t" + score
	}
	fmt.Fprintln(table, wins)
}

func (s *Standing) verdict() string {
	if len(s.results) == 1 {
		return fmt.Sprintf("The model %s. The baselines' games are too long to measure them in a few seconds.\n", s.result(&s.results[0]))
	}
	model, best := &s.results[0], &s.results[1]
	place := "level with"
	if s.differ(model, best) {
		if place = "behind"; s.lead(model, best) > 0 {
			place = "ahead of"
		}
	}
	verdict := fmt.Sprintf("The model %s. In these games that is %s %s, the best baseline", s.result(model), place, best.Name)
	if s.unfinished {
		return fmt.Sprintf("%s without search, which %s.\n%s, which searches, is too slow to measure here.\n", verdict, s.result(best), searching)
	}
	return fmt.Sprintf("%s, which %s.\n", verdict, s.result(best))
}

func (s *Standing) result(r *eval.Summary) string {
	if s.untilWin {
		return fmt.Sprintf("wins %.1f%%", 100*r.WinRate)
	}
	return human.Printer.Sprintf("scores %.0f", r.MeanScore)
}

// Flags returns those with which `rl2048 eval` measures the same, beside the best baseline.
func (s *Standing) Flags() string {
	if s.untilWin {
		return searching + " --until-win --games 100"
	}
	return searching + " --games 100"
}
