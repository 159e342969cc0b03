package search

import (
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

func TestMakingTheGoalIsACertainWinAtEveryDepth(t *testing.T) {
	spec := reward.Risk()
	spec.Goal = 4096
	g := newGame(t, board.Standard(), spec)
	// On the second board, up keeps the win for the next move, and must not tie with it.
	for _, text := range []string{"1024 1024 4 2 / 2 8 16 4 / 4 2 8 2 / 2 4 2 0", "1024 1024 4 2 / 0 0 0 0 / 4 2 8 2 / 0 0 0 0"} {
		for _, depth := range []int{1, 2, 3, Auto} {
			w := rateAll(g.search(constant(0), Options{Depth: depth}), g.position(t, text))[0]
			if w[board.Left] != 0 || w[board.Right] != 0 || w[board.Up] >= 0 || w[board.Down] >= 0 || agent.Best(&w) != board.Right {
				t.Errorf("%s at depth %d: the worths are %v", text, depth, w)
			}
		}
	}
}

func TestASecondGoalTileIsNoWin(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Risk())
	w := rateAll(g.search(constant(0), Options{}), g.position(t, "1024 1024 2048 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"))[0]
	if w[board.Left] != w[board.Down] {
		t.Errorf("the worths are %v", w)
	}
}
