package js_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

func TestParityOfStagesByLargeTiles(t *testing.T) {
	m := randomModel(t, board.Standard(), reward.Score(), 0, ntuple.Shape{
		Tuples: [][]int{{0, 1}}, Radix: 16, Stages: board.Phases{By: board.ByLarge, From: []int{96, 768, 1024, 3584, 49152}},
	})
	compare(t, save(t, m, model.F32), randomBoards(m.Rules), []run{{"1", 1000, nil}})
}

func TestParityOfTuplesAfterTheGoal(t *testing.T) {
	risk := reward.Risk()
	risk.Goal = 1024
	m := randomModel(t, board.Standard(), risk, 1, ntuple.Shape{
		Tuples: [][]int{{0, 1}, {4, 5, 6}, {0, 1, 2}}, Views: []ntuple.View{ntuple.Between(2, 512), {2, 8}, ntuple.Between(2, 32768)},
		Symmetric: true, AfterGoal: ntuple.AfterGoal{Goal: 1024, First: 2}, Stages: board.Phases{By: board.BySum, From: []int{200}},
	})
	compare(t, save(t, m, model.I8), randomBoards(m.Rules), []run{{"1", 1000, nil}, {"2", 100, nil}, {"auto", 100, nil}})
}
