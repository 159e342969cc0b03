package models

import (
	"context"
	"math"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/ntuple"
)

const (
	// The games that weigh a network get movesPerByte moves for each byte of the file, within these bounds.
	movesPerByte           = 6
	fewestMoves, mostMoves = 100_000, 100_000_000
	longestWeighingGame    = 1 << 17
	// unseenReads is how often a trained weight counts as read beyond what the games show.
	unseenReads = 0.5
)

// weigh returns a network that holds the importance of each of a model's weights: its size, times
// how often the model reads it in play. That is the error which leaving it out would add up to.
func weigh(ctx context.Context, m *Model, size int64) (importance model.NTuple, err error) {
	if importance, err = readsIn(ctx, m, max(fewestMoves, min(mostMoves, movesPerByte*size))); err != nil {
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

// readsForRounding plays a few seconds at most, as rounding needs to know only the busiest weights.
func readsForRounding(ctx context.Context, m *Model) (model.NTuple, error) {
	const weightsPerMove, mostRoundingMoves = 4, 3_000_000
	shape := m.contents.Network.(model.NTupleNetwork).Shape()
	return readsIn(ctx, m, min(mostRoundingMoves, int64(shape.Weights()/weightsPerMove)))
}

// readsIn returns a network that holds how often some moves of play read each of a model's weights.
func readsIn(ctx context.Context, m *Model, moves int64) (reads model.NTuple, err error) {
	network := m.NTuple()
	if network == nil {
		return reads, ErrTooLarge
	}
	count := countReads[board.Board]
	if m.Rules().Wide() {
		count = countReads[grid.Grid]
	}
	reads.Network, err = count(ctx, m, network, moves)
	return reads, err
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

// countReads plays without search, and returns how often that reads each weight.
func countReads[B board.Either[B]](ctx context.Context, m *Model, network *ntuple.Network, moves int64) (*ntuple.Network, error) {
	games, err := env.NewBatchOf(interleavedGames, m.Rules(), env.StepLimitOf[B](longestWeighingGame))
	if err != nil {
		return nil, err
	}
	engine, err := env.NewEngine[B](m.Rules())
	if err != nil {
		return nil, err
	}
	counter, reads, err := ntuple.NewCounter[B](network)
	if err != nil {
		return nil, err
	}
	policy, worths := search.NewOf(counter, reward.On[B](m.Objective()), engine, search.Options{}), make([]agent.Worths, interleavedGames)
	for begun := uint64(0); moves > 0; moves -= interleavedGames {
		for i := range worths {
			if games.Steps()[i].Done() {
				games.Reset(i, rng.Seed(1, rng.Training, begun))
				begun++
			}
		}
		if ctx.Err() != nil {
			reads.Close()
			return nil, context.Cause(ctx)
		}
		policy.Rate(games.Positions(), nil, worths)
		for i := range worths {
			games.StepOne(i, agent.Best(&worths[i]))
		}
	}
	return reads, nil
}
