package player

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/rl2048/rl2048/env/reward"
)

// Unit is what a move's value measures.
type Unit string

// Under UnitRisk a value is minus the chance of losing, and under UnitPoints the points to come. UnitValue is anything else.
const (
	UnitRisk   Unit = "risk"
	UnitPoints Unit = "points"
	UnitValue  Unit = "value"
)

// unitOf returns the unit of an objective. With shaping, a value
// is neither a chance nor points. Nor is it points if they are discounted, end at a goal, or come from halved tiles.
func unitOf(objective *reward.Objective) Unit {
	switch spec := objective.Spec(); {
	case spec.Kind == reward.KindRisk && every(spec.Terms, func(t reward.Terms) bool { return t == reward.Terms{LossPenalty: 1, Discount: t.Discount} }):
		return UnitRisk
	case spec.Goal == 0 && spec.Downgrade == 0 && every(spec.Terms, func(t reward.Terms) bool { return t == reward.Score().Terms[0] }):
		return UnitPoints
	}
	return UnitValue
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// Format writes a value for people, as the play page does.
func (u Unit) Format(value float32) string {
	switch percent := -100 * float64(value); {
	case u == UnitPoints:
		return humanize.Comma(int64(math.Round(float64(value))))
	case u != UnitRisk:
		return fmt.Sprintf("%.6g", value)
	case percent < 0.0001:
		return "<0.0001%"
	case percent < 0.1:
		return fmt.Sprintf("%.4f%%", percent)
	case percent >= 99.95:
		return fmt.Sprintf("%.0f%%", percent)
	default:
		return fmt.Sprintf("%#.3g%%", percent)
	}
}
