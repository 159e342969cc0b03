package oracle

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/reward"
)

// The published values of the 2x2 game are those of jdleesmiller/twenty48.

func TestBestMeanScoreOn2x2(t *testing.T) {
	const want = 66.96414946
	s := New(t, Small(2, 2, 32), reward.Score())
	played, _ := s.Play(agent.NewGreedy(s, s.Objective))
	if math.Abs(s.Best()-want) > 1e-8 || math.Abs(played-want) > 1e-8 {
		t.Errorf("best play is worth %.8f and scores %.8f, want %.8f", s.Best(), played, want)
	}
}

func TestBestWinChanceOn2x2(t *testing.T) {
	for goal, want := range map[int]float64{16: 0.96251125375, 32: 0.08288728907} {
		spec := reward.Risk()
		spec.Goal, spec.Terms[0].Discount = goal, 1
		s := New(t, Small(2, 2, goal), spec)
		_, played := s.Play(agent.NewGreedy(s, s.Objective))
		if math.Abs(1+s.Best()-want) > 1e-11 || math.Abs(played-want) > 1e-11 {
			t.Errorf("best play is worth %.11f and reaches %d with %.11f, want %.11f", 1+s.Best(), goal, played, want)
		}
	}
}
