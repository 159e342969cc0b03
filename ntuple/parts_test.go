package ntuple_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/ntuple"
)

func twoParts() ntuple.Shape {
	return ntuple.Shape{
		Tuples: [][]int{{0, 1}, {4, 5, 6}, {0, 1, 2}}, Views: []ntuple.View{ntuple.Between(2, 16384), {2, 8}, ntuple.Between(2, 32768)},
		Symmetric: true, AfterGoal: ntuple.AfterGoal{Goal: 32768, First: 2},
	}
}

func TestABoardIsRatedByOnePartAlone(t *testing.T) {
	random, shape := rand.New(rand.NewPCG(3, 3)), twoParts()
	shape.Stages = board.Phases{By: board.BySum, From: []int{50000}}
	network := newNetwork(t, shape)
	tables := randomTables(network, random)
	boards, want, got := make([]board.Board, 300), make([]float32, 300), make([]float32, 300)
	for i := range boards {
		boards[i] = board.Board(random.Uint64()) // two in three hold the goal
		want[i] = naiveValue(shape, board.Standard().Images(), tables, boards[i])
	}
	if network.Evaluator().Values(boards, got); !slices.Equal(got, want) {
		t.Errorf("values are %v, want %v", got, want)
	}
}

func TestEachPartLearnsFromItsOwnBoards(t *testing.T) {
	const before, after, other = board.Board(0x1234_5678_9abc_de21), board.Board(0x1234_5678_9abc_def1), board.Board(0)
	for _, frozen := range []bool{false, true} {
		network := newNetwork(t, twoParts())
		network.Fill(8)
		learner := network.Learner(reward.Output{})
		if frozen {
			learner.OnlyAfterGoal()
		}
		learner.Prepare([]board.Board{other, after, before})
		learner.Fit(1, 24, 1)
		if got := [2]float32{valueOf(network, before), valueOf(network, after)}; got != [2]float32{8, 24} {
			t.Errorf("frozen %v: fitting a board after the goal gave the values %v", frozen, got)
		}
		learner.Fit(2, -8, 1)
		if (valueOf(network, before) == 8) != frozen || valueOf(network, after) != 24 {
			t.Errorf("frozen %v: fitting one before the goal gave %v and %v", frozen, valueOf(network, before), valueOf(network, after))
		}
	}
}

func TestTheFirstPartNeedReadOnlyTheTilesBelowTheGoal(t *testing.T) {
	shape := twoParts()
	if got := shape.LargestTile(); got != 32768 {
		t.Errorf("it reads up to %d", got)
	}
	if shape.Views[0] = ntuple.Between(2, 8192); shape.LargestTile() != 8192 {
		t.Errorf("with a first part that is blind to 16384, it reads up to %d", shape.LargestTile())
	}
}

func TestBadPartsAreRefused(t *testing.T) {
	for after, want := range map[ntuple.AfterGoal]string{
		{Goal: 2000, First: 1}: "not a tile", {First: 1}: "not a tile", {Goal: 2048}: "0 of the 3", {Goal: 2048, First: 3}: "3 of the 3",
	} {
		shape := twoParts()
		shape.AfterGoal = after
		if err := shape.Validate(board.Standard()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: the error is %v, want %q", after, err, want)
		}
	}
}
