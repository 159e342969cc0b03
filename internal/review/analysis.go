package review

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/player"
)

const (
	maxTurningPoints = 5
	// ending is how many of a game's last moves may explain its end.
	ending = 30
	// lossWeight is how many times what was lost counts in the accuracy. It spreads players from random to perfect over the scale.
	lossWeight = 4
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
	Won  bool `json:"won"`
	Over bool `json:"over"`
	// Judges are those of the moves, in the order of play, and Judge is the first of them.
	Judge  Judge   `json:"judge"`
	Judges []Judge `json:"judges"`
	Spawns Spawns  `json:"spawns"`
	// Accuracy is that of [Accuracy].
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
	Share  float64 `json:"share"`
	Regret float64 `json:"regret"`
}

// Accuracy is from 0 to 1. It sets what poor moves lost against what the worst moves
// would have, so that the hard boards of a long game count no more against it than easy ones.
func Accuracy(moves []GradedMove) float64 {
	var lost, atStake float64
	for _, move := range moves {
		if move.Mattered {
			atStake += float64(move.WorstRegret * move.WorstRegret)
		}
		if move.Grade.Poor() {
			lost += float64(move.Regret * move.Regret)
		}
	}
	if lost == 0 {
		return 1
	}
	return (atStake - lost) / (atStake - lost + lossWeight*lost)
}

// sumUp fills in all that follows from the graded moves.
func (a *Analysis) sumUp() {
	var setbacks []TurningPoint
	for i := range a.Moves {
		move := &a.Moves[i]
		if a.Counts.add(move.Grade); move.Grade.Poor() {
			setbacks = append(setbacks, TurningPoint{i, ByMistake, move.Cost, move.Cost / move.Scale, move.Regret})
		}
		if move.Luck < 0 {
			setbacks = append(setbacks, TurningPoint{i, ByLuck, -move.Luck, -move.Luck / move.Scale, move.regretOf(-move.Luck)})
		}
	}
	a.Accuracy = Accuracy(a.Moves)

	slices.SortStableFunc(setbacks, func(x, y TurningPoint) int { return cmp.Compare(y.Regret, x.Regret) })
	a.TurningPoints = []TurningPoint{}
	var worstMove, worstTile *TurningPoint
	for _, s := range setbacks {
		if s.Regret >= mistakeFrom && len(a.TurningPoints) < maxTurningPoints {
			a.TurningPoints = append(a.TurningPoints, s)
		}
		switch {
		case !a.Over || s.Index < len(a.Moves)-ending:
		case s.Kind == ByLuck:
			worstTile = cmp.Or(worstTile, &s)
		case s.Regret >= mistakeFrom && !recovered(a.Moves[s.Index:]):
			worstMove = cmp.Or(worstMove, &s)
		}
	}
	a.Cause = cmp.Or(worstMove, worstTile)
	slices.SortStableFunc(a.TurningPoints, func(x, y TurningPoint) int { return x.Index - y.Index })
}

// recovered reports whether the game was later about as well off as before the first of some moves.
// A game that gets to another judge has made a larger tile, and so has recovered.
func recovered(moves []GradedMove) bool {
	first, level := &moves[0], moves[0].BestValue
	for i, later := range moves[1:] {
		if first.Unit == player.UnitPoints {
			level -= float64(moves[i].Reward)
		}
		if later.Judge != first.Judge || first.regretOf(level-later.BestValue) < inaccuracyFrom {
			return true
		}
	}
	return false
}
