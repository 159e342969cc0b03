package exact

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func mustSolve(t *testing.T, rules board.Rules) *Solution {
	t.Helper()
	s, err := Solve(t.Context(), rules, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func riskOf(goal int) reward.Spec {
	spec := reward.Risk()
	spec.Goal, spec.Terms[0].Discount = goal, 1
	return spec
}

// tables are new tiles of every sort: one kind, gaps, and a smallest tile other than 2.
var tables = []board.Spawns{{0.9, 0.1}, {1}, {0, 1}, {0.5, 0.25, 0.25}, {0.75, 0, 0, 0.25}, {0, 0, 0.5, 0.5}}

func TestPublishedValues(t *testing.T) {
	small, larger := mustSolve(t, oracle.Small(2, 2, 32)), mustSolve(t, oracle.Small(2, 3, 64))
	for _, c := range [][3]float64{
		{small.MeanScore, 66.96414946, 1e-8}, {small.Reach[16], 0.96251125375, 1e-11}, {small.Reach[32], 0.08288728907, 1e-11},
		{larger.MeanScore, 480.2582718, 1e-7}, {mustSolve(t, oracle.Small(3, 2, 64)).MeanScore, 480.2582718, 1e-7},
	} {
		if got, want, within := c[0], c[1], c[2]; math.Abs(got-want) > within {
			t.Errorf("got %.12f, want %v", got, want)
		}
	}
}

// BenchmarkSolve3x3 also holds the result against the published one, which takes too long for a test.
func BenchmarkSolve3x3(b *testing.B) {
	for b.Loop() {
		s, err := Solve(b.Context(), oracle.Small(3, 3, 512), nil)
		if err != nil {
			b.Fatal(err)
		}
		off := max(math.Abs(s.Reach[256]-0.995710), math.Abs(s.Reach[512]-0.736774), math.Abs(s.Reach[1024]-0.011338))
		if s.Positions != 48_713_519 || math.Abs(s.MeanScore-5468.49) > 0.005 || off > 5e-7 {
			b.Fatalf("got %+v", s.Summary)
		}
	}
}

func TestPlayIsAsGoodAsTheOracles(t *testing.T) {
	for _, table := range tables {
		rules := oracle.Small(2, 2, 256).WithSpawns(table)
		s := mustSolve(t, rules)
		best := oracle.New(t, rules, reward.Score())
		if played, _ := best.Play(Policy[board.Board]{Solution: s}); math.Abs(best.Best()-s.MeanScore) > 1e-9 || math.Abs(played-s.MeanScore) > 1e-4 {
			t.Errorf("%v: the score is %v and play makes %v, want %v", table, s.MeanScore, played, best.Best())
		}
		if len(s.Reach) != 3 {
			t.Errorf("%v: got chances of %v, want those of the three tiles that merges make", table, s.Reach)
		}
		for goal, chance := range s.Reach {
			if rules.Goal = goal; rules.Validate() != nil {
				continue
			}
			best := oracle.New(t, rules, riskOf(goal))
			if _, played := best.Play(Policy[board.Board]{s, goal}); math.Abs(1+best.Best()-chance) > 1e-12 || math.Abs(played-chance) > 1e-7 {
				t.Errorf("%v: the chance of %d is %v and play makes %v, want %v", table, goal, chance, played, 1+best.Best())
			}
		}
	}
}

// Most of these boards are ones that no game reaches.
func TestAnyBoardHasTheOraclesWorths(t *testing.T) {
	rules, random, rated := oracle.Small(2, 3, 64), rand.New(rand.NewPCG(1, 2)), 0
	s := mustSolve(t, rules)
	oracles := map[int]*oracle.Solver{0: oracle.New(t, rules, reward.Score()), 64: oracle.New(t, rules, riskOf(64))}
	for range 300 {
		var b board.Board
		for _, cell := range []int{0, 1, 2, 4, 5, 6} {
			b = b.With(cell, random.IntN(6))
		}
		positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
		if oracles[0].Engine.Look(b, &positions[0]); positions[0].Legal == 0 || !s.Covers(grid.From(b)) {
			continue
		}
		rated++
		for goal, best := range oracles {
			Policy[board.Board]{s, goal}.Rate(positions, nil, worths)
			for m, want := range best.Worths(&positions[0]) {
				if got := float64(worths[0][m]); got != want && !(math.Abs(got-want) <= 1e-6*max(1, want)) {
					t.Fatalf("for goal %d, %v on %v is worth %v, want %v", goal, board.Move(m), b.Tiles(), got, want)
				}
			}
		}
	}
	if rated < 200 {
		t.Errorf("only %d boards were rated", rated)
	}
}

func TestAWonGameGoesOnForTheScore(t *testing.T) {
	rules := oracle.Small(2, 3, 16)
	s, all := mustSolve(t, rules), oracle.New(t, rules, reward.Score()).Positions()
	forGoal, forScore := make([]agent.Worths, len(all)), make([]agent.Worths, len(all))
	Policy[board.Board]{s, 16}.Rate(all, nil, forGoal)
	Policy[board.Board]{s, 0}.Rate(all, nil, forScore)
	for i := range all {
		if all[i].Board.Reached(16) && agent.Best(&forGoal[i]) != agent.Best(&forScore[i]) {
			t.Fatalf("on %v the worths are %v, and the scores %v", all[i].Board.Tiles(), forGoal[i], forScore[i])
		}
	}
}

func TestBoardsOutsideTheRulesAreNotCovered(t *testing.T) {
	s := mustSolve(t, oracle.Small(2, 2, 32).WithSpawns(board.Spawns{0, 1}))
	for g, want := range map[grid.Grid]bool{{2, 5}: true, {1, 5}: false, {6}: false, {5, 5}: false} {
		if s.Covers(g) != want {
			t.Errorf("covers %v: want %v", g[:2], want)
		}
	}
}

// 2x5 is too large for a test to solve, but its moves can be checked.
func TestStepsAreTheEnginesOnEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{2, 4}, {3, 3}, {2, 5}, {5, 2}} {
		rules := oracle.Small(size[0], size[1], 256)
		g := newGame(rules)
		engine, err := grid.NewEngine(rules)
		if err != nil {
			t.Fatal(err)
		}
		for range 200 {
			var tiles grid.Grid
			for cell := range board.Cells {
				if rules.Contains(cell) {
					tiles[cell] = uint8(random.IntN(5))
				}
			}
			var p grid.Position
			engine.Look(tiles, &p)
			counts := map[step]int{}
			for m := range board.Move(board.Moves) {
				if after, _ := g.pack(&p.After[m]); p.Legal.Has(m) {
					counts[step{g.across.canonical(after), float64(p.Points[m])}]++
				}
			}
			position, _ := g.pack(&tiles)
			for _, step := range g.steps(position, new([board.Moves]step)) {
				counts[step]--
			}
			for step, count := range counts {
				if count != 0 {
					t.Fatalf("%v, %x: the engine has %+v %d times more", size, position, step, count)
				}
			}
		}
	}
}

func TestTheEstimateIsWithinAFactorOfThree(t *testing.T) {
	for size, positions := range map[[2]int]float64{{2, 2}: 110, {2, 3}: 21_752, {2, 4}: 4_980_767, {3, 3}: 48_713_519} {
		if ratio := EstimatePositions(oracle.Small(size[0], size[1], 32)) / positions; ratio < 1.0/3 || ratio > 3 {
			t.Errorf("%v is estimated at %.2f times its positions", size, ratio)
		}
	}
}

func TestLargeRulesAreRefused(t *testing.T) {
	for _, rules := range []board.Rules{board.Standard(), oracle.Small(3, 4, 2048), oracle.Small(8, 8, 2048),
		oracle.Small(3, 3, 512).WithSpawns(board.Spawns{0: 0.5, 7: 0.5})} {
		if _, err := Solve(t.Context(), rules, nil); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%+v gives %v", rules, err)
		}
	}
}

func TestSolvingCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if _, err := Solve(ctx, oracle.Small(2, 4, 256), func(float64) { stop() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
