package search

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

func TestAutoDeepensAsRiskRises(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Risk())
	p := g.position(t, "2 4 8 16 / 32 64 128 256 / 2 4 0 0 / 0 0 0 0")
	// With one value for all boards, each ply discounts it once more, which shows the depth.
	for risk, depth := range map[float64]int{0.0003: 1, 0.001: 2, 0.01: 3, 0.1: 4} {
		function := constant(float32(math.Log(1/risk - 1)))
		got, want := rateAll(g.search(function, Options{Depth: Auto}), p)[0], rateAll(g.search(function, Options{Depth: depth}), p)[0]
		if got != want {
			t.Errorf("at a risk of %v the worths are %v, want those of depth %d: %v", risk, got, depth, want)
		}
	}
}
