package eval

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/stats"
)

// Report is a comparison in figures, as `rl2048 eval --json` gives it.
type Report struct {
	// Agents are in the order in which they were given.
	Agents []Summary `json:"agents"`
	// Comparisons has every two agents, in order of their ranks.
	Comparisons []Comparison `json:"comparisons"`
	Rules       board.Rules  `json:"rules"`
	Seed        uint64       `json:"seed"`
	UntilWin    bool         `json:"until_win"`
	// MoveLimit is the number of moves after which a game was cut short.
	MoveLimit int64 `json:"move_limit"`
	// Interrupted tells that fewer games were played than were asked for, and StopReason why.
	Interrupted bool   `json:"interrupted"`
	StopReason  string `json:"stop_reason,omitempty"`
}

// Comparison tests two agents against each other on the games that both played. First has the better rank.
type Comparison struct {
	First               string     `json:"first"`
	Second              string     `json:"second"`
	OnlyFirstWon        int64      `json:"only_first_won"`
	OnlySecondWon       int64      `json:"only_second_won"`
	Wins                Test       `json:"wins"`
	ScoreDifference     float64    `json:"score_difference"`
	ScoreDifferenceCI95 [2]float64 `json:"score_difference_ci95"`
	Score               Test       `json:"score"`
}

// Test is the outcome of a two-sided test.
type Test struct {
	P float64 `json:"p"`
	// AdjustedP allows for all the pairs of the report, and decides Significant.
	AdjustedP   float64 `json:"adjusted_p"`
	Significant bool    `json:"significant"`
}

// Report ranks the players by wins and then by score, and tests every pair. Where games
// end at the goal, equal winners are ranked by the fewest early losses, and then by the fewest moves.
func (r *Result) Report() *Report {
	report := &Report{Comparisons: []Comparison{}, Rules: r.Rules, Seed: r.Seed, UntilWin: r.UntilWin}
	report.MoveLimit = cmp.Or(r.MoveLimit, DefaultMoveLimit(r.Rules))
	if r.Stopped != nil {
		report.Interrupted, report.StopReason = true, r.Stopped.Error()
	}
	for _, entry := range r.Entries {
		summary := Summarise(entry.Name, entry.Tally)
		summary.Depth = entry.Depth
		report.Agents = append(report.Agents, summary)
	}
	ranking := order(report.Agents, report.bestFirst)
	var withNext []int // the comparison of each place with the next
	for place, first := range ranking {
		report.Agents[first].Rank = place + 1
		withNext = append(withNext, len(report.Comparisons))
		for _, second := range ranking[place+1:] {
			report.Comparisons = append(report.Comparisons, r.compare(first, second))
		}
	}
	adjust(report.Comparisons, func(c *Comparison) *Test { return &c.Wins })
	adjust(report.Comparisons, func(c *Comparison) *Test { return &c.Score })
	for place, first := range ranking[:len(ranking)-1] {
		c := report.Comparisons[withNext[place]]
		inScore := c.Score.Significant && c.ScoreDifference > 0 && report.scoreCounts(&report.Agents[ranking[place+1]])
		report.Agents[first].Lead = &Lead{Wins: c.Wins.Significant, Score: inScore}
	}
	return report
}

// order returns the indices of the summaries, sorted by a comparison.
func order(s []Summary, compare func(a, b *Summary) int) []int {
	indices := make([]int, len(s))
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, func(a, b int) int { return compare(&s[a], &s[b]) })
	return indices
}

func byRank(a, b *Summary) int { return a.Rank - b.Rank }

// scoreCounts reports whether an agent's score tells of its strength. A game that ends at the goal scores more if it is won later.
func (r *Report) scoreCounts(s *Summary) bool { return !r.UntilWin || s.Wins == 0 }

func (r *Report) bestFirst(a, b *Summary) int {
	if a.Wins != b.Wins || r.scoreCounts(a) {
		return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.MeanScore, a.MeanScore))
	}
	phases := lossPhases(a.Goal)
	earliest, early := phases[0].name, phases[1].name
	return cmp.Or(cmp.Compare(a.LostAt[earliest], b.LostAt[earliest]), cmp.Compare(a.LostAt[early], b.LostAt[early]), cmp.Compare(a.Moves, b.Moves))
}

func (r *Result) compare(first, second int) Comparison {
	a, b, pair := r.Entries[first], r.Entries[second], r.Pairs[pairIndex(first, second)]
	games, moreWins, morePoints := r.Games(), a.Tally.Wins-b.Tally.Wins, a.Tally.points()-b.Tally.points()
	c := Comparison{
		First: a.Name, Second: b.Name, OnlyFirstWon: (pair.Split + moreWins) / 2, OnlySecondWon: (pair.Split - moreWins) / 2,
		ScoreDifference: a.Tally.share(morePoints),
	}
	var standardError float64
	if n := float64(games); games > 1 {
		// In whole numbers, the subtraction loses no digits.
		sum := big.NewInt(morePoints)
		spread := new(big.Int).Mul(pair.Squares, big.NewInt(games))
		exact, _ := spread.Sub(spread, sum.Mul(sum, sum)).Float64()
		standardError = math.Sqrt(max(0, exact)/(n-1)) / n
	}
	c.ScoreDifferenceCI95 = stats.MeanInterval(c.ScoreDifference, standardError, games)
	c.Wins.P, c.Score.P = stats.McNemarP(c.OnlyFirstWon, c.OnlySecondWon), stats.MeanP(c.ScoreDifference, standardError, games)
	return c
}

// adjust completes one test of each comparison. All pairs count, since the results pick which are neighbours.
func adjust(comparisons []Comparison, test func(*Comparison) *Test) {
	ps := make([]float64, len(comparisons))
	for i := range comparisons {
		ps[i] = test(&comparisons[i]).P
	}
	for i, p := range stats.Holm(ps) {
		t := test(&comparisons[i])
		t.AdjustedP, t.Significant = p, p < stats.Alpha
	}
}
