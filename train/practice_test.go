package train

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

var drilled = []string{
	"rules.goal=256", "objective.kind=risk", "train={alpha: 4, lambda: 0.5, coherence: true, spawns: {2: 0.7, 4: 0.3}, spawns_share: 0.5}",
	"train.drills={share: 0.6, pool: 40}", "train.phases=[{from: 64, crowding: 0.1, spawns: {2: 0.5, 8: 0.5}}]",
}

var stretched = []string{
	"network={tuples: {small: [012, 0145], mine: [0123]}, views: {mine: [16, 64]}}", "objective.kind=risk", "train={alpha: 4, lambda: 0.5, sample: true, coherence: true}",
	"train.stretches={share: 0.9, size: 64, snake: 0.1}", "train.drills={share: 0.3, pool: 40, surprise: true}", "train.phases=[{from: 64, stretches: 2}]",
}

func TestAModelHoldsTheRulesOfPlayAndNotThoseOfPractice(t *testing.T) {
	if rules := trained(t, newDir(t), drilled...).Rules; rules != (board.Rules{Rows: 4, Columns: 4, Goal: 256, FourChance: 0.1}) {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestWorkersThatMergeAreReproducibleAndResumeToTheSameWeights(t *testing.T) {
	for _, own := range [][]string{nil, drilled, stretched} {
		sets := append([]string{"workers=3", "train.merge_every=300", "train.episodes=200"}, own...)
		want, dir := trained(t, newDir(t), sets...), newDir(t)
		for range 3 {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s, closeAll := openTiny(t, tiny(t, sets...), dir)
			games := 7
			s.workers[1] = watchedWorker{s.workers[1], func() {
				if games--; games == 0 {
					cancel()
					s.halt()
				}
			}}
			err := s.train(ctx)
			if closeAll(); err != nil || s.Episodes >= 200 {
				t.Fatalf("stopped after %d games: %v", s.Episodes, err)
			}
		}
		got := trained(t, dir, sets...)
		if got.WeightsSHA256() != want.WeightsSHA256() || got.Training.Episodes != 200 {
			t.Errorf("the resumed run has other weights: %+v, and unbroken %+v", got.Training, want.Training)
		}
	}
}

func TestMergesComeToTheSumOfUnrelatedChangesAndToALessonThatAllLearn(t *testing.T) {
	table := mergedTable{learned: learned{weights: []float32{0, 0, 0}}, velocity: []float32{0, 0, 0}}
	for round := range 60 {
		// Both workers learn that the last weight is 7. In the first round, each changes one other.
		a, b := slices.Clone(table.weights), slices.Clone(table.weights)
		if a[2], b[2] = 7, 7; round == 0 {
			a[0], b[1] = 3, -4
		}
		table.copies = []learned{{weights: a}, {weights: b}}
		table.merge(0, 3)
	}
	if !slices.EqualFunc(table.weights, []float32{3, -4, 7}, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) || slices.Max(table.velocity) != 0 || slices.Min(table.velocity) != 0 {
		t.Errorf("the weights are %v, and their velocity %v", table.weights, table.velocity)
	}
}

func TestAShortTimeCountsAGameHoweverManyAreInProgress(t *testing.T) {
	totals, err := trainTiny(t, newDir(t), "workers=16", "train={interleave: 256, episodes: 0, time: 1ms}")
	if err != nil || totals.Episodes == 0 {
		t.Errorf("got %+v, %v", totals, err)
	}
}

func pointMoves(t *testing.T, dir rundir.Dir, source string) (moves []int64) {
	t.Helper()
	if err := metrics.Read(dir, func(point *metrics.Point) {
		if point.Source == source {
			moves = append(moves, point.Moves)
		}
	}); err != nil {
		t.Fatal(err)
	}
	return moves
}

func TestCurvesFollowTheMovesDenselyAtTheStart(t *testing.T) {
	dir := newDir(t)
	trained(t, dir, "train={episodes: 0, moves: 400k}", "metrics.every=1h", "validation={games: 2, every: 1h, every_moves: 150k}")
	near := func(moves, thousands int64) bool { return moves >= 1000*thousands && moves < 1000*thousands+2000 }
	if got := pointMoves(t, dir, metrics.Validation); !slices.EqualFunc(got, []int64{150, 300, 400}, near) {
		t.Errorf("the validations came after %v moves", got)
	}
	if got := pointMoves(t, dir, metrics.Train); len(got) < 15 || len(got) > 20 || !slices.EqualFunc(got[:3], []int64{10, 20, 30}, near) {
		t.Errorf("the points came after %v moves", got)
	}
}

func TestFineTuningStartsGently(t *testing.T) {
	recipe := []string{"objective.kind=risk", "rules.goal=256", "train={alpha: 6, boost: 20, lambda: 0.5, coherence: true}", "validation.games=100"}
	first := newDir(t)
	source := trained(t, first, append(recipe, "train.episodes=600")...)
	weightsOnly := filepath.Join(t.TempDir(), "weights.safetensors")
	if err := source.Save(weightsOnly, model.F32); err != nil {
		t.Fatal(err)
	}
	recipe = append(recipe, "network.from="+weightsOnly)
	drift := func(sets ...string) (sum float64) {
		dir := newDir(t)
		tuned := trained(t, dir, append(recipe, sets...)...)
		for i, weight := range tuned.Network.Tensors()[0].Values {
			sum += math.Abs(float64(weight - source.Network.Tensors()[0].Values[i]))
		}
		return sum
	}
	if gentle, full := drift(), drift("train.reset_coherence=true"); !(gentle > 0 && gentle < full/3) {
		t.Errorf("the weights moved by %g, and by %g at the full rate", gentle, full)
	}
}

func TestFineTuningARunKeepsItsCoherenceSums(t *testing.T) {
	first, second := newDir(t), newDir(t)
	trained(t, first, "network.tuples=['0123']", "train={alpha: 1, coherence: true}")
	trained(t, second, "network.tuples=['0123', '0145']", "network.from="+string(first), "train={alpha: 1, coherence: true, episodes: 1}")
	sums := func(dir rundir.Dir) []float32 {
		file, err := model.Open(dir.Latest())
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		shape, _ := file.Shape()
		tensor := model.Tensor{Name: "coherence.stage0.tuple0", Values: make([]float32, 2*shape.TableSize(0))}
		if err := file.ReadWeights([]model.Tensor{tensor}); err != nil {
			t.Fatal(err)
		}
		return tensor.Values
	}
	before, after, kept := sums(first), sums(second), 0
	for i := range before {
		if before[i] != 0 && before[i] == after[i] { // one game changes few
			kept++
		}
	}
	if kept < 100 {
		t.Errorf("only %d sums were kept", kept)
	}
}

func TestAGrownRadixGivesTheSameValues(t *testing.T) {
	dir := newDir(t)
	source := trained(t, dir, "network.radix=6")
	grown := trained(t, newDir(t), "network.radix=12", "network.from="+dir.Latest(), "train={alpha: 1e-30, episodes: 1}")
	boards := []board.Board{0x1234_0012_3210_5521, 0x0021_0ba9_1876_2345}
	var want, got [2]float32
	source.Network.ValueFunction().Values(boards, want[:])
	if grown.Network.ValueFunction().Values(boards, got[:]); got != want || want[1] == 0 {
		t.Errorf("the values are %v, want %v", got, want)
	}
}
