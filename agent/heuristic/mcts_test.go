package heuristic

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func rateAll(policy agent.Policy, positions ...board.Position) []agent.Worths {
	worths := make([]agent.Worths, len(positions))
	policy.Rate(positions, make([]uint64, len(positions)), worths)
	return worths
}

// sample returns every tenth position of a random game, and its last one, which is lost.
func sample(engine *board.Engine) (positions []board.Position) {
	var p board.Position
	stream := rng.Stream(1)
	engine.Look(engine.Spawn(engine.Spawn(0, stream.Next()), stream.Next()), &p)
	for moves := 0; p.Legal != 0; moves++ {
		if moves%10 == 0 {
			positions = append(positions, p)
		}
		move := legalMoves[p.Legal][stream.Below(len(legalMoves[0]))]
		engine.Look(engine.Spawn(p.After[move], stream.Next()), &p)
	}
	return append(positions, p)
}

func TestMCTSApproachesBestPlayOn2x2(t *testing.T) {
	g := oracle.New(t, oracle.Small(2, 2, 32), reward.Score())
	// The error of the best move's worth, which flat Monte Carlo would never lose: it values random play.
	meanError := func(simulations int) (sum float64) {
		positions := g.Positions()
		positions = positions[:len(positions)/4]
		for i, worths := range rateAll(&mcts[board.Board]{engine: g.Engine, simulations: simulations, horizon: 100, exploration: 0.5}, positions...) {
			want := g.Worths(&positions[i])
			sum += math.Abs(float64(worths[agent.Best(&worths)]) - slices.Max(want[:]))
		}
		return sum / float64(len(positions))
	}
	if few, many := meanError(10), meanError(3000); many > few/3 {
		t.Errorf("worths are off by %.2f points after 10 simulations and %.2f after 3,000", few, many)
	}
}

func TestMCTSChanceNodesFollowTheRules(t *testing.T) {
	g := oracle.New(t, oracle.Small(2, 2, 32), reward.Score())
	// Right makes points only if the new tile is a 4.
	var p board.Position
	g.Engine.Look(board.Board(0).With(0, 6).With(1, 5).With(4, 2), &p) // 64 32 / 4 0
	worths := rateAll(&mcts[board.Board]{engine: g.Engine, simulations: 20000, horizon: 100, exploration: 100}, p)[0]
	for m, want := range g.Worths(&p) {
		if got := float64(worths[m]); got != want && !(math.Abs(got-want) < 0.1) {
			t.Errorf("%s is worth %v, want %v", board.Move(m), got, want)
		}
	}
}

func TestMCTSSpendsItsBudgetAndTriesEveryMove(t *testing.T) {
	g := oracle.New(t, board.Standard(), reward.Score())
	for _, budget := range []int{board.Moves, 100} {
		tree := &mcts[board.Board]{engine: g.Engine, simulations: budget, horizon: 5}
		for _, p := range sample(g.Engine) {
			worths, visits := rateAll(tree, p)[0], 0
			for m := range board.Move(board.Moves) {
				if visits += int(tree.tree[0].chances[m].visits); p.Legal.Has(m) == math.IsInf(float64(worths[m]), -1) {
					t.Fatalf("the worths are %v on\n%s", worths, p.Board)
				}
			}
			if p.Legal != 0 && visits != budget || len(tree.tree) > budget+1 {
				t.Fatalf("a budget of %d made %d visits and %d nodes", budget, visits, len(tree.tree))
			}
		}
	}
}

func TestMCTSDependsOnBoardAndSeedAlone(t *testing.T) {
	g := oracle.New(t, board.Standard(), reward.Score())
	positions := sample(g.Engine)
	newTree := func() agent.Policy {
		return &mcts[board.Board]{engine: g.Engine, simulations: 50, horizon: 10, exploration: 1}
	}
	together := rateAll(newTree(), positions...)
	if alone := rateAll(newTree(), positions[3])[0]; alone != together[3] {
		t.Errorf("a board is worth %v alone and %v after others", alone, together[3])
	}
	var reseeded [1]agent.Worths
	if newTree().Rate(positions[3:4], []uint64{1}, reseeded[:]); reseeded[0] == together[3] {
		t.Error("another seed gives the same simulations")
	}
}

func TestMCTSStops(t *testing.T) {
	g := oracle.New(t, board.Standard(), reward.Score())
	tree := &mcts[board.Board]{engine: g.Engine, simulations: 1e5, exploration: 1, stop: func() bool { return true }}
	if rateAll(tree, sample(g.Engine)[0]); len(tree.tree) > 2000 {
		t.Errorf("the tree grew to %d nodes", len(tree.tree))
	}
}

func TestPlayoutsPickLegalMovesEvenly(t *testing.T) {
	for set := board.MoveSet(1); set < 1<<board.Moves; set++ {
		var counts [board.Moves]int
		for _, m := range legalMoves[set] {
			counts[m]++
		}
		for m := range board.Move(board.Moves) {
			if set.Has(m) && counts[m]*set.Len() != len(legalMoves[set]) {
				t.Errorf("the moves %04b are picked %v times", set, counts)
			}
		}
	}
}
