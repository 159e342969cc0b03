package ntuple_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/ntuple"
)

func TestAStageFollowsTheOneBeforeUntilItLearns(t *testing.T) {
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1}}, Radix: 8, Stages: board.PhasesByPresence([]int{64, 96})}, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	defer network.Close()
	network.SetPromotion(true)
	network.Fill(10)
	// The boards agree in the tuple's cells, and lie in the three stages.
	boards, learner := []board.Board{0x0021, 0x6021, 0x6521}, network.Learner(reward.Output{})
	for _, c := range []struct {
		stage  int
		target float32
		want   [3]float32
	}{{0, 30, [3]float32{20, 20, 20}}, {1, 40, [3]float32{20, 30, 30}}, {0, 0, [3]float32{10, 30, 30}}, {2, 50, [3]float32{10, 30, 40}}} {
		learner.Prepare(boards[c.stage:][:1])
		learner.Fit(0, c.target, 0.5)
		var got [3]float32
		if network.Evaluator().Values(boards, got[:]); got != c.want {
			t.Fatalf("after stage %d has moved toward %v the values are %v, want %v", c.stage, c.target, got, c.want)
		}
	}
}
