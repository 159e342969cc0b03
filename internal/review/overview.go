package review

import (
	"slices"
)

// Overview sums up many analyses, to tell why a player loses and in which phase. Its zero value is empty.
type Overview struct {
	Games int64 `json:"games"`
	// Each game is won, lost (over without the goal) or unfinished.
	Won        int64 `json:"won"`
	Lost       int64 `json:"lost"`
	Unfinished int64 `json:"unfinished"`
	// Accuracy is the mean of the games'.
	Accuracy float64 `json:"accuracy"`
	// Phases are in rising order.
	Phases []Phase `json:"phases"`
}

// Phase is the part of the games that had one largest tile.
type Phase struct {
	Tile   int    `json:"tile"`
	Counts Counts `json:"counts"`
	// Lost counts the games that were over here short of their goal, and Ended those that had reached it.
	Lost  Causes `json:"lost"`
	Ended Causes `json:"ended"`
}

// Causes counts games by what ended them. One that no mistake ended counts as luck.
type Causes struct {
	Mistake int64 `json:"mistake"`
	Luck    int64 `json:"luck"`
}

// Games returns the sum of the counts.
func (c Causes) Games() int64 { return c.Mistake + c.Luck }

// Add counts a game that a [Coach] has analysed.
func (o *Overview) Add(a *Analysis) {
	o.Games++
	o.Accuracy += (a.Accuracy - o.Accuracy) / float64(o.Games)
	for i, tile := range a.phases {
		o.phase(tile).Counts.add(a.Moves[i].Grade)
	}
	switch {
	case a.Won:
		o.Won++
	case a.Over:
		o.Lost++
	default:
		o.Unfinished++
	}
	if !a.Over {
		return
	}
	last := o.phase(a.Largest)
	causes := &last.Lost
	if a.Won {
		causes = &last.Ended
	}
	if a.Cause != nil && a.Cause.Kind == ByMistake {
		causes.Mistake++
	} else {
		causes.Luck++
	}
}

func (o *Overview) phase(tile int) *Phase {
	at, found := slices.BinarySearchFunc(o.Phases, tile, func(p Phase, tile int) int { return p.Tile - tile })
	if !found {
		o.Phases = slices.Insert(o.Phases, at, Phase{Tile: tile})
	}
	return &o.Phases[at]
}
