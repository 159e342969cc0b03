package sweep

import (
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"

	"github.com/rl2048/rl2048/internal/format/human"
)

// WriteTable prints the ranking for people.
func (r *Ranking) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tsetting\tseeds\twins\tlosses per 100,000\tmean score")
	for i, row := range r.Settings {
		seeds := strconv.Itoa(row.Seeds)
		if row.Seeds < len(row.Runs) {
			seeds += fmt.Sprint(" of ", len(row.Runs))
		}
		if row.Figures == nil {
			fmt.Fprintf(table, "-\t%s\t%s\t-\t-\t-\n", human.Printable(row.Name), seeds)
			continue
		}
		human.Printer.Fprintf(table, "%d\t%s\t%s\t%.2f%% (%.2f to %.2f)\t%.0f (%.0f to %.0f)\t%.0f (%.0f to %.0f)\n", i+1, human.Printable(row.Name), seeds,
			100*row.WinRate, 100*row.WinRateCI95[0], 100*row.WinRateCI95[1], row.Losses, row.LossesCI95[0], row.LossesCI95[1],
			row.MeanScore, row.MeanScoreCI95[0], row.MeanScoreCI95[1])
	}
	ending, over := "", "seeds"
	if r.Eval.UntilWin {
		ending = ", each ended at the goal"
	}
	if len(r.Settings[0].Runs) == 1 {
		over = "games only: one seed cannot show how runs differ"
	}
	human.Printer.Fprintf(table, "\nRanked by %s on %d test games a run at depth %s%s.\nIn brackets: 95%% intervals over %s.\n", r.RankBy, r.Eval.Games, r.Eval.Depth, ending, over)
	for _, row := range r.Settings {
		for _, run := range row.Runs {
			if run.Error != "" {
				fmt.Fprintf(table, "No result from %s: %s\n", run.Dir, human.Printable(run.Error))
			}
		}
	}
	return table.Flush()
}
