package learn

import (
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
	"github.com/rl2048/rl2048/internal/rng"
)

func testDistiller(t *testing.T, spec reward.Spec, student string) *distiller {
	t.Helper()
	nets := neuraltest.Nets(t)
	objective, err := reward.New(spec, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	teacher := func() agent.ValueFunction { return nets["pairs"].Evaluator() }
	trainer, err := NewTrainer(nets[student], Settings{Replay: 500, Teacher: teacher, TeacherShare: 0.25})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(trainer.Close)
	c, err := newDistiller(trainer, &graph{batch: newBatch(1024)}, objective)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWorthsRankMovesAsTheTeacherPlays(t *testing.T) {
	shaped, score := reward.Risk(), reward.Score()
	shaped.Terms[0].Potential.Empty, score.Terms[0].Score = 0.02, 0.01
	for _, c := range []*distiller{testDistiller(t, reward.Risk(), "pairs"), testDistiller(t, shaped, "pairs"), testDistiller(t, score, "tuples")} {
		for _, b := range neuraltest.Boards(board.Standard(), 500) {
			var p board.Position
			if c.engine.Look(b, &p); p.Legal != 0 {
				c.trainer.replay.add(sample{board: b})
			}
		}
		c.draw(&c.trainer.replay, new(rng.Stream))
		c.label()
		worths, b := make([]agent.Worths, len(c.drawn)), c.graph.batch
		c.Policy(true).Rate(c.drawn, nil, worths)
		different := 0
		for i, g := range b.groups {
			taught := b.worths[g.from:g.to]
			if b.boards[g.from+slices.Index(taught, slices.Max(taught))] != c.drawn[i].After[agent.Best(&worths[i])] {
				different++
			}
		}
		// With shaping under risk, worths are right to first order.
		if len(b.groups) != len(c.drawn) || len(b.targets) <= len(b.boards)-board.Moves || different > len(b.groups)/100 {
			t.Errorf("%v: %d of %d groups, with %d targets, prefer another move", c.objective.Spec(), different, len(b.groups), len(b.targets))
		}
	}
}

func TestTheTeacherPlaysItsShareOfGames(t *testing.T) {
	c, games := testDistiller(t, reward.Risk(), "pairs"), 0
	for number := range uint64(4000) {
		if c.Demonstrates(number) {
			games++
		}
	}
	if games < 900 || games > 1100 {
		t.Errorf("it plays %d of 4000 games, want a quarter", games)
	}
}

func TestTheMoveThatMakesTheTeachersGoalIsPlayedAndNotRanked(t *testing.T) {
	plain := testDistiller(t, reward.Risk(), "pairs")
	plain.trainer.TeacherGoal = 2048
	c, err := newDistiller(plain.trainer, plain.graph, plain.objective)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range []board.Board{0xaa21_0003, 0xa123_a000} { // to be merged along a row, and along a column
		positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
		c.engine.Look(b, &positions[0])
		for _, teacher := range []bool{false, true} {
			if c.Policy(teacher).Rate(positions, nil, worths); !positions[0].After[agent.Best(&worths[0])].Reached(2048) {
				t.Errorf("teacher %t puts off the goal on %x: %v", teacher, b, worths[0])
			}
		}
		if c.judge(&positions[0], make([]float32, board.Moves), make([]float32, board.Moves)) {
			t.Errorf("the moves of %x are ranked", b)
		}
	}
}
