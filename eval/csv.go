package eval

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/internal/format/human"
)

// WriteCSV prints a row for each agent, best first.
func (r *Report) WriteCSV(w io.Writer) error {
	var rows [][]string
	for _, i := range order(r.Agents, byRank) {
		names, values := r.Agents[i].fields(reachTiles(r.Agents))
		if rows == nil {
			rows = append(rows, names)
		}
		rows = append(rows, values)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (s *Summary) fields(tiles []int) (names, values []string) {
	text := func(name, value string) { names, values = append(names, name), append(values, value) }
	number := func(name string, x float64) { text(name, strconv.FormatFloat(x, 'f', -1, 64)) }
	count := func(name string, n int64) { text(name, strconv.FormatInt(n, 10)) }

	count("rank", int64(s.Rank))
	text("name", inert(s.Name))
	text("depth", inert(s.Depth))
	count("games", s.Games)
	count("wins", s.Wins)
	number("win_rate", s.WinRate)
	number("win_rate_low", s.WinRateCI95[0])
	number("win_rate_high", s.WinRateCI95[1])
	number("losses_per_100k", s.LossesPer100k)
	for _, phase := range lossPhases(s.Goal) {
		count("lost_at_"+phase.name, s.LostAt[phase.name])
	}
	number("mean_score", s.MeanScore)
	number("mean_score_low", s.MeanScoreCI95[0])
	number("mean_score_high", s.MeanScoreCI95[1])
	number("median_score", s.MedianScore)
	for _, tile := range tiles {
		number("reach_"+strconv.Itoa(tile), s.Reach[strconv.Itoa(tile)])
	}
	count("overflows", s.Overflows)
	count("moves", s.Moves)
	number("moves_per_second", s.MovesPerSecond)
	number("seconds_per_move", s.SecondsPerMove)
	var wins, score string
	if s.Lead != nil {
		wins, score = strconv.FormatBool(s.Lead.Wins), strconv.FormatBool(s.Lead.Score)
	}
	text("ahead_in_wins", wins)
	text("ahead_in_score", score)
	count("truncated", s.Truncated)
	count("undecided", s.Undecided)
	count("forfeits", s.Forfeits)
	return names, values
}

// inert keeps a spreadsheet from taking a text for a formula.
func inert(text string) string {
	if text = human.Printable(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
