package eval

import (
	"math"
	"strconv"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/stats"
)

// Summary is one agent's result in figures. A name that ends in CI95 is a 95% interval.
type Summary struct {
	Name  string `json:"name"`
	Depth string `json:"depth,omitempty"`
	// Rank counts from 1, and Lead is set for all but the last. Only a [Report] has them.
	Rank int   `json:"rank,omitempty"`
	Lead *Lead `json:"ahead_of_next,omitempty"`

	Goal          int        `json:"goal"`
	Games         int64      `json:"games"`
	Wins          int64      `json:"wins"`
	WinRate       float64    `json:"win_rate"`
	WinRateCI95   [2]float64 `json:"win_rate_ci95"`
	LossesPer100k float64    `json:"losses_per_100k"`
	// LostAt counts the lost games by their largest tile: for a goal of 2048 as below_512, 512 and 1024.
	LostAt map[string]int64 `json:"lost_at"`

	MeanScore     float64            `json:"mean_score"`
	MeanScoreCI95 [2]float64         `json:"mean_score_ci95"`
	MedianScore   float64            `json:"median_score"`
	Reach         map[string]float64 `json:"reach"`
	Overflows     int64              `json:"overflows"`
	// Truncated counts the games that the limit on moves cut short, and Undecided
	// those of them that had not reached the goal: they are neither won nor lost.
	Truncated int64 `json:"truncated"`
	Undecided int64 `json:"undecided"`
	// Forfeits counts the games that an illegal answer ended.
	Forfeits int64 `json:"forfeits"`

	Moves int64 `json:"moves"`
	// MovesPerSecond is of all workers together, and SecondsPerMove of one.
	MovesPerSecond float64 `json:"moves_per_second"`
	SecondsPerMove float64 `json:"seconds_per_move"`
}

// Lead tells in which measures an agent is significantly better than the next in rank.
type Lead struct {
	Wins  bool `json:"wins"`
	Score bool `json:"score"`
}

// Summarise turns a tally into figures.
func Summarise(name string, t *Tally) Summary {
	undecided := between(t.Truncated, 0, t.Goal)
	return Summary{
		Name: name, Goal: t.Goal, Games: t.Games, Wins: t.Wins, WinRate: t.WinRate(), WinRateCI95: stats.Wilson(t.Wins, t.Games),
		LossesPer100k: 1e5 * float64(t.Games-t.Wins-undecided) / float64(max(1, t.Games)), LostAt: t.lostAt(),
		MeanScore: t.MeanScore(), MeanScoreCI95: stats.MeanInterval(t.MeanScore(), t.scoreError(), t.Games), MedianScore: t.medianScore(),
		Reach: t.reaches(), Overflows: t.Overflows, Truncated: between(t.Truncated, 0, math.MaxInt), Undecided: undecided, Forfeits: t.Forfeits,
		Moves: t.Moves, MovesPerSecond: float64(t.Moves) / max(t.Seconds, 1e-9), SecondsPerMove: t.WorkerSeconds / float64(max(1, t.Moves)),
	}
}

// lostAt counts the games that were lost short of the goal, under the names of [lossPhases].
func (t *Tally) lostAt() map[string]int64 {
	lost := map[string]int64{}
	for _, phase := range lossPhases(t.Goal) {
		lost[phase.name] = t.lost(phase.from, phase.below)
	}
	return lost
}

type lossPhase struct {
	name        string
	from, below int // of the largest tile
}

// lossPhases returns the parts of a game before its goal: for 2048, below_512, 512 and 1024.
func lossPhases(goal int) [3]lossPhase {
	quarter, half := goal/4, goal/2
	return [...]lossPhase{
		{"below_" + strconv.Itoa(quarter), 0, quarter}, {strconv.Itoa(quarter), quarter, half}, {strconv.Itoa(half), half, goal},
	}
}

// smallestReach is the smallest goal.
const smallestReach = 8

// reaches returns the share of games that reached each tile from 8 up: to 32768, the goal or the largest that was made.
func (t *Tally) reaches() map[string]float64 {
	reach := map[string]float64{}
	for tile := smallestReach; board.IsTile(tile) && (tile <= max(board.LargestTile, t.Goal) || t.Reach(tile) > 0); tile *= 2 {
		reach[strconv.Itoa(tile)] = t.Reach(tile)
	}
	return reach
}

// reachTiles lists, rising, the tiles that any of the summaries has a reach for.
func reachTiles(summaries []Summary) []int {
	var tiles []int
	for _, s := range summaries {
		for len(tiles) < len(s.Reach) {
			tiles = append(tiles, smallestReach<<len(tiles))
		}
	}
	return tiles
}
