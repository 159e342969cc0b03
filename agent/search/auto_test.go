package search

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

func TestAutoDeepensAsRiskRisesOnTheWayToAGoal(t *testing.T) {
	spec := reward.Risk()
	spec.Goal = 4096
	g := newGame(t, board.Standard(), spec)
	p := g.position(t, "2 4 8 16 / 32 64 128 256 / 2 4 0 0 / 0 0 0 0")
	// With one value for all boards, each ply discounts it once more, which shows the depth.
	for risk, depth := range map[float64]int{0.00005: 1, 0.0003: 2, 0.001: 3, 0.1: 4} {
		function := constant(float32(math.Log(1/risk - 1)))
		got, want := rateAll(g.search(function, Options{Depth: Auto}), p)[0], rateAll(g.search(function, Options{Depth: depth}), p)[0]
		if got != want {
			t.Errorf("at a risk of %v the worths are %v, want those of depth %d: %v", risk, got, depth, want)
		}
	}
}

func TestPastItsGoalAModelSearchesAsOneWithoutAGoal(t *testing.T) {
	spec := reward.Risk()
	spec.Goal = 256
	g := newGame(t, board.Standard(), spec)
	p := g.position(t, "2 4 8 16 / 32 64 128 256 / 2 4 0 0 / 0 0 0 0")
	if got, want := rateAll(g.search(constant(2), Options{Depth: Auto}), p)[0], rateAll(g.search(constant(2), Options{Depth: 2}), p)[0]; got != want {
		t.Errorf("the worths are %v, want those of depth 2: %v", got, want)
	}
}

// erratic gives each board its own logit, within 2 of a middle one, so that every ply changes the moves' leads.
type erratic float32

func (middle erratic) Values(afterstates []board.Board, out []float32) {
	for i, after := range afterstates {
		out[i] = float32(middle) + float32(scatter(after.Key(), 8))/64 - 2
	}
}

func TestAutoDeepensWithRiskAndDoubt(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Risk())
	const top = "2 4 8 16 / 32 64 128 256 / "
	logit := func(risk float64) float32 { return float32(math.Log(1/risk - 1)) }
	for name, c := range map[string]struct {
		function agent.ValueFunction
		bottom   string
		depth    int
	}{
		"safe":                 {erratic(logit(0.00001)), "2 4 8 4 / 8 0 0 0", 1},
		"a little risk":        {constant(logit(0.0003)), "2 4 8 4 / 8 0 0 0", 2},
		"risk without a doubt": {constant(logit(0.1)), "2 4 8 4 / 8 0 0 0", 2},
		"risk and doubt":       {erratic(logit(0.3)), "2 4 8 4 / 8 0 0 0", 4},
		"more room":            {erratic(logit(0.3)), "2 4 8 0 / 0 0 0 0", 3},
		"an open board":        {erratic(logit(0.3)), "2 0 0 0 / 0 0 0 0", 2},
	} {
		p := g.position(t, top+c.bottom)
		got, want := rateAll(g.search(c.function, Options{Depth: Auto}), p)[0], rateAll(g.search(c.function, Options{Depth: c.depth}), p)[0]
		if got != want {
			t.Errorf("%s: the worths are %v, want those of depth %d: %v", name, got, c.depth, want)
		}
	}
}

func TestAutoDeepensAsTheBoardFillsUnderScore(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	for text, depths := range map[string][2]int{
		"2 2 8 16 / 32 64 128 256 / 2 4 0 0 / 0 0 0 0":  {2, 2},
		"2 2 8 16 / 32 64 128 256 / 2 4 8 4 / 8 0 0 0":  {2, 3},
		"2 2 8 16 / 32 64 128 256 / 2 4 8 4 / 8 2 0 0":  {3, 3},
		"2 2 8 16 / 32 64 128 256 / 2 4 8 4 / 8 2 16 0": {3, 4},
	} {
		p := g.position(t, text)
		for i, depth := range depths {
			got := rateAll(g.search(constant(1), Options{Depth: Auto, Thorough: i == 1}), p)[0]
			if want := rateAll(g.search(constant(1), Options{Depth: depth}), p)[0]; got != want {
				t.Errorf("%s, thorough %t: the worths are %v, want those of depth %d: %v", text, i == 1, got, depth, want)
			}
		}
	}
}
