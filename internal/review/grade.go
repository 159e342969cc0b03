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

// The regrets from which a move has each poor grade. scripts/coach measures what they cost.
const inaccuracyFrom, mistakeFrom, blunderFrom = 0.25, 0.4, 0.6

// Poor reports whether the grade is an inaccuracy or worse.
func (g Grade) Poor() bool { return g == GradeInaccuracy || g == GradeMistake || g == GradeBlunder }

func gradeOf(regret float64) Grade {
	switch {
	case regret == 0:
		return GradeBest
	case regret < inaccuracyFrom:
		return GradeGood
	case regret < mistakeFrom:
		return GradeInaccuracy
	case regret < blunderFrom:
		return GradeMistake
	}
	return GradeBlunder
}

// GradedMove is a move, compared with the best one.
type GradedMove struct {
	// Played and Best are "up", "right", "down" or "left". They are the same if the move ties for the best.
	Played string `json:"played"`
	Best   string `json:"best"`
	// AlsoFits names the other moves that lead to the same next board, in a game that is [Replay.Inferred].
	AlsoFits string `json:"also_fits,omitempty"`
	// Regret is from 0, for the best move, to 1, and means the same under every judge. The grade goes by it.
	Regret float64 `json:"regret"`
	Grade  Grade   `json:"grade"`
	// Judge names who rated the board, and Unit is that of the values below.
	Judge string      `json:"judge"`
	Unit  player.Unit `json:"unit"`
	// Cost is BestValue less Value: the added chance of losing, or the points given away.
	Cost      float64 `json:"cost"`
	Value     float64 `json:"value"`
	BestValue float64 `json:"best_value"`
	// Scale is all that could be lost here.
	Scale float64 `json:"scale"`
	// Luck is what the new tile then added to Value. Only an [Analysis] knows it.
	Luck float64 `json:"luck"`
	// Reward is the points that the move made.
	Reward int64 `json:"reward"`
	// WorstRegret is that of the worst legal move, and Mattered tells that this would have had a poor grade.
	WorstRegret float64 `json:"worst_regret"`
	Mattered    bool    `json:"mattered"`
	// Doubt is the share of the scale below which a cost counts less, as it may be the judge's own error.
	Doubt float64 `json:"doubt"`
}

// GradeMove grades a move by the worths that any policy gave a position. [Coach.Grade] also finds the worths.
func GradeMove[B board.Either[B]](p *board.PositionOf[B], worths *agent.Worths, played board.Move, unit player.Unit) (GradedMove, error) {
	y, known := yardstickOfUnit[unit]
	if !known {
		return GradedMove{}, fault.Asf(player.ErrOptions, "%.20q is not a unit: they are risk, points, value", unit)
	}
	return gradeMove(p, worths, played, y)
}

func gradeMove[B board.Either[B]](p *board.PositionOf[B], worths *agent.Worths, played board.Move, y yardstick) (GradedMove, error) {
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
	value, bestValue := float64(worths[played]), float64(worths[best])
	stakes := y.stakesAt(bestValue, p.Board.Sum())
	regret, worstRegret := stakes.regret(bestValue-value), stakes.regret(bestValue-float64(worths[worst]))
	return GradedMove{
		Played: played.String(), Best: best.String(), Regret: regret, Grade: gradeOf(regret), Unit: y.kind,
		Cost: bestValue - value, Value: value, BestValue: bestValue, Scale: stakes.scale, Doubt: stakes.doubt,
		Reward: int64(p.Points[played]), WorstRegret: worstRegret, Mattered: worstRegret >= inaccuracyFrom,
	}, nil
}

// regretOf returns the regret that a cost would have on the move's board.
func (g *GradedMove) regretOf(cost float64) float64 { return stakes{g.Scale, g.Doubt}.regret(cost) }

func checkLegal[B board.Either[B]](p *board.PositionOf[B], move board.Move) error {
	switch {
	case move >= board.Moves:
		return fault.As(player.ErrIllegalMove, fmt.Errorf("%d is not a move", uint8(move)))
	case !p.Legal.Has(move):
		return fault.Asf(player.ErrIllegalMove, "%s changes nothing on that board", move)
	}
	return nil
}
