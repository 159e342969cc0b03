package agent_test

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// fixedWorths rates the legal moves of every position alike.
type fixedWorths agent.Worths

func (f fixedWorths) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i := range positions {
		for m := range board.Move(board.Moves) {
			if worths[i][m] = f[m]; !positions[i].Legal.Has(m) {
				worths[i][m] = float32(math.Inf(-1))
			}
		}
	}
}

func TestALowerSkillIsTemptedMoreOften(t *testing.T) {
	rules := board.Standard()
	engine, _ := board.NewEngine(rules)
	// Left merges and keeps the 64 in its corner, but the policy prefers down.
	b, _ := rules.Parse("64 4 4 0 / 2 0 0 0 / 0 0 0 0 / 0 0 0 0")
	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	engine.Look(b, &positions[0])
	fewest := math.MaxInt
	for skill := 1; skill <= agent.MaxSkill; skill++ {
		policy, err := agent.WithSkill[board.Board](fixedWorths{0, 2, 3, 1}, rules, skill)
		rescaled, _ := agent.WithSkill[board.Board](fixedWorths{-1, -2e-9, -1e-9, -0.5}, rules, skill)
		if err != nil {
			t.Fatal(err)
		}
		var played [board.Moves]int
		for seed := range uint64(2000) {
			policy.Rate(positions, []uint64{seed}, worths)
			move := agent.Best(&worths[0])
			played[move]++
			if rescaled.Rate(positions, []uint64{seed}, worths); agent.Best(&worths[0]) != move {
				t.Fatalf("skill %d, seed %d: the scale of the worths changed the move", skill, seed)
			}
		}
		if played[board.Left] >= fewest || played[board.Left]+played[board.Down] != 2000 {
			t.Errorf("skill %d played %v, and the skill below it went left %d times", skill, played, fewest)
		}
		fewest = played[board.Left]
	}
	if fewest != 0 {
		t.Errorf("full strength erred %d times", fewest)
	}
	for _, skill := range []int{0, agent.MaxSkill + 1} {
		if _, err := agent.WithSkill[board.Board](fixedWorths{}, rules, skill); err == nil {
			t.Errorf("skill %d was accepted", skill)
		}
	}
}
