package sweep

import "github.com/rl2048/rl2048/internal/stats"

// maxCompared bounds the settings of one table that are tested against each other.
const maxCompared = 30

// Comparison tests whether two settings differ in what the sweep is ranked by.
type Comparison struct {
	// First ranks above Second, and Difference is its figure less that of Second.
	First      string  `json:"first"`
	Second     string  `json:"second"`
	Difference float64 `json:"difference"`
	// P is from Welch's test over seeds. AdjustedP allows for the other pairs of the table, by Holm's method.
	P           float64 `json:"p"`
	AdjustedP   float64 `json:"adjusted_p"`
	Significant bool    `json:"significant"`

	first, second *SettingResult
}

// compare tests each pair of the ranked settings that can be tested, and fills in their AheadOf.
func compare(ranked []SettingResult, rankBy string) (pairs []Comparison) {
	ranked = ranked[:min(len(ranked), maxCompared)]
	var ps []float64
	for i := range ranked {
		for j := i + 1; j < len(ranked); j++ {
			if first, second := &ranked[i], &ranked[j]; canCompare(first, second, rankBy) {
				a, b := first.means[rankBy], second.means[rankBy]
				ps = append(ps, stats.WelchP(a, b))
				pairs = append(pairs, Comparison{First: first.Name, Second: second.Name, Difference: a.Value - b.Value, first: first, second: second})
			}
		}
	}
	for i, adjusted := range stats.Holm(ps) {
		pair := &pairs[i]
		if pair.P, pair.AdjustedP, pair.Significant = ps[i], adjusted, adjusted < stats.Alpha; pair.Significant {
			pair.first.AheadOf = append(pair.first.AheadOf, pair.second.Rank)
		}
	}
	return pairs
}

func canCompare(first, second *SettingResult, rankBy string) bool {
	if !first.complete() || !second.complete() || min(first.Seeds, second.Seeds) < 2 {
		return false
	}
	// A lower bound on the moves can show that a setting is slower, but never that it is faster.
	return rankBy != byMoves || first.Target.Reached == first.Seeds && first.Target.Moves <= second.Target.Moves
}
