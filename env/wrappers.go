package env

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Wrapper amends each step after the rules have made it. It may change the
// reward or end the game, and should leave the boards alone.
type Wrapper = WrapperOf[board.Board]

// WrapperOf is a [Wrapper] for either kind of board.
type WrapperOf[B board.Either[B]] func(*StepOf[B])

// StepLimit truncates a game after a number of steps, illegal ones included.
func StepLimit(steps int) Wrapper { return StepLimitOf[board.Board](steps) }

// StepLimitOf is [StepLimit] for either kind of board.
func StepLimitOf[B board.Either[B]](steps int) WrapperOf[B] {
	return func(s *StepOf[B]) {
		if s.Steps >= steps && !s.Terminated {
			s.Truncated = true
		}
	}
}

// StopAt terminates a game once it has reached a tile.
func StopAt(tile int) Wrapper { return StopAtOf[board.Board](tile) }

// StopAtOf is [StopAt] for either kind of board.
func StopAtOf[B board.Either[B]](tile int) WrapperOf[B] {
	return func(s *StepOf[B]) {
		if s.Board.Reached(tile) {
			s.Terminated, s.Truncated = true, false
		}
	}
}

// Rewards pays by an objective instead of by points, and terminates the game
// at the objective's goal.
func Rewards(objective *reward.Objective) Wrapper { return RewardsOf(objective) }

// RewardsOf is [Rewards] for either kind of board.
func RewardsOf[B board.Either[B]](objective *reward.ObjectiveOf[B]) WrapperOf[B] {
	return func(s *StepOf[B]) {
		if s.Illegal {
			return
		}
		s.Reward, s.Discount = objective.Earn(s.Before, s.Afterstate, s.Points)
		if s.Previous != *new(B) {
			s.Reward -= objective.Owed(s.Previous)
		}
		switch {
		case s.Discount == 0:
			s.Terminated, s.Truncated = true, false
		case s.Legal == 0 && s.Terminated:
			s.Outcome = objective.Loss(s.Afterstate) - objective.Owed(s.Afterstate)
			s.Reward += float32(s.Discount * s.Outcome)
		}
	}
}

// Crowding charges for full boards, after [RewardsOf]. An afterstate with one
// empty cell counts as lost with the chance that its phase gives, and each
// further empty cell divides that chance by four. The next step pays, so the
// charge becomes part of the afterstate's value and play needs nothing more.
func Crowding[B board.Either[B]](engine board.EngineOf[B], objective *reward.ObjectiveOf[B], phases board.Phases, chances []float32) WrapperOf[B] {
	const roomy = 6
	return func(s *StepOf[B]) {
		if s.Illegal || s.Moves < 2 {
			return
		}
		if empty := engine.CountEmpty(s.Previous); empty < roomy {
			chance := chances[board.PhaseOf(&phases, s.Previous)] / float32(int(1)<<(2*empty-2))
			lost := objective.Loss(s.Previous) - objective.Owed(s.Previous)
			s.Reward = float32((1-chance)*s.Reward) + float32(chance*lost)
			s.Discount *= 1 - chance
		}
	}
}

// Deferred applies wrappers of your own for a learner of afterstates, after [RewardsOf]. What they add to
// a step's reward is paid by the next step, or at the end of a game by the Outcome. It thus becomes part of
// the value of the step's afterstate, and a model plays for it without the wrappers.
func Deferred[B board.Either[B]](wrappers ...WrapperOf[B]) WrapperOf[B] {
	return func(s *StepOf[B]) {
		due, earned := s.deferred, s.Reward
		for _, wrap := range wrappers {
			wrap(s)
		}
		switch {
		case s.Illegal:
		case s.Discount == 0: // the goal's afterstate has no value
			s.Reward += due
		case s.Terminated:
			s.Outcome += (s.Reward - earned) / s.Discount
			s.Reward += due
		default:
			s.Reward, s.deferred = earned+due, (s.Reward-earned)/s.Discount
		}
	}
}
