package sweep

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/train"
)

// criteria say how a sweep's runs are judged.
type criteria struct {
	Name          string     `json:"name"`
	RankBy        string     `json:"rank_by"`
	TargetWinRate winRate    `json:"target_win_rate,omitempty"`
	Eval          Evaluation `json:"eval"`
}

// Ranking is the result of a sweep, as --json gives it.
type Ranking struct {
	criteria
	// Settings has the best first, for each set of rules in turn. Those with unfinished runs come after the others.
	Settings    []SettingResult `json:"settings"`
	Comparisons []Comparison    `json:"comparisons"`
	Unfinished  int             `json:"unfinished_runs"`
	// BestConfig is the path of the best setting's config. It is empty if no run has finished or the rules differ.
	BestConfig string `json:"best_config"`

	// contests splits Settings into those that are ranked against each other.
	contests [][]SettingResult
}

// SettingResult sums up the runs of a setting.
type SettingResult struct {
	Name    string            `json:"name"`
	Variant string            `json:"variant"`
	Values  map[string]string `json:"values"`
	// Rules names the rules in which the sweep's settings differ. Rank counts from 1 among
	// the settings with the same Rules, and is 0 without a finished run.
	Rules string `json:"rules"`
	Rank  int    `json:"rank"`
	// AheadOf lists the ranks of the settings that are significantly worse.
	AheadOf []int `json:"ahead_of"`
	// Seeds counts the finished runs. Without any, Figures is nil.
	Seeds int `json:"seeds"`
	*Figures
	Runs []RunResult `json:"runs"`

	setting *setting
}

// RunResult is what one run came to: Train and Eval, or else Error.
type RunResult struct {
	Dir   string        `json:"dir"`
	Seed  int64         `json:"seed"`
	Train *train.Totals `json:"train,omitempty"`
	Eval  *eval.Summary `json:"eval,omitempty"`
	// MovesToTarget is nil unless the run reached the target win rate.
	MovesToTarget *float64 `json:"moves_to_target,omitempty"`
	// Extended tells that the run began with a smaller budget.
	Extended bool   `json:"extended,omitempty"`
	Error    string `json:"error,omitempty"`
}

func (r *Run) outcome() RunResult {
	done, ok := r.finished()
	if !ok {
		return RunResult{Dir: r.Dir, Seed: r.Seed, Error: r.failure()}
	}
	outcome := RunResult{Dir: r.Dir, Seed: r.Seed, Train: &done.Train, Eval: done.Summary, Extended: r.lastJob().Extended}
	if target := r.sweep.TargetWinRate; target != 0 {
		var err error
		if outcome.MovesToTarget, err = target.movesToReach(rundir.Dir(r.Dir)); err != nil {
			return RunResult{Dir: r.Dir, Seed: r.Seed, Error: err.Error()}
		}
	}
	return outcome
}

// Rank gathers the results so far, and writes them and the best config to the sweep's folder.
func (s *Sweep) Rank() (*Ranking, error) {
	ranking, path := s.Ranking(), filepath.Join(s.Dir, bestFile)
	if best := ranking.Settings[0]; best.Figures != nil && len(ranking.contests) == 1 {
		ranking.BestConfig = path
		text, err := best.setting.runs[0].config().YAML()
		if err := cmp.Or(err, atomicfile.WriteBytes(path, []byte(text))); err != nil {
			return nil, err
		}
	} else if len(ranking.contests) > 1 { // an earlier one would pass for the best of them all
		if err := removeIfThere(path); err != nil {
			return nil, err
		}
	}
	return ranking, writeJSON(filepath.Join(s.Dir, rankingFile), ranking)
}

// Ranking gathers the results so far.
func (s *Sweep) Ranking() *Ranking {
	ranking := &Ranking{criteria: s.criteria, Comparisons: []Comparison{}}
	labels, order := s.rulesLabels(), map[string]int{}
	for i, one := range s.settings {
		row := SettingResult{Name: one.recipe.Name, Variant: one.variant, Values: one.values, Rules: labels[i], AheadOf: []int{}, setting: one}
		for _, r := range one.runs {
			row.Runs = append(row.Runs, r.outcome())
		}
		finished := slices.DeleteFunc(slices.Clone(row.Runs), func(r RunResult) bool { return r.Eval == nil })
		row.Seeds, row.Figures = len(finished), figuresOf(finished, s.TargetWinRate != 0 || s.RankBy == byMoves)
		ranking.Unfinished += len(row.Runs) - row.Seeds
		ranking.Settings = append(ranking.Settings, row)
		order[row.Rules] = cmp.Or(order[row.Rules], i+1)
	}
	slices.SortStableFunc(ranking.Settings, func(a, b SettingResult) int {
		return cmp.Or(order[a.Rules]-order[b.Rules], slices.Compare(b.merit(s.RankBy, s.Eval.UntilWin), a.merit(s.RankBy, s.Eval.UntilWin)))
	})
	for rest := ranking.Settings; len(rest) > 0; {
		size := 0
		for ; size < len(rest) && rest[size].Rules == rest[0].Rules; size++ {
			if rest[size].Figures != nil {
				rest[size].Rank = size + 1
			}
		}
		ranking.contests = append(ranking.contests, rest[:size])
		ranking.Comparisons, rest = append(ranking.Comparisons, compare(rest[:size], s.RankBy)...), rest[size:]
	}
	return ranking
}

// rulesLabels names, for each setting, its rules that are not those of all settings. The goal does not bear on a score.
func (s *Sweep) rulesLabels() []string {
	resolved := make([]map[string]string, len(s.settings))
	for i, one := range s.settings {
		resolved[i], _ = yamlfile.Flatten(&one.recipe.Rules) // numbers can always be written
	}
	differing := slices.DeleteFunc(yamlfile.Differing(resolved...), func(key string) bool { return key == "goal" && s.RankBy == byScore })
	labels := make([]string, len(s.settings))
	for i := range s.settings {
		var words []string
		for _, key := range differing {
			words = append(words, "rules."+key+"="+cmp.Or(resolved[i][key], "unset"))
		}
		labels[i] = strings.Join(words, ", ")
	}
	return labels
}

// Recipe returns the setting's config, with any seed.
func (r *SettingResult) Recipe() *config.Recipe { return r.setting.recipe }

func (r *SettingResult) complete() bool { return r.Seeds == len(r.Runs) }

// merit lists what settings are compared by, in order. A setting with a failed
// run cannot lead, because its surviving seeds flatter it.
func (r *SettingResult) merit(rankBy string, untilWin bool) []float64 {
	if r.Figures == nil {
		return nil
	}
	complete, tieBreak := float64(r.Seeds/len(r.Runs)), r.MeanScore
	if untilWin && r.WinRate > 0.5 { // a slow win scores more
		tieBreak = -r.gameMoves
	}
	switch {
	case rankBy == byScore:
		return []float64{complete, r.MeanScore, r.WinRate}
	case rankBy != byMoves:
		return []float64{complete, r.WinRate, tieBreak}
	case r.Target.Reached == 0: // its moves are only its budget
		return []float64{complete, 0, r.WinRate, tieBreak}
	}
	return []float64{complete, float64(r.Target.Reached) / float64(r.Seeds), -r.Target.Moves, r.WinRate}
}
