package train

import (
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestOtherSpawnsAreLearnedToNearlyTheExactBestOnBothBoards(t *testing.T) {
	for _, radix := range []string{"network.radix=10", "network.radix=17"} { // the second trains on the wide board
		m := trained(t, newDir(t), append(on2x2, "rules.spawns={2: 0.5, 4: 0.2, 8: 0.3}", "network.initial=100", radix)...)
		solver := oracle.New(t, m.Rules, reward.Score())
		if score, _ := solver.Play(agent.NewGreedy(m.Network.ValueFunction(), m.Objective)); score < 0.98*solver.Best() {
			t.Errorf("%s gives a mean score of %.2f, and the best is %.2f", radix, score, solver.Best())
		}
	}
}

func TestAWideRunResumesToTheSameWeights(t *testing.T) {
	for _, objective := range []string{
		"objective.phases=[{from: 128, milestone: 10}]",
		"objective={kind: risk, goal: 512, phases: [{from: 128, discount: 0.9}]}",
	} {
		sets := []string{"rules={rows: 5, columns: 3, goal: 512}", "network={tuples: 5x4, by_phase: true}", "train={lambda: 0.5, coherence: true}", objective}
		whole, dir := trained(t, newDir(t), sets...), newDir(t)
		trained(t, dir, append(sets, "train.episodes=25")...)
		if resumed := trained(t, dir, sets...); resumed.WeightsSHA256() != whole.WeightsSHA256() || resumed.Training.Episodes != 60 {
			t.Errorf("%s: the resumed run has other weights", objective)
		}
	}
}

func TestAValidationKeepsToItsMoves(t *testing.T) {
	// No game on 8x8 ends within 100 moves, so each has a twentieth of the validation's.
	m := trained(t, newDir(t), "rules={rows: 8, columns: 8}", "train={episodes: 4, step_limit: 50}", "validation={games: 1000, moves: 2000}")
	if v := m.Training.Validation; v == nil || v.Games != 20 || m.Training.Moves != 200 {
		t.Errorf("the training is %+v, and its validation %+v", m.Training, v)
	}
}
