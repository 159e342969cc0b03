package sweep

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/stats"
	"github.com/rl2048/rl2048/train"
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
				must(t, writeJSON(filepath.Join(r.Dir, resultFile), result{Train: train.Totals{Episodes: 50, Moves: 9000}, Eval: s.Eval, Summary: &summary}))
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
	must(t, ranking.WriteTable(&table, 0))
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

func words(t *testing.T, ranking *Ranking) string {
	t.Helper()
	var table strings.Builder
	must(t, ranking.WriteTable(&table, 0))
	return strings.Join(strings.Fields(table.String()), " ")
}

func TestOnlyClearDifferencesAreCalledSignificant(t *testing.T) {
	ranking := rank(t, load(t, base+"seeds: 3\nvariants: {a: , b: , c: , failed: }"), []int64{900, 920, 940}, []int64{890, 910, 930}, []int64{500, 520, 540}, []int64{0, 0, -1})
	// For a and c, t = 0.4/(0.02·√(2/3)) at 4 degrees of freedom, where p = 1 - x(3 - x²)/2 with x = t/√(4 + t²). It is the least of three.
	x := math.Sqrt(600.0 / 604)
	if pair, want := ranking.Comparisons[1], 1-x*(3-x*x)/2; len(ranking.Comparisons) != 3 || pair.Second != "c" || math.Abs(pair.AdjustedP/(3*want)-1) > 1e-6 {
		t.Errorf("got %+v, want a p of %v", ranking.Comparisons, want)
	}
	for _, want := range []string{"1,130) #3 2 b", "1,140) #3 3 c", "1,530) - 4 failed", "#1 and #2 do not differ significantly in wins (p = 0.57)"} {
		if got := words(t, ranking); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	// Seeds that agree by chance are no evidence: a game in a thousand is within the noise of the games.
	if lucky := rank(t, load(t, base+"seeds: 3\nvariants: {a: , b: }"), []int64{901, 901, 902}, []int64{900, 900, 900}); lucky.Comparisons[0].P < 0.5 {
		t.Errorf("got %+v", lucky.Comparisons)
	}
	if one := rank(t, load(t, base+"variants: {a: , b: }"), []int64{900}, []int64{100}); len(one.Comparisons) > 0 || !strings.Contains(words(t, one), "One seed cannot") {
		t.Errorf("got %+v", one.Comparisons)
	}
}

func TestDifferentRulesAreRankedApart(t *testing.T) {
	for key, values := range map[string]string{"rules.goal": "[512, 1024]", "rules.four_chance": "[0.1, 0.5]", "rules.spawns": "[{2: 0.9, 8: 0.1}, {2: 0.5, 8: 0.5}]"} {
		text := base + "seeds: 2\nvariants: {a: , b: }\ngrid: {" + key + ": " + values + "}"
		wins := [][]int64{{900, 910}, {100, 110}, {800, 810}, {200, 210}}
		ranking := rank(t, load(t, text), wins...)
		var got string
		for _, s := range ranking.Settings {
			got += fmt.Sprint(s.Rank, s.Variant, " ")
		}
		if got != "1a 2b 1b 2a " || len(ranking.Comparisons) != 2 || ranking.BestConfig != "" || strings.Count(words(t, ranking), "With "+key) != 2 {
			t.Errorf("%s: got %s in %s", key, got, words(t, ranking))
		}
		if byScore := rank(t, load(t, text, "rank_by=score"), wins...); (byScore.BestConfig != "") != (key == "rules.goal") {
			t.Errorf("%s: a score depends on every rule but the goal, and the best is %q", key, byScore.BestConfig)
		}
	}
}

func TestRankingByMovesToAWinRate(t *testing.T) {
	s := load(t, base+"seeds: 2\nvariants: {never: , slow: , fast: }\nrank_by: moves\ntarget_win_rate: 50%")
	// A point has 1,000 moves. The first is a lucky streak of too few games.
	for i, curves := range [][][]float64{{{0, 0.4}, {0, 0.3}}, {{0, 0, 0.4, 0.6}, {0, 0, 0.2, 0.6}}, {{0.1, 0.9, 0.1}, {0.3, 0.8}}} {
		for j, rates := range curves {
			lines := `{"source": "train", "moves": 0, "games": 5, "win_rate": 1}` + "\n" + `{"source": "validation", "games": 900, "win_rate": 1}` + "\n"
			for at, rate := range rates {
				lines += fmt.Sprintf(`{"source": "train", "moves": %d, "games": 200, "win_rate": %v}`+"\n", 1000*(at+1), rate)
			}
			must(t, s.settings[i].runs[j].prepare())
			must(t, os.WriteFile(filepath.Join(s.settings[i].runs[j].Dir, "metrics.jsonl"), []byte(lines), 0o666))
		}
	}
	ranking := rank(t, s, []int64{990, 990}, []int64{900, 900}, []int64{800, 800})
	var got string
	for _, s := range ranking.Settings {
		got += fmt.Sprint(s.Name, " ", s.Target.Reached, " ", s.Target.Moves, ", ")
	}
	if table := words(t, ranking); got != "fast 2 950, slow 2 3125, never 0 9000, " || !strings.Contains(table, "over 9k (0 of 2 reached it)") {
		t.Errorf("got %s in %s", got, table)
	}
}

func TestLongNamesFitTheTerminal(t *testing.T) {
	ranking := rank(t, load(t, base+`grid: {network.tuples: [["0123", "4567", "0145", "1256", "569a", "0124", "1235", "0125", "4568", "567a"]]}`), []int64{900})
	for columns, limit := range map[int]int{0: 130, 80: 80, 40: 40} {
		var text strings.Builder
		must(t, ranking.WriteTable(&text, columns))
		table, folders, _ := strings.Cut(text.String(), "Runs:")
		if widest(table) > limit || !strings.Contains(table, "10]]") || !strings.Contains(table, "90.00%") || !strings.Contains(folders, ranking.Settings[0].Runs[0].Dir) {
			t.Errorf("in %d columns:\n%s", columns, &text)
		}
	}
}

func TestOfEqualWinnersUntilTheWinTheFasterIsFirst(t *testing.T) {
	setting := func(moves int64) *SettingResult {
		runs := []RunResult{{Train: &train.Totals{}, Eval: &eval.Summary{Games: 10, Wins: 10, WinRate: 1, Moves: moves, MeanScore: float64(2 * moves)}}}
		return &SettingResult{Runs: runs, Seeds: 1, Figures: figuresOf(runs, false)}
	}
	for untilWin, want := range map[bool]int{true: 1, false: -1} {
		if got := slices.Compare(setting(9500).merit(byWins, untilWin), setting(9900).merit(byWins, untilWin)); got != want {
			t.Errorf("with until_win %v, the faster compares as %d", untilWin, got)
		}
	}
}
