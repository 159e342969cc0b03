package agent

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
)

// Relay returns the policy that has each position rated by the policy of its phase.
// Worths compare within a position, but their units may differ between phases.
func Relay[B board.Either[B]](phases board.Phases, policies ...PolicyOf[B]) (PolicyOf[B], error) {
	if err := phases.Validate(); err != nil {
		return nil, err
	}
	if len(policies) != phases.Len() {
		return nil, fmt.Errorf("there are %d phases, and %d policies", phases.Len(), len(policies))
	}
	r := &relay[B]{phases: phases, legs: make([]leg[B], len(policies))}
	for i, policy := range policies {
		r.legs[i].policy = policy
	}
	return r, nil
}

type relay[B board.Either[B]] struct {
	phases board.Phases
	legs   []leg[B]
}

// leg is one policy, with its part of a batch.
type leg[B board.Either[B]] struct {
	policy    PolicyOf[B]
	places    []int
	positions []board.PositionOf[B]
	seeds     []uint64
	worths    []Worths
}

func (r *relay[B]) Rate(positions []board.PositionOf[B], seeds []uint64, worths []Worths) {
	for i := range positions {
		l := &r.legs[board.PhaseOf(&r.phases, positions[i].Board)]
		l.places, l.positions, l.worths = append(l.places, i), append(l.positions, positions[i]), append(l.worths, Worths{})
		if i < len(seeds) {
			l.seeds = append(l.seeds, seeds[i])
		}
	}
	for phase := range r.legs {
		l := &r.legs[phase]
		if len(l.places) == 0 {
			continue
		}
		l.policy.Rate(l.positions, l.seeds, l.worths)
		for i, place := range l.places {
			worths[place] = l.worths[i]
		}
		l.places, l.positions, l.seeds, l.worths = l.places[:0], l.positions[:0], l.seeds[:0], l.worths[:0]
	}
}
