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
	for risk, depth := range map[float64]int{0.00005: 1, 0.0003: 2, 0.001: 3, 0.1: 4} {
		function := constant(float32(math.Log(1/risk - 1)))
		got, want := rateAll(g.search(function, Options{Depth: Auto}), p)[0], rateAll(g.search(function, Options{Depth: depth}), p)[0]
		if got != want {
			t.Errorf("at a risk of %v the worths are %v, want those of depth %d: %v", risk, got, depth, want)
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
