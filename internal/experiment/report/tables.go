package report

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/format/human"
)

type table struct {
	// Corner heads the names of the rows.
	Corner string
	Heads  []string
	Rows   []row
}

// row is a group, or with a Rank of -1 a baseline.
type row struct {
	Rank  int
	Name  string
	Cells []cell
}

type cell struct {
	Text, Detail string
	// Heat, from 0 to 1, shades the cell.
	Heat float64
}

// Long tells a value that needs more than one line, such as a list of tuples.
func (c cell) Long() bool { return len(c.Text) > 24 }

func percent(share float64) string {
	if math.IsNaN(share) {
		return ""
	}
	return fmt.Sprintf("%.2f%%", 100*share)
}

func duration(seconds float64) string {
	if seconds < 60 {
		return human.Compact(seconds) + "s"
	}
	return (time.Duration(min(seconds, 1e9)+0.5) * time.Second).String()
}

// spread gives the mean of values, and their range if there are several.
func spread(values []float64, format func(float64) string) cell {
	if values = slices.DeleteFunc(values, math.IsNaN); len(values) == 0 {
		return cell{}
	}
	c := cell{Text: format(stat.Mean(values, nil))}
	if low, high := format(slices.Min(values)), format(slices.Max(values)); low != high {
		c.Detail = low + " to " + high
	}
	return c
}

// lineHead names a figure of the lines. Not all of those need be of training games.
func (r *Report) lineHead(figure string) string {
	if r.hasRun(func(one *run) bool { return one.trained == nil || one.estimated }) {
		return figure
	}
	return "training " + figure
}

func (r *Report) hasRun(such func(*run) bool) bool {
	return slices.ContainsFunc(r.groups, func(g *group) bool { return slices.ContainsFunc(g.runs, such) })
}

func (r *Report) trainingTable() table {
	t := table{Corner: "Setting", Heads: []string{"runs", "moves", "time", r.lineHead("wins"), r.lineHead("score"), "validation wins"}}
	for rank, g := range r.groups {
		var made, spent, scores, wins, validated []float64
		for _, one := range g.runs {
			end := lastTenth(one.training.samples)
			made, spent = append(made, one.last.values[moves]), append(spent, one.last.values[seconds])
			scores, wins = append(scores, end.values[meanScore]), append(wins, end.values[winRate])
			if one.validated != nil {
				validated = append(validated, one.validated.WinRate)
			}
		}
		t.Rows = append(t.Rows, row{rank, g.name, []cell{
			{Text: strconv.Itoa(len(g.runs))}, spread(made, human.Compact), spread(spent, duration),
			spread(wins, percent), spread(scores, human.Whole), spread(validated, percent),
		}})
	}
	return t.withoutEmptyColumns()
}

var testHeads = []string{"test games", "test wins", "test score"}

func testCells(tested *eval.Summary) []cell {
	if tested == nil {
		return make([]cell, len(testHeads))
	}
	return []cell{{Text: human.Whole(float64(tested.Games))}, {Text: percent(tested.WinRate)}, {Text: human.Whole(tested.MeanScore)}}
}

func (r *Report) baselinesTable() table {
	t := table{Corner: "Baseline", Heads: testHeads}
	for _, baseline := range r.Baselines {
		t.Rows = append(t.Rows, row{-1, baseline.Name, testCells(&baseline)})
	}
	return t
}

func (r *Report) runsTable() table {
	t := table{Corner: "Run", Heads: append([]string{"seed", "moves", r.lineHead("wins")}, testHeads...)}
	for rank, g := range r.groups {
		for _, one := range g.runs {
			t.Rows = append(t.Rows, row{rank, one.path, append([]cell{
				{Text: one.seed}, {Text: human.Compact(one.last.values[moves])}, {Text: percent(lastTenth(one.training.samples).values[winRate])},
			}, testCells(one.tested)...)})
		}
	}
	return t.withoutEmptyColumns()
}

func (t table) withoutEmptyColumns() table {
	for column := len(t.Heads) - 1; column >= 0; column-- {
		if !slices.ContainsFunc(t.Rows, func(r row) bool { return r.Cells[column].Text != "" }) {
			t.Heads = slices.Delete(t.Heads, column, column+1)
			for i := range t.Rows {
				t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, column, column+1)
			}
		}
	}
	return t
}

// endsTable makes a row of shares from the end of each group's training, and from each baseline.
func (r *Report) endsTable(heads []string, shares func(*sample) []float64) table {
	t := table{Corner: "Setting", Heads: heads}
	add := func(rank int, name string, s sample) {
		line := row{Rank: rank, Name: name}
		for _, share := range shares(&s) {
			c := cell{Text: percent(max(0, share))}
			if share > 0 {
				c.Heat = share
			}
			line.Cells = append(line.Cells, c)
		}
		t.Rows = append(t.Rows, line)
	}
	for rank, g := range r.groups {
		add(rank, g.name, g.end())
	}
	for _, baseline := range r.Baselines {
		add(-1, baseline.Name, summarySample(baseline))
	}
	return t
}

func (r *Report) reachTable() table {
	var heads []string
	exponents := r.tiles()
	for _, exponent := range exponents {
		heads = append(heads, strconv.Itoa(1<<exponent))
	}
	return r.endsTable(heads, func(s *sample) (shares []float64) {
		for _, exponent := range exponents {
			shares = append(shares, s.values[reach(exponent)])
		}
		return shares
	})
}

// lossTable splits the losses by the largest tile on the board. It needs one goal for all runs, and games that were played out.
func (r *Report) lossTable() table {
	rules, shared := r.Rules()
	goal := bits.Len(uint(rules.Goal)) - 1
	if !shared || goal < 3 || slices.ContainsFunc(r.groups, func(g *group) bool { return g.end().values[undecided] > 0 }) {
		return table{}
	}
	heads := []string{fmt.Sprint("Below ", rules.Goal/4), fmt.Sprint("At ", rules.Goal/4), fmt.Sprint("At ", rules.Goal/2)}
	return r.endsTable(heads, func(s *sample) []float64 {
		reached := s.values[reach(goal-2):]
		return []float64{1 - reached[0], reached[0] - reached[1], reached[1] - reached[2]}
	})
}

func (r *Report) settingsTable() table {
	ours := slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool { return g.config == nil })
	var settings []map[string]string
	for _, g := range ours {
		settings = append(settings, g.settings)
	}
	t := table{Corner: "Setting", Heads: yamlfile.Differing(settings...)}
	if len(t.Heads) == 0 {
		return table{}
	}
	for _, g := range ours {
		line := row{Rank: slices.Index(r.groups, g), Name: g.name}
		for _, key := range t.Heads {
			c := cell{Text: cmp.Or(g.settings[key], "unset")}
			if g.settings[key] != ours[0].settings[key] {
				c.Heat = 0.4
			}
			line.Cells = append(line.Cells, c)
		}
		t.Rows = append(t.Rows, line)
	}
	return t
}

// summary says in a line what the report covers.
func (r *Report) summary() string {
	runs := 0
	for _, g := range r.groups {
		runs += len(g.runs)
	}
	parts := []string{human.Counted(runs, "run", "runs") + " of " + human.Counted(len(r.groups), "setting", "settings")}
	if rules, shared := r.Rules(); shared {
		parts = append(parts, fmt.Sprintf("%d×%d board", rules.Rows, rules.Columns), fmt.Sprint("a win is the tile ", rules.Goal))
	} else {
		parts = append(parts, "their rules differ, so wins do not compare and there are no baselines")
	}
	return strings.Join(parts, " · ")
}
