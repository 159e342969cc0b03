package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// tiny returns a recipe of 60 games, with values of --set over it.
func tiny(t *testing.T, sets ...string) *Recipe {
	t.Helper()
	recipe, err := LoadRecipe("td0-4x6", append([]string{
		"workers=1", "network={tuples: [012, 0145], radix: 10}", "train.episodes=60", "validation.games=0",
	}, sets...)...)
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

func tinyRecipe(t *testing.T, sets ...string) *config.Recipe { return tiny(t, sets...).config }

// openTiny starts or resumes a run, and leaves its training to the test.
func openTiny(t *testing.T, recipe *Recipe, dir rundir.Dir) (s *session, closeAll func()) {
	t.Helper()
	s, err := newSession(recipe, Options{Dir: string(dir), Resume: dir.Started()})
	if err == nil {
		closeAll, err = s.open()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, closeAll
}

func newDir(t *testing.T) rundir.Dir { return rundir.Dir(filepath.Join(t.TempDir(), "run")) }

// trainTiny starts or resumes a tiny run.
func trainTiny(t *testing.T, dir rundir.Dir, sets ...string) (Totals, error) {
	t.Helper()
	result, err := Run(t.Context(), tiny(t, sets...), Options{Dir: string(dir), Resume: dir.Started()})
	return result.Totals, err
}

// trained returns the checkpoint of a tiny run.
func trained(t *testing.T, dir rundir.Dir, sets ...string) *model.Contents {
	t.Helper()
	if _, err := trainTiny(t, dir, sets...); err != nil {
		t.Fatal(err)
	}
	return loadModel(t, dir.Latest())
}

func loadModel(t *testing.T, path string) *model.Contents {
	t.Helper()
	m, err := model.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func contents(t *testing.T, dir rundir.Dir) (all []byte) {
	t.Helper()
	for _, path := range []string{dir.Config(), dir.Latest(), dir.Best(), dir.Metrics()} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data...)
	}
	return all
}

func TestEachBudgetEndsTheRun(t *testing.T) {
	for set, reached := range map[string]func(Totals) bool{
		"train.episodes=25": func(got Totals) bool { return got.Episodes == 25 },
		"train.moves=5000":  func(got Totals) bool { return got.Moves >= 5000 && got.Moves < 6000 },
		"train.time=20ms":   func(got Totals) bool { return got.Seconds >= 0.02 && got.Episodes < 1e7 },
	} {
		if got, err := trainTiny(t, newDir(t), "train.episodes=1e7", set); err != nil || !reached(got) {
			t.Errorf("%s gave %+v (%v)", set, got, err)
		}
	}
}

func TestEverySettingOfLearningTakesEffect(t *testing.T) {
	seen := map[string]string{}
	for _, set := range []string{
		"seed=1", "seed=2", "rules.four_chance=0", "network.symmetric=false", "network.initial=1000",
		"train.alpha=0.2", "train.lambda=0.5", "train.coherence=true", "train.interleave=1", "train.step_limit=50",
		"train.schedule.kind=linear", "train.schedule={kind: linear, final: 0.5}", "train.schedule={kind: linear, moves: 1000}",
		"train.starts.share=0.5", "train.starts={share: 0.5, back: 10}", "train.starts={share: 0.5, tile: 64}",
		"objective.kind=risk", "objective.discount=0.9", "objective.survival=1", "objective.score=2", "objective.loss_penalty=100",
		"objective.potential.smoothness=1", "objective.potential.monotonicity=1", "objective.potential.empty=1", "objective.potential.corner=1",
		"objective.phases=[{from: 64, milestone: 100}]", "objective={phase_by: sum, phases: [{from: 64, milestone: 100}]}",
		"objective={phase_by: move, phases: [{from: 64, milestone: 100}]}",
		"steps=[{share: 1}, {share: 1, set: {train.coherence: true}}, {share: 1}]",
		"steps=[{share: 1}, {share: 1, set: {train.coherence: true}}, {share: 1, set: {train.reset_coherence: true}}]",
	} {
		hash := trained(t, newDir(t), set).WeightsSHA256()
		if other, again := seen[hash]; again {
			t.Errorf("%s trains the same weights as %s", set, other)
		}
		seen[hash] = set
	}
}

func TestSeveralWorkersShareTheBudgetAndTheTables(t *testing.T) {
	m := trained(t, newDir(t), append(on2x2, "workers=3", "network.initial=100")...)
	solver := oracle.New(t, m.Rules, reward.Score())
	if score, _ := solver.Play(agent.NewGreedy(m.Network.ValueFunction(), m.Objective)); m.Training.Episodes != 20_000 || score < solver.Best()-2 {
		t.Errorf("%d games gave a mean score of %.2f, and the best is %.2f", m.Training.Episodes, score, solver.Best())
	}
}

// on2x2 gives every afterstate of the smallest board a weight of its own.
var on2x2 = []string{"rules={rows: 2, columns: 2, goal: 16}", "network.tuples=[0145]", "train={episodes: 20k, alpha: 0.3, schedule: {kind: linear, final: 0.01}}"}

func TestShapedTrainingLearnsTheUnshapedWorthsAndAnExportKeepsThem(t *testing.T) {
	for _, c := range []struct {
		sets      []string
		shaping   string
		tolerance float64
	}{
		{[]string{"network.initial=100"}, "{empty: 10, corner: 20, smoothness: 5}", 4},
		{[]string{"network.initial=100", "train.lambda=0.5", "objective.phases.3.milestone=30", "network.by_phase=true"}, "{empty: 10, corner: 20}", 4},
		{[]string{"objective={kind: risk, goal: 16}", "train.alpha=2", "network.initial=3"}, "{empty: 0.1, corner: 0.2}", 0.03},
	} {
		sets := slices.Concat(on2x2, c.sets)
		plain := tinyRecipe(t, sets...)
		truth := oracle.New(t, plain.Rules.Board(), plain.Objective.Spec(plain.Rules.Board()))
		path := filepath.Join(t.TempDir(), "export.safetensors")
		if err := trained(t, newDir(t), append(sets, "objective.potential="+c.shaping)...).Save(path, model.I16); err != nil {
			t.Fatal(err)
		}
		export := loadModel(t, path)
		positions := truth.Positions()
		worths := make([]agent.Worths, len(positions))
		agent.NewGreedy(export.Network.ValueFunction(), export.Objective).Rate(positions, nil, worths)
		var miss float64
		for i := range positions {
			want := truth.Worths(&positions[i])
			miss += math.Abs(float64(slices.Max(worths[i][:]))-slices.Max(want[:])) / float64(len(positions))
		}
		if miss > c.tolerance {
			t.Errorf("%v: the worths are off by %.3g on average", c.sets, miss)
		}
	}
}

// frozen is a rate so small that it rounds to 0.
const frozen = "1e-60"

func TestPromotionGivesEachNewStageTheWeightsThatServedIt(t *testing.T) {
	const twoPhases, fourPhases = "[{from: 64}]", "[{from: 16}, {from: 64}, {from: 128}]"
	base, source := []string{"network.by_phase=true", "objective.phases=" + twoPhases}, newDir(t)
	old := trained(t, source, base...).Network.Tensors()
	if slices.Equal(old[0].Values, old[2].Values) {
		t.Fatal("both stages have learned the same")
	}
	for name, sets := range map[string][]string{
		"a step":       {"train.episodes=120", fmt.Sprintf("steps=[{share: 1}, {share: 1, set: {train.alpha: %s, objective.phases: %s}}]", frozen, fourPhases)},
		"network.from": {"network.from=" + string(source), "train.alpha=" + frozen, "objective.phases=" + fourPhases},
	} {
		promoted := trained(t, newDir(t), slices.Concat(base, sets)...).Network.Tensors()
		for i, from := range []int{0, 1, 0, 1, 2, 3, 2, 3} {
			if !slices.Equal(promoted[i].Values, old[from].Values) {
				t.Errorf("by %s, %s is not the old %s", name, promoted[i].Name, old[from].Name)
			}
		}
	}
}

func TestAModelThatDoesNotFitNetworkFromIsRefused(t *testing.T) {
	source := newDir(t)
	trained(t, source, "network.by_phase=true")
	for set, want := range map[string]string{
		"network.radix=9":        "has other tables",
		"objective.kind=risk":    "is a score model",
		"rules.rows=3":           "trained on a 4x4 board",
		"network.by_phase=false": "can be split but not joined",
		"network.from=nowhere":   "nowhere is not a model file",
	} {
		dir := newDir(t)
		_, err := trainTiny(t, dir, "network.by_phase=true", "network.from="+string(source), set)
		if !fault.IsInput(err) || !strings.Contains(err.Error(), "network.from") || !strings.Contains(err.Error(), want) || dir.Claimed() {
			t.Errorf("%s gave %v, want an error with %q and no folder", set, err, want)
		}
	}
}

func TestDivergenceNamesTheSettingAndKeepsTheCheckpoint(t *testing.T) {
	for _, sets := range [][]string{{"train.lambda=0"}, {"train.lambda=0.5"}, {"objective.kind=risk"}} {
		dir := newDir(t)
		good := trained(t, dir, sets...).WeightsSHA256()
		_, err := trainTiny(t, dir, append(sets, "train={episodes: 2000, alpha: 5000}")...)
		if !errors.Is(err, td.ErrDiverged) || !strings.Contains(err.Error(), "lower train.alpha") || !strings.Contains(err.Error(), dir.Latest()) {
			t.Errorf("%v gave %v", sets, err)
		}
		if loadModel(t, dir.Latest()).WeightsSHA256() != good {
			t.Errorf("%v: the checkpoint has changed", sets)
		}
		if m := trained(t, dir, append(sets, "train={episodes: 70, alpha: 0.1}")...); m.Training.Episodes != 70 {
			t.Errorf("%v: with the old alpha the run went on to %d games", sets, m.Training.Episodes)
		}
	}
}

func TestANewRunNeverOverwritesAnOldOne(t *testing.T) {
	dir := newDir(t)
	trained(t, dir)
	before := contents(t, dir)
	_, err := Run(context.Background(), &Recipe{config: tinyRecipe(t, "seed=2")}, Options{Dir: string(dir)})
	if !fault.IsInput(err) || !strings.Contains(err.Error(), "--resume") || !bytes.Equal(contents(t, dir), before) {
		t.Errorf("got %v", err)
	}
}
