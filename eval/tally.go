package eval

import (
	"maps"
	"math"
	"slices"
)

// Tally sums up games. Its size is bounded by the range of scores, not by the number of games.
type Tally struct {
	// Goal is the tile that wins.
	Goal int `json:"goal"`

	Games     int64 `json:"games"`
	Wins      int64 `json:"wins"`
	Moves     int64 `json:"moves"`
	Overflows int64 `json:"overflows"`
	// Forfeits counts the games that the player gave up.
	Forfeits int64 `json:"forfeits,omitempty"`
	// Scores counts the games by score, and Largest by their largest tile.
	Scores  map[int64]int64 `json:"scores"`
	Largest map[int]int64   `json:"largest"`
	// Truncated counts, by their largest tile, the games that a limit on moves cut short.
	Truncated map[int]int64 `json:"truncated,omitempty"`
	// Seconds is the time on the clock, and WorkerSeconds that of all workers together.
	Seconds       float64 `json:"seconds"`
	WorkerSeconds float64 `json:"worker_seconds"`
}

// NewTally returns the tally of no games, for a goal tile.
func NewTally(goal int) *Tally {
	return &Tally{Goal: goal, Scores: map[int64]int64{}, Largest: map[int]int64{}}
}

// Add counts a game.
func (t *Tally) Add(game *Game) {
	t.Games++
	t.Moves += game.Moves
	t.Scores[game.Score]++
	t.Largest[game.Largest]++
	if game.Won {
		t.Wins++
	}
	if game.Forfeited {
		t.Forfeits++
	}
	if game.Overflow {
		t.Overflows++
	} else if game.Truncated {
		t.addTruncated(game.Largest, 1)
	}
}

func (t *Tally) addTruncated(tile int, games int64) {
	if t.Truncated == nil {
		t.Truncated = map[int]int64{}
	}
	t.Truncated[tile] += games
}

func (t *Tally) join(other *Tally) {
	t.Games += other.Games
	t.Wins += other.Wins
	t.Moves += other.Moves
	t.Overflows += other.Overflows
	t.Forfeits += other.Forfeits
	t.Seconds += other.Seconds
	t.WorkerSeconds += other.WorkerSeconds
	for score, games := range other.Scores {
		t.Scores[score] += games
	}
	for tile, games := range other.Largest {
		t.Largest[tile] += games
	}
	for tile, games := range other.Truncated {
		t.addTruncated(tile, games)
	}
}

// WinRate returns the share of games won.
func (t *Tally) WinRate() float64 { return t.share(t.Wins) }

// MeanScore returns the mean score.
func (t *Tally) MeanScore() float64 { return t.share(t.points()) }

func (t *Tally) points() (sum int64) {
	for score, games := range t.Scores {
		sum += score * games
	}
	return sum
}

// medianScore returns the middle score, or the mean of the middle two.
func (t *Tally) medianScore() float64 {
	var seen int64
	lower := int64(-1)
	for _, score := range slices.Sorted(maps.Keys(t.Scores)) {
		if seen += t.Scores[score]; lower < 0 && 2*seen >= t.Games {
			lower = score
		}
		if 2*seen > t.Games {
			return float64(lower+score) / 2
		}
	}
	return 0
}

// scoreError returns the standard error of the mean score.
func (t *Tally) scoreError() float64 {
	if t.Games < 2 {
		return 0
	}
	mean, squares := t.MeanScore(), 0.0
	for _, score := range slices.Sorted(maps.Keys(t.Scores)) {
		squares += float64(t.Scores[score]) * math.Pow(float64(score)-mean, 2)
	}
	return math.Sqrt(squares / float64(t.Games-1) / float64(t.Games))
}

// Reach returns the share of games that reached a tile.
func (t *Tally) Reach(tile int) float64 { return t.share(between(t.Largest, tile, math.MaxInt)) }

// lost returns the number of games that ran out of moves with a largest tile between two short of the goal.
func (t *Tally) lost(from, below int) int64 {
	return between(t.Largest, from, below) - between(t.Truncated, from, below)
}

// between adds up the games whose largest tile was at least from and less than below.
func between(byTile map[int]int64, from, below int) int64 {
	var count int64
	for tile, games := range byTile {
		if tile >= from && tile < below {
			count += games
		}
	}
	return count
}

func (t *Tally) share(count int64) float64 { return float64(count) / float64(max(1, t.Games)) }
