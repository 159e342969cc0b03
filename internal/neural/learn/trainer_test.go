package learn

import (
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// supervisor allows a number of games, over which the rate falls to 0.
type supervisor struct{ games, begun, counted uint64 }

func (r *supervisor) NextEpisode() uint64   { r.begun++; return r.begun }
func (r *supervisor) Count(td.Result) bool  { r.counted++; return r.counted < r.games }
func (r *supervisor) Interrupted() bool     { return false }
func (r *supervisor) LearningRate() float32 { return 0.01 * (1 - float32(r.counted)/float32(r.games)) }

// train returns the exact mean score of a net before and after it has learned, as shares of that of best play.
func train(t *testing.T, solver *oracle.Solver, settings Settings, games uint64) (before, after float64) {
	t.Helper()
	rules := solver.Engine.Rules()
	n := neuraltest.Net(t, neural.Shape{
		Inputs: neural.Pairs(rules), Symmetric: true, Radix: 8, Hidden: []int{32, 16}, Scale: neural.ScaleFor(solver.Objective.Spec(), rules),
	}, rules)
	n.Randomise(1, 0)
	score := func() float64 {
		got, _ := solver.Play(agent.NewGreedy(n.Evaluator(), solver.Objective))
		best, _ := solver.Play(agent.NewGreedy(solver, solver.Objective))
		return got / best
	}
	before = score()
	settings.Batch, settings.Replay, settings.Reuse, settings.TargetEvery = 256, 10_000, 1, 8
	trainer, err := NewTrainer(n, settings)
	if err != nil {
		t.Fatal(err)
	}
	defer trainer.Close()
	worker, err := trainer.NewWorker(td.Settings{Rules: rules, Objective: solver.Objective, Lambda: 0.5, Interleave: 4})
	if err != nil {
		t.Fatal(err)
	}
	if err := worker.Run(&supervisor{games: games}); err != nil {
		t.Fatal(err)
	}
	return before, score()
}

func TestANetLearnsToPlayASmallBoard(t *testing.T) {
	risk := reward.Risk()
	risk.Terms[0].Discount = 0.95
	for _, spec := range []reward.Spec{reward.Score(), risk} {
		solver := oracle.New(t, oracle.Small(2, 3, 64), spec)
		before, after := train(t, solver, Settings{}, 4000)
		if before > 0.5 || after < 0.8 {
			t.Errorf("%s, by TD: from %.2f to %.2f of best play", spec.Kind, before, after)
		}
		teacher := func() agent.ValueFunction { return solver }
		_, after = train(t, solver, Settings{Teacher: teacher, TeacherShare: 0.25, Ranking: 16, Temperature: 0.5}, 2000)
		if after < 0.95 {
			t.Errorf("%s, from a perfect teacher: %.2f of best play", spec.Kind, after)
		}
	}
}
