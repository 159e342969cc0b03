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
	trainee := &ntupleTrainee{NTuple: model.NTuple{Network: network}, rules: board.Standard()}
	defer func() { trainee.Close() }()
	if err := network.SetCoherence(true); err != nil {
		t.Fatal(err)
	}
	network.Coherence(0, 0)[3], network.Coherence(1, 0)[3] = 5, 7

	shape.Stages.From = []int{16, 64, 128}
	if err := trainee.split(shape); err != nil {
		t.Fatal(err)
	}
	var got []float32
	for stage := range shape.Stages.Len() {
		got = append(got, trainee.Coherence(stage, 0)[3])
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
