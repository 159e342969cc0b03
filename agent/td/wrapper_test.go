package td_test

import (
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// The bonus depends on the move alone, so only an afterstate's own value can make the agent choose it.
func TestAnAgentPlaysForAWrappersRewardWithoutTheWrapper(t *testing.T) {
	rules := board.Rules{Rows: 2, Columns: 2, Goal: 16}
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := board.NewEngine(rules)
	if err != nil {
		t.Fatal(err)
	}
	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	engine.Look(board.Board(0).With(0, 1).With(1, 1), &positions[0]) // left and right give mirror images
	for want, cell := range map[board.Move]int{board.Left: 0, board.Right: 1} {
		for _, lambda := range []float32{0, 0.5} {
			learner := newTable(2000)
			bonus := func(step *env.Step) {
				if step.Afterstate == board.Board(0).With(cell, 2) {
					step.Reward += 100
				}
			}
			if _, err := td.Train(t.Context(), learner, td.Settings{Rules: rules, Objective: objective, Lambda: lambda}, 5000, 0.2, bonus); err != nil {
				t.Fatal(err)
			}
			if agent.NewGreedy(learner, objective).Rate(positions, nil, worths); agent.Best(&worths[0]) != want || worths[0][want] < 100 {
				t.Errorf("with a lambda of %v and a bonus for %v, the worths are %v", lambda, want, worths[0])
			}
		}
	}
}
