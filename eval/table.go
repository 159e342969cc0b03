package eval

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
)

type column struct {
	over, title string // the two lines of its heading
	cell        func(*Summary) string
	left        bool // its alignment
}

// WriteTable prints a heading and the ranked table, for people.
func (r *Report) WriteTable(w io.Writer) error {
	if r.Agents[0].Games == 0 {
		_, err := io.WriteString(w, "No game was finished."+r.reason()+"\n")
		return err
	}
	text := r.heading() + "\n\n" + layOut(r.Agents, columns(r.Agents))
	if len(r.Agents) > 1 {
		text += "\nAhead of next: significantly so, by paired tests at the 5% level over all pairs.\n"
	}
	for _, s := range r.Agents {
		if s.Overflows > 0 {
			text += human.Printer.Sprintf("%s: %d games were cut short where two tiles merged into one that the board cannot hold.\n", human.Printable(s.Name), s.Overflows)
		}
		if s.Forfeits > 0 {
			text += human.Printer.Sprintf("%s: an illegal answer ended %d of the games.\n", human.Printable(s.Name), s.Forfeits)
		}
		if s.Truncated > 0 {
			text += human.Printer.Sprintf("%s: %d of the games were cut short at %d moves, %d of them before the goal. None counts as lost.\n",
				human.Printable(s.Name), s.Truncated, r.MoveLimit, s.Undecided)
		}
	}
	_, err := io.WriteString(w, text)
	return err
}

func (r *Report) heading() string {
	text := human.Counted(r.Agents[0].Games, "game", "games")
	if len(r.Agents) > 1 {
		text += " each"
	}
	if r.Interrupted {
		text = "Stopped early, after " + text
	}
	text += fmt.Sprintf(", seed %d, %s", r.Seed, human.Rules(r.Rules))
	if r.UntilWin {
		text += ", each ending at the goal"
	}
	return text + "." + r.reason()
}

func (r *Report) reason() string {
	if r.StopReason == "" {
		return ""
	}
	return " Reason: " + human.Printable(r.StopReason) + "."
}

func columns(summaries []Summary) []column {
	goal := summaries[0].Goal
	// Enough decimals that one lost game shows.
	decimals := max(1, int(math.Ceil(math.Log10(float64(max(1, summaries[0].Games)))))-2)
	percent := func(share float64) string { return strconv.FormatFloat(100*share, 'f', decimals, 64) }

	all := []column{
		{title: "agent", left: true, cell: func(s *Summary) string { return human.Printable(s.Name) }},
		{title: "depth", cell: func(s *Summary) string { return cmp.Or(s.Depth, "-") }},
		{title: "wins", cell: func(s *Summary) string { return percent(s.WinRate) + "%" }},
		{title: "95% interval", cell: func(s *Summary) string { return percent(s.WinRateCI95[0]) + " to " + percent(s.WinRateCI95[1]) }},
		{over: "losses", title: "/100,000", cell: func(s *Summary) string { return lossRate(s.LossesPer100k) }},
	}
	for _, phase := range lossPhases(goal) {
		all = append(all, column{over: "lost at", title: strings.Replace(phase.name, "below_", "<", 1), cell: func(s *Summary) string {
			return human.Printer.Sprintf("%d", s.LostAt[phase.name])
		}})
	}
	all = append(all,
		column{over: "mean", title: "score", cell: func(s *Summary) string { return human.Whole(s.MeanScore) }},
		column{over: "median", title: "score", cell: func(s *Summary) string { return human.Whole(s.MedianScore) }})
	for _, tile := range shownTiles(summaries) {
		name := strconv.Itoa(tile)
		all = append(all, column{over: "reach", title: name, cell: func(s *Summary) string { return percent(s.Reach[name]) + "%" }})
	}
	all = append(all, column{over: "time", title: "/move", cell: func(s *Summary) string { return shortTime(s.SecondsPerMove) }})
	if slices.ContainsFunc(summaries, func(s Summary) bool { return s.Lead != nil }) {
		all = append(all, column{over: "ahead", title: "of next", left: true, cell: func(s *Summary) string { return s.Lead.words() }})
	}
	return all
}

// shownTiles lists the tiles that get a column: from half the goal to the largest that was made.
// Past 32768 there may be many, and only those at which some agent's games ended are shown.
func shownTiles(summaries []Summary) []int {
	goal, tiles := summaries[0].Goal, reachTiles(summaries)
	many := len(tiles) > 0 && tiles[len(tiles)-1] > board.LargestTile
	return slices.DeleteFunc(tiles, func(tile int) bool {
		return tile < goal/2 || tile > goal && !slices.ContainsFunc(summaries, func(s Summary) bool {
			reach := s.Reach[strconv.Itoa(tile)]
			return reach > 0 && (!many || reach > s.Reach[strconv.Itoa(2*tile)])
		})
	})
}

// layOut puts each summary on a line, best first. tabwriter cannot align some columns left and others right.
func layOut(summaries []Summary, columns []column) string {
	const headings = 2
	ranking := order(summaries, byRank)
	lines := make([]string, headings+len(ranking))
	for _, c := range columns {
		cells := []string{c.over, c.title}
		for _, i := range ranking {
			cells = append(cells, c.cell(&summaries[i]))
		}
		width := 0
		for _, cell := range cells {
			width = max(width, utf8.RuneCountInString(cell))
		}
		if c.left {
			width = -width
		}
		for row, cell := range cells {
			lines[row] += fmt.Sprintf("%*s  ", width, cell)
		}
	}
	for row := range lines {
		lines[row] = strings.TrimRight(lines[row], " ") + "\n"
	}
	return strings.Join(lines, "")
}

func (l *Lead) words() string {
	switch {
	case l == nil:
		return ""
	case l.Wins && l.Score:
		return "in wins and score"
	case l.Wins:
		return "in wins"
	case l.Score:
		return "in score"
	}
	return "not significant"
}

func lossRate(per100k float64) string {
	if per100k > 0 && per100k < 10 {
		return fmt.Sprintf("%.2g", per100k)
	}
	return human.Whole(per100k)
}

func shortTime(seconds float64) string {
	for _, unit := range []struct {
		name string
		size float64
	}{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}} {
		if seconds < 999.5*unit.size {
			return fmt.Sprintf("%.3g %s", seconds/unit.size, unit.name)
		}
	}
	return fmt.Sprintf("%.1f s", seconds)
}
