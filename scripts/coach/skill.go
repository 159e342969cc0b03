package main

import (
	"fmt"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/epsilon"
)

func skillTable() {
	const games = 1000
	heading(0, "Skill", "Wins")
	for skill := 1; skill < agent.MaxSkill; skill += 2 { // the model's card has its full strength
		options := eval.Options{Seed: eval.DefaultSeed, Games: games, Validation: *validation, UntilWin: true}
		row("%d | %s", skill, rate(must(eval.Play(ctx, playerOf(fmt.Sprint("default:skill=", skill)), options)).Wins, games, 1))
	}
}

// fitSkill finds the shares of moves at a glance at which the wins rise in equal steps.
func fitSkill() {
	const games, steps, beginnerWins = 1500, 10, 0.01
	full := playerOf("default")
	var wins [steps + 1]float64 // at a share of i/steps
	for i := range wins {
		weakened := full
		weakened.NewPolicy = func() agent.Policy {
			return &epsilon.Policy[board.Board]{Inner: full.NewPolicy(), Rules: full.Rules, Epsilon: float64(i) / steps}
		}
		tally := must(eval.Play(ctx, weakened, eval.Options{Seed: eval.DefaultSeed, Games: games, Validation: true, UntilWin: true}))
		wins[i] = float64(tally.Wins) / games
	}
	var shares []string
	for skill := range agent.MaxSkill - 1 {
		target := beginnerWins + (wins[0]-beginnerWins)*float64(skill)/(agent.MaxSkill-1)
		i := 1
		for i < steps && wins[i] > target {
			i++
		}
		part := min(1, (wins[i-1]-target)/(wins[i-1]-wins[i]))
		shares = append(shares, fmt.Sprintf("%.3g", (float64(i-1)+part)/steps))
	}
	fmt.Printf("Wins at shares from 0 to 1: %.2f\n", wins)
	list := strings.Join(shares, ", ") + ", 0"
	rewrite("agent/skill.go", `(epsilonOf = \[MaxSkill\]float64\{)[^}]*`, list)
	rewrite("clients/js/src/skill.js", `(EPSILON = \[)[^\]]*`, list)
}
