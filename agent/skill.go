package agent

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/epsilon"
)

// MaxSkill is full strength, and 1 is a beginner's.
const MaxSkill = 10

// epsilonOf holds, for each skill from 1, the share of moves that are chosen at a glance.
// scripts/coach fits it, and clients/js/src/skill.js has the same numbers.
var epsilonOf = [MaxSkill]float64{0.776, 0.61, 0.54, 0.483, 0.438, 0.392, 0.341, 0.283, 0.201, 0}

// WithSkill weakens a policy, to a skill from 1 to [MaxSkill]. On some boards, which
// the seed picks, it takes the move that looks best at a glance: one that merges
// and keeps the largest tile in a corner. That move and the best then exchange their
// worths. docs/coach.md has the strength of each skill.
func WithSkill[B board.Either[B]](policy PolicyOf[B], rules board.Rules, skill int) (PolicyOf[B], error) {
	if skill < 1 || skill > MaxSkill {
		return nil, fmt.Errorf("skill is %d: it must be from 1 to %d", skill, MaxSkill)
	}
	if skill == MaxSkill {
		return policy, nil
	}
	return &epsilon.Policy[B]{Inner: policy, Rules: rules, Epsilon: epsilonOf[skill-1]}, nil
}
