package config_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
)

func TestPresetsHaveTheirPublishedSizes(t *testing.T) {
	for preset, want := range map[string]int{"17x4": 17 << 16, "5x4": 5 << 16, "4x5": 4 << 20, "4x6": 4 << 24, "8x6": 8 << 24} {
		if shape := mustLoad(t, "network.tuples: "+preset).Shape(); shape.Weights() != want {
			t.Errorf("%s has %d weights, want %d", preset, shape.Weights(), want)
		}
	}
	paper, err := config.Load("szubert2014")
	if err != nil {
		t.Fatal(err)
	}
	if shape := paper.Shape(); shape.Weights() != 860_625 {
		t.Errorf("the paper's network has %d weights, want 860,625", shape.Weights())
	}
}

func TestPhasesInheritTheObjectivesTerms(t *testing.T) {
	recipe := mustLoad(t, `
network: {tuples: 5x4, by_phase: true}
objective:
  kind: risk
  discount: 0.9
  potential: {empty: 0.5}
  phase_by: move
  phases:
    - {from: 98, milestone: 2, potential: {corner: 1}}
    - {from: 498, discount: 1, loss_penalty: 0, potential: {empty: 0}}
`)
	want := reward.Spec{Kind: reward.KindRisk, Phases: board.Phases{By: board.BySum, From: []int{220, 1100}}, Terms: []reward.Terms{
		{LossPenalty: 1, Discount: 0.9, Potential: reward.Potential{Empty: 0.5}},
		{LossPenalty: 1, Discount: 0.9, Milestone: 2, Potential: reward.Potential{Empty: 0.5, Corner: 1}},
		{Discount: 1},
	}}
	if got := recipe.Objective.Spec(board.Standard()); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(recipe.Shape().Stages, want.Phases) {
		t.Errorf("got %+v with tables for %+v, want %+v", got, recipe.Shape().Stages, want)
	}
	checkWrittenAgain(t, recipe)
}

func TestTheDefaultPhasesLeadUpToTheGoal(t *testing.T) {
	for goal, want := range map[string][]int{"2048": {512, 1024, 2048}, "8": {2, 4, 8}} {
		recipe := mustLoad(t, "{}", "rules.goal="+goal)
		if got := recipe.Objective.Spec(recipe.Rules.Board()).Phases.From; !reflect.DeepEqual(got, want) {
			t.Errorf("a goal of %s has phases from %v, want %v", goal, got, want)
		}
	}
}

const stepped = `
objective: {phases: [{from: 512}]}
train: {moves: 1M, alpha: 1}
steps:
  - share: 2
  - share: 1
    set: {train.alpha: 0.5, objective.phases.0.survival: 3}
  - share: 1
    set: {train: {lambda: 0.5}, network.by_phase: true}
`

func TestAStepKeepsTheChangesBeforeItAndLeavesEarlierStepsAlone(t *testing.T) {
	recipe := mustLoad(t, stepped)
	var got [][6]float64
	for _, step := range recipe.Plan {
		shape, survival := step.Shape(), step.Objective.Spec(board.Standard()).Terms[1].Survival
		got = append(got, [6]float64{step.From, step.Until, step.Train.Alpha, step.Train.Lambda, float64(survival), float64(shape.Stages.Len())})
	}
	if want := [][6]float64{{0, 0.5, 1, 0, 0, 1}, {0.5, 0.75, 0.5, 0, 3, 1}, {0.75, 1, 0.5, 0.5, 3, 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	checkWrittenAgain(t, recipe)
}

func TestSchedules(t *testing.T) {
	for kind, want := range map[string]float64{"constant": 1, "linear": 0.7525, "cosine": 0.85502, "exponential": 0.31623} {
		byShare, byMoves := config.Schedule{Kind: kind, Final: 0.01}, config.Schedule{Kind: kind, Final: 0.01, Moves: 400}
		end := map[bool]float64{true: 1, false: 0.01}[kind == "constant"]
		for _, c := range [][2]float64{
			{byShare.Factor(0, 0), 1}, {byShare.Factor(0.25, 0), want}, {byShare.Factor(1, 0), end},
			{byMoves.Factor(0.9, 100), want}, {byMoves.Factor(0, 4000), end},
		} {
			if math.Abs(c[0]/c[1]-1) > 1e-3 {
				t.Errorf("%s: got %g, want %g", kind, c[0], c[1])
			}
		}
	}
}

func TestTheFirstLimitReachedSpendsTheBudget(t *testing.T) {
	budget := config.Budget{Episodes: 100, Moves: 1000, Time: 10 * time.Second}
	got := [4]float64{budget.Spent(50, 1, 1), budget.Spent(1, 250, 1), budget.Spent(1, 1, 10), config.Budget{}.Spent(9, 9, 9)}
	if want := [4]float64{0.5, 0.25, 1, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
