package agent_test

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestBestTakesTheFirstOfTheHighest(t *testing.T) {
	levels := []float32{float32(math.Inf(-1)), -1, 0, 2}
	for i := range 256 {
		worths := agent.Worths{levels[i&3], levels[i>>2&3], levels[i>>4&3], levels[i>>6]}
		if got, want := agent.Best(&worths), slices.Index(worths[:], slices.Max(worths[:])); int(got) != want {
			t.Errorf("the best of %v is %d, want %d", worths, got, want)
		}
	}
}

func TestGreedyAddsGainAndDiscountedValueInBatchesOfAnySize(t *testing.T) {
	withGoal := reward.Risk()
	withGoal.Goal = 16
	for name, spec := range map[string]reward.Spec{"score": reward.Score(), "risk": reward.Risk(), "risk with a goal": withGoal} {
		solver := oracle.New(t, oracle.Small(2, 2, 16), spec)
		var lost board.Position
		solver.Engine.Look(0x0012_0021, &lost)
		positions := slices.Insert(solver.Positions(), 3, lost)
		greedy := agent.NewGreedy(solver, solver.Objective)
		for _, size := range []int{1, 2, 7, len(positions), 3} {
			for batch := range slices.Chunk(positions, size) {
				worths := make([]agent.Worths, len(batch))
				greedy.Rate(batch, nil, worths)
				for i := range batch {
					for m, want := range solver.Worths(&batch[i]) {
						if got := float64(worths[i][m]); got != want && !(math.Abs(got-want) < 1e-4) {
							t.Fatalf("%s: %s is worth %g, want %g, on\n%v", name, board.Move(m), got, want, batch[i].Board)
						}
					}
				}
			}
		}
	}
}

func TestGreedyAllocatesNothingOnceWarm(t *testing.T) {
	solver := oracle.New(t, oracle.Small(2, 2, 16), reward.Score())
	greedy, positions := agent.NewGreedy(Cornered{}, solver.Objective), solver.Positions()
	worths := make([]agent.Worths, len(positions))
	if count := testing.AllocsPerRun(5, func() { greedy.Rate(positions, nil, worths) }); count != 0 {
		t.Errorf("rating allocates %g times", count)
	}
}
