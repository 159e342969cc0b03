package review

import (
	"errors"
	"fmt"
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
)

// Unit is what a judge's values measure.
type Unit = player.Unit

// The units.
const (
	UnitRisk   = player.UnitRisk
	UnitPoints = player.UnitPoints
	UnitValue  = player.UnitValue
)

// Grade says how a move compares with the best.
type Grade string

// The grades, from the best to the worst.
const (
	GradeBest       Grade = "best"
	GradeGood       Grade = "good"
	GradeInaccuracy Grade = "inaccuracy"
	GradeMistake    Grade = "mistake"
	GradeBlunder    Grade = "blunder"
)

// limits are the shares of a move's scale from which its cost earns each poor grade.
type limits struct{ inaccuracy, mistake, blunder float64 }

// scripts/coach measures these, and clients/js/src/grade.js has the same numbers and arithmetic.
var limitsOf = map[Unit]limits{
	UnitRisk:   {0.005, 0.03, 0.15},
	UnitPoints: {0.02, 0.06, 0.2},
	UnitValue:  {0.01, 0.04, 0.15},
}

const (
	// nearTie is the factor on the odds of losing below which a move ties with the best.
	nearTie = 1.5
	// baselineLoss is what a lost game costs the expectimax baseline.
	baselineLoss = 1e4
)

// Poor reports whether the grade is an inaccuracy or worse.
func (g Grade) Poor() bool { return g.weight() > 1 }

// weight is how many moves one of the grade counts as in the accuracy. It rises about as the real cost does.
func (g Grade) weight() float64 {
	switch g {
	case GradeInaccuracy:
		return 3
	case GradeMistake:
		return 10
	case GradeBlunder:
		return 30
	}
	return 1
}

// GradedMove is a move, compared with the best one.
type GradedMove struct {
	// Played and Best are "up", "right", "down" or "left". They are the same if the move ties for the best.
	Played string `json:"played"`
	Best   string `json:"best"`
	// Cost is BestValue less Value: the added chance of losing, or the points given away.
	Cost      float64 `json:"cost"`
	Grade     Grade   `json:"grade"`
	Value     float64 `json:"value"`
	BestValue float64 `json:"best_value"`
	// Reward is the points that the move made.
	Reward int64 `json:"reward"`
	// Scale is all that could be lost here. The grade goes by Cost / Scale.
	Scale float64 `json:"scale"`
	// Mattered tells that some legal move would have had a poor grade.
	Mattered bool `json:"mattered"`
	// Luck is what the new tile then added to Value. Only an [Analysis] knows it.
	Luck float64 `json:"luck"`
}

// GradeMove grades a move by the worths that any policy gave a position. [Coach.Grade] also finds the worths.
func GradeMove[B board.Either[B]](p *board.PositionOf[B], worths *agent.Worths, played board.Move, unit Unit) (GradedMove, error) {
	if _, known := limitsOf[unit]; !known {
		return GradedMove{}, fault.Asf(player.ErrOptions, "%.20q is not a unit: they are risk, points, value", unit)
	}
	if err := checkLegal(p, played); err != nil {
		return GradedMove{}, err
	}
	best, worst := played, played
	for m := range board.Move(board.Moves) {
		switch worth := float64(worths[m]); {
		case !p.Legal.Has(m):
		case math.IsNaN(worth) || math.IsInf(worth, 0):
			return GradedMove{}, fault.Input(errors.New("the judge gives a value that is not a finite number"))
		case worths[m] > worths[best]:
			best = m
		case worths[m] < worths[worst]:
			worst = m
		}
	}
	g := GradedMove{
		Played: played.String(), Best: best.String(), Value: float64(worths[played]), BestValue: float64(worths[best]),
		Reward: int64(p.Points[played]), Scale: 1,
	}
	switch unit {
	case UnitPoints:
		// Near the end so few points are to come that any gap would be a large share of them.
		g.Scale = max(g.BestValue, float64(p.Board.Sum()))
	case UnitValue:
		g.Scale = max(g.BestValue, baselineLoss)
	}
	g.Cost, g.Grade = g.BestValue-g.Value, g.gradeOf(g.Value, unit)
	g.Mattered = g.gradeOf(float64(worths[worst]), unit).Poor()
	return g, nil
}

// gradeOf returns the grade of a value in the move's position.
func (g *GradedMove) gradeOf(value float64, unit Unit) Grade {
	best, from := g.BestValue, limitsOf[unit]
	switch share := (best - value) / g.Scale; {
	case value == best:
		return GradeBest
	case share < from.inaccuracy, unit == UnitRisk && -value*(1+best) < nearTie*-best*(1+value):
		return GradeGood
	case share < from.mistake:
		return GradeInaccuracy
	case share < from.blunder:
		return GradeMistake
	}
	return GradeBlunder
}

func checkLegal[B board.Either[B]](p *board.PositionOf[B], move board.Move) error {
	switch {
	case move >= board.Moves:
		return fault.As(player.ErrIllegalMove, fmt.Errorf("%d is not a move", uint8(move)))
	case !p.Legal.Has(move):
		return fault.Asf(player.ErrIllegalMove, "%s changes nothing on that board", move)
	}
	return nil
}
