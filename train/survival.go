package train

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// survival estimates how far whole games would get, from the losses in their stretches.
// It is keyed by the sum of tiles that a stretch leads to.
type survival map[int]stretchCount

// stretchCount holds the episodes of a stretch up to some moves of the run, the older ones for less.
type stretchCount struct {
	Moves    int64   `json:"moves"`
	Episodes float64 `json:"episodes"`
	Losses   float64 `json:"losses"`
}

// add counts an episode that ended after some moves of the run.
func (s survival) add(episode *td.Result, moves int64) {
	const recency = 20 // the last twentieth of a run has most of the weight, however long it is
	count := s[episode.Stretch]
	memory := math.Pow(float64(count.Moves)/float64(max(1, moves)), recency)
	count.Moves, count.Episodes, count.Losses = moves, float64(count.Episodes*memory)+1, float64(count.Losses*memory)
	if episode.Lost {
		count.Losses++
	}
	s[episode.Stretch] = count
}

// estimate returns nil until a stretch has been counted.
func (s survival) estimate() *metrics.Estimate {
	if len(s) == 0 {
		return nil
	}
	estimate, chance := &metrics.Estimate{Reach: map[string]float64{}}, 1.0
	for _, sum := range slices.Sorted(maps.Keys(s)) {
		lost := chance * s[sum].Losses / s[sum].Episodes
		chance -= lost
		estimate.Stretches = append(estimate.Stretches, metrics.Stretch{Sum: sum, Lost: lost})
		if board.IsTile(sum) {
			estimate.Reach[strconv.Itoa(sum)] = chance
		}
	}
	return estimate
}
