package board_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestASuitableGoalIsValidAndWithinReach(t *testing.T) {
	for _, table := range []board.Spawns{{0.9, 0.1}, {1}, {0, 1}, {0: 0.5, 7: 0.5}, {7: 1}} {
		for size := range 7 * 7 {
			rules := board.Rules{Rows: 2 + size/7, Columns: 2 + size%7}.WithSpawns(table)
			if rules.Goal = rules.SuitableGoal(); rules.Validate() != nil || rules.Goal > rules.LargestPossible() {
				t.Errorf("%+v has a largest tile of %d: %v", rules, rules.LargestPossible(), rules.Validate())
			}
		}
	}
	for rules, want := range map[board.Rules]int{
		{Rows: 3, Columns: 3, FourChance: 0.1}: 512, {Rows: 3, Columns: 3, FourChance: 1}: 1024,
		board.Standard(): 2048, {Rows: 4, Columns: 4, FourChance: 1}: 2048, {Rows: 5, Columns: 5}: 16384,
	} {
		if got := rules.SuitableGoal(); got != want {
			t.Errorf("%+v has the goal %d, want %d", rules, got, want)
		}
	}
}
