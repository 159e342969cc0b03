package config

import (
	"math"
	"slices"
	"time"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Periodic is something done after each stretch of training, or with 0 only at the end.
type Periodic struct {
	Every time.Duration `yaml:"every"`
}

// Interval is something done by the clock and by moves, whichever is due.
type Interval struct {
	Periodic `yaml:",inline"`
	// EveryMoves is the longest stretch of moves. If it is nil, it is a default, or 0 where Every is 0.
	EveryMoves *int64 `yaml:"every_moves,omitempty" min:"0"`
}

// Metrics says when the training curve gets a point.
type Metrics struct {
	Interval `yaml:",inline"`
}

// Next returns the moves at which the first point after the given ones is due.
func (m *Metrics) Next(moves int64) int64 {
	const first, usual, perDoubling = 10_000, 10_000_000, 4
	return m.next(moves, first, usual, perDoubling)
}

// Validation says how the best model is chosen.
type Validation struct {
	Games int64 `yaml:"games" min:"0"`
	// By is the measure. If it is empty, it follows from the objective: see [Recipe.ByWins].
	By string `yaml:"by,omitempty" oneof:"wins score"`
	// Moves ends a validation before it has all its games. If it is nil, it is a default; 0 is no limit.
	Moves    *int64 `yaml:"moves,omitempty" min:"0"`
	Interval `yaml:",inline"`
}

// ByWins reports whether models are ranked by their wins, and not by their mean score.
func (r *Recipe) ByWins() bool {
	if r.Validation.By != "" {
		return r.Validation.By == "wins"
	}
	longGames := slices.ContainsFunc(r.Plan, func(step PlannedStep) bool { return step.Train.Stretches.Share > 0 && step.Objective.Goal == 0 })
	return r.Objective.Kind == reward.KindRisk && !longGames
}

// MoveLimits returns the moves after which a validation has games enough, and
// those after which one of its games is cut short. 0 is no limit of their own.
func (v *Validation) MoveLimits(rules board.Rules) (inAll, eachGame int64) {
	// A move takes time in proportion to the cells.
	const cellsTimesMoves, leastGames = 50_000_000, 20
	if v.Moves != nil {
		inAll = *v.Moves
	} else if rules.Large() {
		inAll = cellsTimesMoves / int64(rules.Rows*rules.Columns)
	}
	return inAll, (inAll + leastGames - 1) / leastGames
}

// Next returns the moves at which the first validation after the given ones is due.
func (v *Validation) Next(moves int64) int64 {
	const first, usual, perDoubling = 250_000, 100_000_000, 1
	if v.Games == 0 {
		return math.MaxInt64
	}
	return v.next(moves, first, usual, perDoubling)
}

// next follows stretches that begin short, since learning is fastest at the start,
// and double until they are as long as they may be. They end at multiples of their length.
func (i *Interval) next(moves, first, longest, perDoubling int64) int64 {
	if i.EveryMoves != nil {
		longest = *i.EveryMoves
	} else if i.Every == 0 {
		longest = 0
	}
	if longest == 0 {
		return math.MaxInt64
	}
	stretch := first
	for stretch < longest && 2*stretch <= moves/perDoubling {
		stretch *= 2
	}
	stretch = min(stretch, longest)
	return min((moves/stretch+1)*stretch, (moves/longest+1)*longest)
}
