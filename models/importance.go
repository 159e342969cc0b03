package models

import (
	"context"
	"math"
	"slices"

	"github.com/rl2048/rl2048/internal/format/model"
)

const (
	// The games that weigh a network get movesPerByte moves for each byte of the file, within these bounds.
	movesPerByte           = 6
	fewestMoves, mostMoves = 100_000, 100_000_000
	// unseenReads is how often a trained weight counts as read beyond what the games show.
	unseenReads = 0.5
)

// weigh returns a network that holds the importance of each of a model's weights: its size, times
// how often the model reads it in play. That is the error which leaving it out would add up to.
func weigh(ctx context.Context, m *Model, size int64) (importance model.NTuple, err error) {
	games, err := play(ctx, m, max(fewestMoves, min(mostMoves, movesPerByte*size)), 0)
	if importance = games.Reads; err != nil {
		return importance, err
	}
	reads := importance.Tensors()
	for i, table := range (model.NTuple{Network: m.NTuple()}).Tensors() {
		untrained := commonest(table.Values)
		for at, weight := range table.Values {
			if weight != untrained {
				reads[i].Values[at] += unseenReads
			}
			reads[i].Values[at] *= float32(math.Abs(float64(weight)))
		}
	}
	return importance, nil
}

// commonest returns the value that a table began with, if much of it has never been trained.
func commonest(weights []float32) (value float32) {
	const samples = 1009
	var sample []float32
	for i := range samples {
		sample = append(sample, weights[int64(i)*int64(len(weights))/samples])
	}
	slices.Sort(sample)
	for most, at := 0, 0; at < samples; at++ {
		if first, _ := slices.BinarySearch(sample, sample[at]); at-first >= most {
			most, value = at-first, sample[at]
		}
	}
	return value
}
