package sweep

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/stats"
)

// rank gives each setting's runs these wins out of 1,000 games, and a score that falls as they rise. -1 is a failed run.
func rank(t *testing.T, s *Sweep, wins ...[]int64) *Ranking {
	t.Helper()
	for i, one := range s.settings {
		for j, r := range one.runs {
			must(t, r.prepare())
			if won := wins[i][j]; won >= 0 {
				score := float64(2000 - won)
				summary := eval.Summary{Games: 1000, Wins: won, WinRate: float64(won) / 1000, MeanScore: score, MeanScoreCI95: [2]float64{score - 6, score + 6}}
				must(t, writeJSON(filepath.Join(r.Dir, resultFile), result{Eval: s.eval, Summary: &summary}))
			} else {
				must(t, os.WriteFile(filepath.Join(r.Dir, logFile), []byte("earlier\nrl2048: it broke\n"), 0o666))
			}
		}
	}
	ranking, err := s.Rank()
	must(t, err)
	return ranking
}

func TestRankingAndIntervals(t *testing.T) {
	text := base + "seeds: 3\nvariants: {dead: , lucky: , \"spread\\tout\": , perfect: {train.alpha: 0.7}}"
	wins := [][]int64{{-1, -1, -1}, {1000, -1, 1000}, {900, 920, 940}, {1000, 1000, 1000}}
	ranking := rank(t, load(t, text), wins...)
	var table strings.Builder
	must(t, ranking.WriteTable(&table))
	// t is 4.3027 at 2 degrees of freedom, and the standard error 0.02/√3. Wilson's interval for 3,000 of 3,000 begins at 3000/3003.84.
	for _, want := range []string{
		"1 perfect 3 100.00% (99.87 to 100.00) 0 (0 to 128) 1,000 (997 to 1,003)",
		`2 "spread\tout" 3 92.00% (87.03 to 96.97) 8,000 (3,032 to 12,968) 1,080 (1,030 to 1,130)`,
		"3 lucky 2 of 3 100.00%", "- dead 0 of 3 -", "seed-2: it broke",
	} {
		if !strings.Contains(strings.Join(strings.Fields(table.String()), " "), want) {
			t.Errorf("the table lacks %s:\n%s", want, &table)
		}
	}
	best, err := config.Load(ranking.BestConfig)
	must(t, err)
	if best.Train.Alpha != 0.7 || ranking.Unfinished != 4 {
		t.Errorf("the best config has alpha %v, and %d runs are unfinished", best.Train.Alpha, ranking.Unfinished)
	}
	if first := rank(t, load(t, text, "rank_by=score"), wins...).Settings[0]; first.Name != "spread\tout" {
		t.Errorf("by score, %s is first", first.Name)
	}
}

func TestOneSeedGetsTheIntervalOfItsGames(t *testing.T) {
	got := rank(t, load(t, base), []int64{900}).Settings[0]
	if got.WinRateCI95 != stats.Wilson(900, 1000) || math.Abs(got.MeanScoreCI95[1]-1106) > 1e-9 {
		t.Errorf("got %+v", got.Figures)
	}
}
