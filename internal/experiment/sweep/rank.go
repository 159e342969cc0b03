package sweep

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/stats"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/train"
)

// Ranking is the result of a sweep, as --json gives it.
type Ranking struct {
	Name   string     `json:"name"`
	RankBy string     `json:"rank_by"`
	Eval   Evaluation `json:"eval"`
	// Settings has the best first. Those with unfinished runs come after all the others.
	Settings   []SettingResult `json:"settings"`
	Unfinished int             `json:"unfinished_runs"`
	// BestConfig is the path of the best setting's config, or empty if no run has finished.
	BestConfig string `json:"best_config"`
}

// SettingResult sums up the runs of a setting.
type SettingResult struct {
	Name    string            `json:"name"`
	Variant string            `json:"variant"`
	Values  map[string]string `json:"values"`
	// Seeds counts the finished runs. Without any, Figures is nil.
	Seeds int `json:"seeds"`
	*Figures
	Runs []RunResult `json:"runs"`

	setting *setting
}

// Figures are totals and means over a setting's finished runs.
type Figures struct {
	Games         int64      `json:"games"`
	Wins          int64      `json:"wins"`
	WinRate       float64    `json:"win_rate"`
	WinRateCI95   [2]float64 `json:"win_rate_ci95"`
	Losses        float64    `json:"losses_per_100k"`
	LossesCI95    [2]float64 `json:"losses_per_100k_ci95"`
	MeanScore     float64    `json:"mean_score"`
	MeanScoreCI95 [2]float64 `json:"mean_score_ci95"`
	TrainMoves    float64    `json:"train_moves"`
	TrainSeconds  float64    `json:"train_seconds"`
}

// RunResult is what one run came to: Train and Eval, or else Error.
type RunResult struct {
	Dir   string        `json:"dir"`
	Seed  int64         `json:"seed"`
	Train *train.Totals `json:"train,omitempty"`
	Eval  *eval.Summary `json:"eval,omitempty"`
	Error string        `json:"error,omitempty"`
}

func (r *Run) outcome() RunResult {
	if done, ok := r.finished(); ok {
		return RunResult{Dir: r.Dir, Seed: r.Seed, Train: &done.Train, Eval: done.Summary}
	}
	return RunResult{Dir: r.Dir, Seed: r.Seed, Error: r.failure()}
}

// Rank gathers the results so far, and writes them and the best config to the sweep's folder.
func (s *Sweep) Rank() (*Ranking, error) {
	ranking := &Ranking{Name: s.Name, RankBy: s.rankBy, Eval: s.eval}
	for _, one := range s.settings {
		row := SettingResult{Name: one.config.Name, Variant: one.variant, Values: one.values, setting: one}
		for _, r := range one.runs {
			row.Runs = append(row.Runs, r.outcome())
		}
		finished := slices.DeleteFunc(slices.Clone(row.Runs), func(r RunResult) bool { return r.Eval == nil })
		row.Seeds, row.Figures = len(finished), figuresOf(finished)
		ranking.Unfinished += len(row.Runs) - row.Seeds
		ranking.Settings = append(ranking.Settings, row)
	}
	slices.SortStableFunc(ranking.Settings, func(a, b SettingResult) int { return slices.Compare(b.merit(s.rankBy), a.merit(s.rankBy)) })

	if best := ranking.Settings[0]; best.Figures != nil {
		ranking.BestConfig = filepath.Join(s.Dir, "best.yaml")
		text, err := best.setting.runs[0].config().YAML()
		if err := cmp.Or(err, atomicfile.WriteBytes(ranking.BestConfig, []byte(text))); err != nil {
			return nil, err
		}
	}
	return ranking, writeJSON(filepath.Join(s.Dir, "results.json"), ranking)
}

// merit lists what settings are compared by, in order. A setting with a failed
// run cannot lead, because its surviving seeds flatter it.
func (r *SettingResult) merit(rankBy string) []float64 {
	if r.Figures == nil {
		return nil
	}
	complete := float64(r.Seeds / len(r.Runs))
	if rankBy == byScore {
		return []float64{complete, r.MeanScore, r.WinRate}
	}
	return []float64{complete, r.WinRate, r.MeanScore}
}

func figuresOf(runs []RunResult) *Figures {
	if len(runs) == 0 {
		return nil
	}
	f, n := &Figures{}, float64(len(runs))
	var winRates, scores []float64
	var scoreMargin float64 // over the games alone
	for _, r := range runs {
		f.Games, f.Wins = f.Games+r.Eval.Games, f.Wins+r.Eval.Wins
		f.TrainMoves, f.TrainSeconds = f.TrainMoves+float64(r.Train.Moves)/n, f.TrainSeconds+r.Train.Seconds/n
		winRates, scores = append(winRates, r.Eval.WinRate), append(scores, r.Eval.MeanScore)
		scoreMargin = math.Hypot(scoreMargin, (r.Eval.MeanScoreCI95[1]-r.Eval.MeanScore)/n)
	}
	f.WinRate, f.MeanScore = float64(f.Wins)/float64(f.Games), stat.Mean(scores, nil)

	// Seeds that agree by chance must not give a narrower interval than the games alone allow.
	overGames, margin := stats.Wilson(f.Wins, f.Games), marginOverSeeds(winRates)
	f.WinRateCI95 = [2]float64{max(0, min(overGames[0], f.WinRate-margin)), min(1, max(overGames[1], f.WinRate+margin))}
	margin = max(marginOverSeeds(scores), scoreMargin)
	f.MeanScoreCI95 = [2]float64{max(0, f.MeanScore-margin), f.MeanScore + margin}

	f.Losses = 1e5 * float64(f.Games-f.Wins) / float64(f.Games)
	f.LossesCI95 = [2]float64{1e5 * (1 - f.WinRateCI95[1]), 1e5 * (1 - f.WinRateCI95[0])}
	return f
}

// marginOverSeeds returns half of Student's 95% interval for the mean, or 0 for one value.
func marginOverSeeds(values []float64) float64 {
	n := float64(len(values))
	if n < 2 {
		return 0
	}
	return stats.MeanInterval(0, stat.StdErr(stat.StdDev(values, nil), n), int64(len(values)))[1]
}
