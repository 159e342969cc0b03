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
