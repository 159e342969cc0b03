package review

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

const (
	maxTurningPoints = 5
	// ending is how many of a game's last moves may explain its end.
	ending = 30
)

// Analysis is what a [Coach] says of a game. docs/coach.md explains it.
type Analysis struct {
	// Player and Number are those of the replay.
	Player string      `json:"player"`
	Number int64       `json:"game"`
	Rules  board.Rules `json:"rules"`
	// Score counts the points of the replay's own moves.
	Score   int64 `json:"score"`
	Largest int   `json:"largest"`
	// Won tells that the game reached its goal, and Over that no move is left. An unfinished game is neither.
	Won   bool  `json:"won"`
	Over  bool  `json:"over"`
	Judge Judge `json:"judge"`
	// Accuracy is from 0 to 1: the number of moves that mattered, over their number
	// when an inaccuracy counts as 3, a mistake as 10 and a blunder as 30. It is 1 if none mattered.
	Accuracy float64 `json:"accuracy"`
	Counts   Counts  `json:"counts"`
	// TurningPoints are the five gravest setbacks at most, in the order of play.
	TurningPoints []TurningPoint `json:"turning_points"`
	// Cause is what ended a game that is over: the gravest mistake of its last 30 moves from
	// which it did not recover, or else their worst new tile. It is nil if there was neither.
	Cause *TurningPoint `json:"cause"`
	Moves []GradedMove  `json:"moves"`

	// phases holds the largest tile before each move.
	phases []int
}

// Judge is the agent that graded a game.
type Judge struct {
	Name  string `json:"name"`
	Depth string `json:"depth"`
	Unit  Unit   `json:"unit"`
	// Note says why its grades are less to be trusted, if they are.
	Note string `json:"note,omitempty"`
}

// Counts holds the number of moves of each grade.
type Counts struct {
	Best       int64 `json:"best"`
	Good       int64 `json:"good"`
	Inaccuracy int64 `json:"inaccuracy"`
	Mistake    int64 `json:"mistake"`
	Blunder    int64 `json:"blunder"`
}

// Moves returns the sum of the counts.
func (c Counts) Moves() int64 { return c.Best + c.Good + c.Inaccuracy + c.Mistake + c.Blunder }

func (c *Counts) add(grade Grade) {
	switch grade {
	case GradeBest:
		c.Best++
	case GradeGood:
		c.Good++
	case GradeInaccuracy:
		c.Inaccuracy++
	case GradeMistake:
		c.Mistake++
	case GradeBlunder:
		c.Blunder++
	}
}

// The kinds of turning point.
const (
	ByMistake = "mistake"
	ByLuck    = "luck"
)

// TurningPoint is a setback: a poor move, or the new tile that followed a move.
type TurningPoint struct {
	// Index is the move's place in [Analysis.Moves].
	Index int `json:"index"`
	// Kind is [ByMistake] or [ByLuck].
	Kind string  `json:"kind"`
	Cost float64 `json:"cost"`
	// Share is the cost as a share of the move's scale.
	Share float64 `json:"share"`
}

// review fills in all that follows from the graded moves.
func (a *Analysis) review() {
	var weight, mattered float64
	var setbacks []TurningPoint
	for i := range a.Moves {
		move := &a.Moves[i]
		move.Luck = a.luck(i)
		a.Counts.add(move.Grade)
		if move.Mattered {
			mattered++
			weight += move.Grade.weight()
		}
		if move.Grade.Poor() {
			setbacks = append(setbacks, TurningPoint{i, ByMistake, move.Cost, move.Cost / move.Scale})
		}
		if move.Luck < 0 {
			setbacks = append(setbacks, TurningPoint{i, ByLuck, -move.Luck, -move.Luck / move.Scale})
		}
	}
	if a.Accuracy = 1; mattered > 0 {
		a.Accuracy = mattered / weight
	}

	slices.SortStableFunc(setbacks, func(x, y TurningPoint) int { return cmp.Compare(y.Share, x.Share) })
	grave := limitsOf[a.Judge.Unit].mistake
	a.TurningPoints = []TurningPoint{}
	var worstMove, worstTile *TurningPoint
	for _, s := range setbacks {
		if s.Share >= grave && len(a.TurningPoints) < maxTurningPoints {
			a.TurningPoints = append(a.TurningPoints, s)
		}
		switch {
		case !a.Over || s.Index < len(a.Moves)-ending:
		case s.Kind == ByLuck:
			worstTile = cmp.Or(worstTile, &s)
		case s.Share >= grave && !a.recovered(s.Index):
			worstMove = cmp.Or(worstMove, &s)
		}
	}
	a.Cause = cmp.Or(worstMove, worstTile)
	slices.SortStableFunc(a.TurningPoints, func(x, y TurningPoint) int { return x.Index - y.Index })
}

// recovered reports whether the game was later about as well off as before a move.
func (a *Analysis) recovered(i int) bool {
	level := a.Moves[i].BestValue - float64(limitsOf[a.Judge.Unit].inaccuracy*a.Moves[i].Scale)
	for j := i + 1; j < len(a.Moves); j++ {
		if a.Judge.Unit == UnitPoints {
			level -= float64(a.Moves[j-1].Reward)
		}
		if a.Moves[j].BestValue >= level {
			return true
		}
	}
	return false
}

// luck returns what the new tile after a move added to its value.
func (a *Analysis) luck(i int) float64 {
	move, unit := &a.Moves[i], a.Judge.Unit
	var reached float64
	switch {
	case unit == UnitRisk && move.Value == 0: // it won
		return 0
	case i+1 < len(a.Moves):
		reached = a.Moves[i+1].BestValue
	case !a.Over:
		return 0
	case unit == UnitRisk:
		reached = -1
	case unit == UnitValue:
		reached = -baselineLoss
	}
	if unit == UnitPoints {
		reached += float64(move.Reward)
	}
	return reached - move.Value
}
