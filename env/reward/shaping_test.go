package reward_test

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

var unshaped = map[string]reward.Spec{
	"score": reward.Score(),
	"risk":  {Kind: reward.KindRisk, Goal: 32, Terms: []reward.Terms{{LossPenalty: 1, Discount: 0.99}}},
	"score by phase": {
		Kind: reward.KindScore, Goal: 32, Phases: board.Phases{By: board.BySum, From: []int{12, 30}},
		Terms: []reward.Terms{{Score: 1, Discount: 1}, {Survival: 2, Milestone: 5, LossPenalty: 40, Discount: 0.9}, {Score: 0.5, Milestone: 9, Discount: 0.95}},
	},
	"risk by phase": {
		Kind: reward.KindRisk, Phases: board.Phases{By: board.ByTile, From: []int{8, 16}},
		Terms: []reward.Terms{{LossPenalty: 2, Discount: 1}, {Milestone: 0.5, LossPenalty: 1, Discount: 0.9}, {Milestone: 0.25, LossPenalty: 0.5, Discount: 0.97}},
	},
}

// shape gives each phase another potential, large enough to mislead whatever does not account for it.
func shape(spec reward.Spec) reward.Spec {
	size := map[string]float32{reward.KindScore: 4, reward.KindRisk: 0.125}[spec.Kind]
	spec.Terms = slices.Clone(spec.Terms)
	for phase := range spec.Terms {
		spec.Terms[phase].Potential = reward.Potential{
			Smoothness: size, Monotonicity: size / 2, Empty: size * float32(phase), Corner: 2 * size,
		}
	}
	return spec
}

// regret returns the most that a policy loses by one move, under an objective.
func regret(policy agent.Policy, truth *oracle.Solver) (worst float64) {
	positions := truth.Positions()
	worths := make([]agent.Worths, len(positions))
	policy.Rate(positions, make([]uint64, len(positions)), worths)
	for i := range positions {
		want := truth.Worths(&positions[i])
		worst = max(worst, slices.Max(want[:])-want[agent.Best(&worths[i])])
	}
	return worst
}

func TestShapingLeavesTheBestPolicyUnchanged(t *testing.T) {
	rules := oracle.Small(2, 3, 32)
	for name, spec := range unshaped {
		spec.Goal = 32
		plain, shaped := oracle.New(t, rules, spec), oracle.New(t, rules, shape(spec))
		var shift float64
		for _, p := range plain.Positions() {
			got := shaped.Worths(&p)
			for m, want := range plain.Worths(&p) {
				if got[m] != want && !(math.Abs(got[m]-want) < 1e-4) {
					t.Fatalf("%s: shaped, %s is worth %g, and plain %g, on\n%v", name, board.Move(m), got[m], want, p.Board)
				}
				if p.Legal.Has(board.Move(m)) {
					shift = max(shift, math.Abs(shaped.Value(p.After[m])-plain.Value(p.After[m])))
				}
			}
		}
		if shift < 0.5 {
			t.Errorf("%s: shaping moved no value by more than %g", name, shift)
		}
	}
}

func TestPlayAndSearchAccountForShaping(t *testing.T) {
	rules := oracle.Small(2, 2, 2048) // out of reach, so that no move is a certain win
	for name, spec := range unshaped {
		plain, shaped := oracle.New(t, rules, spec), oracle.New(t, rules, shape(spec))
		for _, depth := range []int{1, 2, 3, search.Auto} {
			policy := search.New(shaped, shaped.Objective, shaped.Engine, search.Options{Depth: depth})
			if lost := regret(policy, plain); lost > 1e-3 {
				t.Errorf("%s: at depth %d a move loses %g", name, depth, lost)
			}
		}
		if lost := regret(agent.NewGreedy(shaped, plain.Objective), plain); lost < 0.05 {
			t.Errorf("%s: play that ignores the shaping loses only %g, so this test shows nothing", name, lost)
		}
	}
}

func TestTheOutputSpansEveryValue(t *testing.T) {
	for _, name := range []string{"risk", "risk by phase"} {
		solver := oracle.New(t, oracle.Small(2, 2, 32), shape(unshaped[name]))
		output := solver.Objective.Output()
		for _, p := range solver.Positions() {
			for m, after := range p.After {
				if !p.Legal.Has(board.Move(m)) {
					continue
				}
				if value := float32(solver.Value(after)); value < output.Low || value > output.High {
					t.Fatalf("%s: %g lies outside %+v, for\n%v", name, value, output, after)
				}
			}
		}
	}
}
