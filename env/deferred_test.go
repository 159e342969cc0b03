package env_test

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

func TestDeferredRewardsComeAStepLaterAndKeepTheReturn(t *testing.T) {
	rules := board.Standard()
	bonus := func(s *env.Step) { s.Reward += float32(s.Afterstate.Exponent(0) + 1) }
	for _, goal := range []int{0, 32} {
		spec := reward.Score()
		spec.Goal, spec.Terms[0].Discount = goal, 0.99
		objective, err := reward.New(spec, rules)
		if err != nil {
			t.Fatal(err)
		}
		// play returns the first step, the last, and the discounted sum of the rewards.
		play := func(wrapper env.Wrapper) (first, last env.Step, sum float64) {
			game, err := env.New(rules, env.Rewards(objective), wrapper)
			if err != nil {
				t.Fatal(err)
			}
			game.Reset(1)
			game.Step(board.Down) // a reset must forget what is due
			game.Step(board.Left)
			last = game.Reset(2)
			for weight := 1.0; !last.Done(); weight *= float64(last.Discount) {
				move := board.Up
				for !last.Legal.Has(move) {
					move++
				}
				if last = game.Step(move); last.Moves == 1 {
					first = last
				}
				sum += weight * float64(last.Reward)
			}
			return first, last, sum
		}
		_, _, want := play(bonus)
		first, last, got := play(env.Deferred(bonus))
		if first.Reward != float32(first.Points) || math.Abs(got/want-1) > 1e-5 {
			t.Errorf("goal %d: the first step pays %v for %d points, and the return is %v, want %v", goal, first.Reward, first.Points, got, want)
		}
		if outcome := float32(last.Afterstate.Exponent(0)+1) / 0.99; goal == 0 && math.Abs(float64(last.Outcome-outcome)) > 1e-4 {
			t.Errorf("the last afterstate is worth %v, want %v", last.Outcome, outcome)
		}
	}
}
