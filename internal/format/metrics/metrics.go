// Package metrics keeps the learning curves of a run: in metrics.jsonl, and
// copied from there in an event file for TensorBoard.
package metrics

import (
	"strconv"

	"github.com/rl2048/rl2048/eval"
)

// The sources of a point.
const (
	Train      = "train"
	Validation = "validation"
)

// Point is one line of metrics.jsonl.
type Point struct {
	// Source is Train, for the games since the last such point, or Validation.
	Source string `json:"source"`
	// Episodes, Moves and Seconds are the run's totals, and Step counts the recipe's steps from 0.
	Episodes int64   `json:"episodes"`
	Moves    int64   `json:"moves"`
	Seconds  float64 `json:"train_seconds"`
	Step     int     `json:"step"`
	// WallTime is when the point was logged, in seconds since 1970. [Log.Add] sets it.
	WallTime float64 `json:"wall_time"`

	Games     int64              `json:"games"`
	WinRate   float64            `json:"win_rate"`
	MeanScore float64            `json:"mean_score"`
	Reach     map[string]float64 `json:"reach"`
	// Losses gives the share of games lost in each phase.
	Losses    map[string]float64 `json:"losses"`
	Overflows int64              `json:"overflows"`
	// Undecided is the share of games that a limit on moves cut short before the goal.
	Undecided float64 `json:"undecided,omitempty"`

	// TDError is the mean size of the errors. It and the next two are for Train only.
	TDError        float64 `json:"td_error,omitempty"`
	Alpha          float64 `json:"alpha,omitempty"`
	MovesPerSecond float64 `json:"moves_per_second,omitempty"`
	// Estimate is there under practice by stretch, where a point may have no games.
	Estimate *Estimate `json:"estimate,omitempty"`
}

// Estimate is what the losses in recent stretches say of whole games.
type Estimate struct {
	// Reach gives the chance of each tile.
	Reach     map[string]float64 `json:"reach"`
	Stretches []Stretch          `json:"stretches"`
}

// Stretch gives the share of games that would be lost on the way to a sum of tiles, in its last stretch.
type Stretch struct {
	Sum  int     `json:"sum"`
	Lost float64 `json:"lost"`
}

// Frontier returns the largest tile that one game in twenty would make, and its chance. Without one, the tile is 0.
func (e *Estimate) Frontier() (tile int, chance float64) {
	if e == nil {
		return 0, 0
	}
	for _, stretch := range e.Stretches {
		if reach := e.Reach[strconv.Itoa(stretch.Sum)]; reach >= 0.05 {
			tile, chance = stretch.Sum, reach
		}
	}
	return tile, chance
}

// SetGames fills in the figures of some games.
func (p *Point) SetGames(games *eval.Tally) {
	s := eval.Summarise("", games)
	p.Games, p.WinRate, p.MeanScore, p.Reach, p.Overflows = s.Games, s.WinRate, s.MeanScore, s.Reach, s.Overflows
	p.Undecided = float64(s.Undecided) / float64(max(1, s.Games))
	p.Losses = map[string]float64{}
	for phase, lost := range s.LostAt {
		p.Losses[phase] = float64(lost) / float64(max(1, s.Games))
	}
}
