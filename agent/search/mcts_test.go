package search

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestMCTSApproachesBestPlayOn2x2(t *testing.T) {
	g := newGame(t, oracle.Small(2, 2, 32), reward.Score())
	// The error of the best move's worth, which flat Monte Carlo would never lose: it values random play.
	meanError := func(simulations int) (sum float64) {
		positions := g.Positions()
		positions = positions[:len(positions)/4]
		for i, worths := range rateAll(NewMCTS(g.Engine, MCTSOptions{Simulations: simulations, Horizon: 100, Exploration: 0.5}), positions...) {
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
	g := newGame(t, oracle.Small(2, 2, 32), reward.Score())
	// Right makes points only if the new tile is a 4.
	p := g.position(t, "64 32 / 4 0")
	worths := rateAll(NewMCTS(g.Engine, MCTSOptions{Simulations: 20000, Horizon: 100, Exploration: 100}), p)[0]
	for m, want := range g.Worths(&p) {
		if got := float64(worths[m]); got != want && !(math.Abs(got-want) < 0.1) {
			t.Errorf("%s is worth %v, want %v", board.Move(m), got, want)
		}
	}
}

func TestMCTSSpendsItsBudgetAndTriesEveryMove(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	for _, budget := range []int{board.Moves, 100} {
		tree := NewMCTS(g.Engine, MCTSOptions{Simulations: budget, Horizon: 5})
		for _, p := range g.sample(t) {
			worths, visits := rateAll(tree, p)[0], 0
			for m := range board.Move(board.Moves) {
				if visits += int(tree.(*mcts[board.Board]).tree[0].chances[m].visits); p.Legal.Has(m) == math.IsInf(float64(worths[m]), -1) {
					t.Fatalf("the worths are %v on\n%s", worths, p.Board)
				}
			}
			if p.Legal != 0 && visits != budget || len(tree.(*mcts[board.Board]).tree) > budget+1 {
				t.Fatalf("a budget of %d made %d visits and %d nodes", budget, visits, len(tree.(*mcts[board.Board]).tree))
			}
		}
	}
}

func TestMCTSDependsOnBoardAndSeedAlone(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	positions, options := g.sample(t), MCTSOptions{Simulations: 50, Horizon: 10, Exploration: 1}
	together := rateAll(NewMCTS(g.Engine, options), positions...)
	if alone := rateAll(NewMCTS(g.Engine, options), positions[3])[0]; alone != together[3] {
		t.Errorf("a board is worth %v alone and %v after others", alone, together[3])
	}
	var reseeded [1]agent.Worths
	if NewMCTS(g.Engine, options).Rate(positions[3:4], []uint64{1}, reseeded[:]); reseeded[0] == together[3] {
		t.Error("another seed gives the same simulations")
	}
}

func TestMCTSStops(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	tree := NewMCTS(g.Engine, MCTSOptions{Simulations: 1e5, Exploration: 1, Stop: func() bool { return true }})
	if rateAll(tree, g.sample(t)[0]); len(tree.(*mcts[board.Board]).tree) > 2000 {
		t.Errorf("the tree grew to %d nodes", len(tree.(*mcts[board.Board]).tree))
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
