package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/internal/format/human"
)

// Table is the settings that are ranked against each other, in the words that the terminal and the report both show.
type Table struct {
	// Rules is empty if the sweep has one table.
	Rules string
	// Heads names the cells of a row.
	Heads []string
	Rows  []Row
	// Verdict says whether the first two rows differ.
	Verdict string
}

// Row is one setting.
type Row struct {
	Place   string
	Setting *SettingResult
	Cells   []Cell
}

// Cell is a figure, and its interval or a remark.
type Cell struct{ Text, Detail string }

// Tables puts the ranking into words.
func (r *Ranking) Tables() (tables []Table) {
	for _, contest := range r.contests {
		t := Table{Rules: contest[0].Rules, Heads: []string{"seeds", "wins", "losses per 100,000", "mean score"}, Verdict: r.verdict(contest)}
		if r.TargetWinRate != 0 {
			t.Heads = append(t.Heads, fmt.Sprint("moves to ", r.TargetWinRate))
		}
		tested := slices.ContainsFunc(r.Comparisons, func(c Comparison) bool { return c.first.Rules == t.Rules })
		if tested {
			t.Heads = append(t.Heads, "ahead of")
		}
		for i := range contest {
			t.Rows = append(t.Rows, r.row(&contest[i], tested))
			for row := &t.Rows[i]; len(row.Cells) < len(t.Heads); {
				row.Cells = append(row.Cells, Cell{Text: "-"})
			}
		}
		tables = append(tables, t)
	}
	return tables
}

func (r *Ranking) row(s *SettingResult, tested bool) Row {
	seeds := strconv.Itoa(s.Seeds)
	if !s.complete() {
		seeds += fmt.Sprint(" of ", len(s.Runs))
	}
	if s.Figures == nil {
		return Row{"-", s, []Cell{{Text: seeds}}}
	}
	wins := Cell{fmt.Sprintf("%.2f%%", 100*s.WinRate), fmt.Sprintf("%.2f to %.2f", 100*s.WinRateCI95[0], 100*s.WinRateCI95[1])}
	if goal := s.setting.recipe.Rules.Goal; r.RankBy == byScore && slices.ContainsFunc(r.Settings, func(o SettingResult) bool { return o.setting.recipe.Rules.Goal != goal }) {
		wins.Text += fmt.Sprint(" at ", goal)
	}
	cells := []Cell{{Text: seeds}, wins, withInterval(s.Losses, s.LossesCI95, human.Whole), withInterval(s.MeanScore, s.MeanScoreCI95, human.Whole)}
	switch target := s.Target; {
	case r.TargetWinRate == 0:
	case target.Reached < s.Seeds:
		cells = append(cells, Cell{"over " + human.Compact(target.Moves), fmt.Sprintf("%d of %d reached it", target.Reached, s.Seeds)})
	case s.Seeds == 1:
		cells = append(cells, Cell{Text: human.Compact(target.Moves)})
	default:
		cells = append(cells, withInterval(target.Moves, target.MovesCI95, human.Compact))
	}
	if tested && len(s.AheadOf) > 0 {
		cells = append(cells, Cell{Text: ranges(s.AheadOf)})
	}
	return Row{strconv.Itoa(s.Rank), s, cells}
}

func withInterval(value float64, interval [2]float64, format func(float64) string) Cell {
	return Cell{format(value), format(interval[0]) + " to " + format(interval[1])}
}

// ranges writes rising ranks as in "#2, #4-7".
func ranges(ranks []int) string {
	var parts []string
	for len(ranks) > 0 {
		count, part := 1, fmt.Sprint("#", ranks[0])
		for count < len(ranks) && ranks[count] == ranks[0]+count {
			count++
		}
		if count > 1 {
			part += fmt.Sprint("-", ranks[count-1])
		}
		parts, ranks = append(parts, part), ranks[count:]
	}
	return strings.Join(parts, ", ")
}

func (r *Ranking) verdict(contest []SettingResult) string {
	if len(contest) < 2 {
		return ""
	}
	i := slices.IndexFunc(r.Comparisons, func(c Comparison) bool { return c.first == &contest[0] && c.second == &contest[1] })
	switch {
	case len(contest[0].Runs) == 1:
		return "One seed cannot show whether settings differ: set seeds to 3 or more."
	case !contest[1].complete():
		return "#1 and #2 cannot be compared until their runs have finished."
	case i < 0:
		return "#1 and #2 cannot be compared, because runs did not reach the target: raise the budget."
	case r.Comparisons[i].Significant:
		return fmt.Sprintf("#1 is significantly better than #2 in %s (p = %.2g).", r.measure(), r.Comparisons[i].AdjustedP)
	}
	return fmt.Sprintf("#1 and #2 do not differ significantly in %s (p = %.2g). More seeds may tell them apart.", r.measure(), r.Comparisons[i].AdjustedP)
}

func (r *Ranking) measure() string {
	if r.RankBy == byMoves {
		return fmt.Sprintf("moves to %s wins", r.TargetWinRate)
	}
	return r.RankBy
}

// Notes returns the sentences that explain the tables.
func (r *Ranking) Notes() []string {
	games := human.Printer.Sprintf("%d test games a run at depth %s", r.Eval.Games, r.Eval.Depth)
	if r.Eval.UntilWin {
		games += ", each ended at the goal"
	}
	notes := []string{fmt.Sprintf("Ranked by %s on %s.", r.RankBy, games), "In brackets: 95% intervals over seeds."}
	if r.RankBy == byMoves {
		notes[0] = fmt.Sprintf("Ranked by %s. Wins and scores are from %s.", r.measure(), games)
	}
	if len(r.Settings[0].Runs) == 1 {
		notes[1] = "In brackets: 95% intervals over games only: one seed cannot show how runs differ."
	}
	if r.TargetWinRate != 0 {
		notes = append(notes, fmt.Sprintf("Moves to %s: until the training games first won that often.", r.TargetWinRate))
	}
	if len(r.Comparisons) > 0 {
		notes = append(notes, "Ahead of: the settings that are significantly worse (Welch's test over seeds, adjusted for all pairs, 5% level).")
	}
	if slices.ContainsFunc(r.contests, func(contest []SettingResult) bool { return len(contest) > maxCompared }) {
		notes = append(notes, fmt.Sprintf("Only the first %d settings are tested against each other.", maxCompared))
	}
	if len(r.contests) > 1 {
		notes = append(notes, "Results under different rules do not compare, so each set of rules has its own ranking and no setting is the best of all.")
	}
	if slices.ContainsFunc(r.Settings, func(s SettingResult) bool {
		return pacedByBudget(s.setting.recipe) && slices.ContainsFunc(s.Runs, func(run RunResult) bool { return run.Extended })
	}) {
		notes = append(notes, "The extended runs began their schedule or steps under a smaller budget, so they differ from runs that had the whole budget from the start.")
	}
	return notes
}

// Outcome says in a few words what a run came to.
func (r RunResult) Outcome() string {
	if r.Eval == nil {
		return human.Printable(r.Error)
	}
	text := fmt.Sprintf("wins %.2f%%, mean score %s", 100*r.Eval.WinRate, human.Whole(r.Eval.MeanScore))
	if r.MovesToTarget != nil {
		text += ", at the target after " + human.Compact(*r.MovesToTarget) + " moves"
	}
	if r.Extended {
		text += ", extended"
	}
	return text
}
