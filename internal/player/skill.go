package player

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/env/board"
)

const skillKey = "skill"

func (a *Agent) setSkill(number float64) error {
	if err := (heuristic.Setting{Name: skillKey, Min: 1, Max: agent.MaxSkill, Whole: true}).Check(number); err != nil {
		return err
	}
	if number < agent.MaxSkill {
		a.skill = int(number)
	}
	return nil
}

// withSkill weakens what a maker of policies makes, unless the skill is 0.
func withSkill[B board.Either[B]](newPolicy func() agent.PolicyOf[B], rules board.Rules, skill int) func() agent.PolicyOf[B] {
	if skill == 0 || newPolicy == nil {
		return newPolicy
	}
	return func() agent.PolicyOf[B] {
		policy, _ := agent.WithSkill(newPolicy(), rules, skill) // setSkill has checked it
		return policy
	}
}
