package train

import (
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

func TestPromotionKeepsTheCoherenceSums(t *testing.T) {
	shape := ntuple.Shape{Tuples: [][]int{{0}}, Radix: 4, Stages: board.Phases{By: board.ByTile, From: []int{64}}}
	network, err := ntuple.New(shape, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	trainable := &trainableTables{NTuple: model.NTuple{Network: network}, rules: board.Standard()}
	defer func() { trainable.Close() }()
	if err := network.SetCoherence(true); err != nil {
		t.Fatal(err)
	}
	network.Coherence(0, 0)[3], network.Coherence(1, 0)[3] = 5, 7

	shape.Stages.From = []int{16, 64, 128}
	if err := trainable.grow(shape); err != nil {
		t.Fatal(err)
	}
	var got []float32
	for stage := range shape.Stages.Len() {
		got = append(got, trainable.Coherence(stage, 0)[3])
	}
	if want := []float32{5, 5, 7, 7}; !slices.Equal(got, want) {
		t.Errorf("the stages' sums are %v, want %v", got, want)
	}
}

func TestAFileHoldsTheWeightsThatUnmetOnesStandFor(t *testing.T) {
	tensors := trained(t, newDir(t), "network.stages=[32768]").Network.Tensors()
	if first := tensors[1].Values; slices.Max(first) == 0 || !slices.Equal(first, tensors[3].Values) {
		t.Error("a stage that no game reached differs from the one before")
	}
}

func TestAddedTuplesLeaveTheOthersAsTheyWere(t *testing.T) {
	dir := newDir(t)
	old := trained(t, dir).Network.Tensors()
	recipe := tinyRecipe(t, "network.tuples=[012, 0145, 456]", "network.initial=5", "network.from="+string(dir))
	s, _ := newSession(&Recipe{config: recipe}, Options{Dir: string(newDir(t))})
	closeAll, err := s.open()
	defer closeAll()
	if err != nil {
		t.Fatal(err)
	}
	grown := s.trainable.network().Tensors()
	if !slices.Equal(grown[0].Values, old[0].Values) || !slices.Equal(grown[1].Values, old[1].Values) || slices.Max(grown[2].Values) != 0 {
		t.Error("the old tables have changed, or the new one is not empty")
	}
}

func TestTheTuplesBeforeAndAfterTheGoalLearnApart(t *testing.T) {
	sets := []string{"rules.goal=64", "objective.goal=64", "network.after_goal=[012]"}
	dir := newDir(t)
	before := trained(t, dir, sets...).Network.Tensors()
	if slices.Max(before[0].Values) == 0 || slices.Max(before[2].Values) != 0 {
		t.Fatal("games that end at the goal must train the first tuples, and only those")
	}
	after := trained(t, newDir(t), append(sets, "train.after_goal=true", "network.from="+string(dir))...).Network.Tensors()
	if !slices.Equal(after[0].Values, before[0].Values) || !slices.Equal(after[1].Values, before[1].Values) || slices.Max(after[2].Values) == 0 {
		t.Error("train.after_goal must train the last tuples, and only those")
	}
}
