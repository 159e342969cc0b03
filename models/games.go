package models

import (
	"context"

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
	longestWeighingGame = 1 << 17
	// wholeEvery is how many games are played side by side for each one that goes on with the tuples after the goal.
	wholeEvery = 4
)

// playForRounding plays only a few million moves, as rounding needs to know only the busiest weights.
func playForRounding(ctx context.Context, m *Model) (model.Games, error) {
	const weightsPerMove, mostRoundingMoves, mostPairs = 4, 3_000_000, 1_000_000
	shape := m.contents.Network.(model.NTupleNetwork).Shape()
	return play(ctx, m, min(mostRoundingMoves, int64(shape.Weights()/weightsPerMove)), mostPairs)
}

// play makes some moves without search, and keeps the afterstates of the best two for a sample of up to so many pairs.
func play(ctx context.Context, m *Model, moves int64, pairs int) (model.Games, error) {
	network := m.NTuple()
	if network == nil {
		return model.Games{}, ErrTooLarge
	} else if m.Rules().Wide() {
		return playOn[grid.Grid](ctx, m, network, moves, pairs)
	}
	return playOn[board.Board](ctx, m, network, moves, pairs)
}

func playOn[B board.Either[B]](ctx context.Context, m *Model, network *ntuple.Network, moves int64, most int) (model.Games, error) {
	games, err := env.NewBatchOf(interleavedGames, m.Rules(), env.StepLimitOf[B](longestWeighingGame))
	if err != nil {
		return model.Games{}, err
	}
	engine, err := env.NewEngine[B](m.Rules())
	if err != nil {
		return model.Games{}, err
	}
	counter, reads, err := ntuple.NewCounter[B](network)
	if err != nil {
		return model.Games{}, err
	}
	policy, worths := search.NewOf(counter, reward.On[B](m.Objective()), engine, search.Options{}), make([]agent.Worths, interleavedGames)
	rivals := reservoir[[2]B]{most: most}
	goal := network.Shape().AfterGoal.Goal
	for begun := uint64(0); moves > 0; moves -= interleavedGames {
		for i := range worths {
			// Few moves of a whole game come before the goal, and the tuples for those matter most.
			if step := &games.Steps()[i]; step.Done() || goal != 0 && i%wholeEvery != 0 && step.Board.Reached(goal) {
				games.Reset(i, rng.Seed(1, rng.Training, begun))
				begun++
			}
		}
		if ctx.Err() != nil {
			reads.Close()
			return model.Games{}, context.Cause(ctx)
		}
		policy.Rate(games.Positions(), nil, worths)
		for i := range worths {
			p, best := &games.Positions()[i], agent.Best(&worths[i])
			if most > 0 && p.Legal.Len() > 1 {
				rivals.add([2]B{p.After[best], p.After[agent.RunnerUp(worths[i])]})
			}
			games.StepOne(i, best)
		}
	}
	balance := func(errors *ntuple.Network, first int) error {
		ntuple.Balance(errors, first, rivals.items)
		return context.Cause(ctx)
	}
	return model.Games{Reads: model.NTuple{Network: reads}, Balance: balance}, nil
}

// reservoir keeps a random sample of all that it is given, in a random order.
type reservoir[T any] struct {
	items      []T
	most, seen int
	stream     rng.Stream
}

func (r *reservoir[T]) add(item T) {
	r.seen++
	at := r.stream.Below(r.seen)
	if len(r.items) < r.most {
		r.items = append(r.items, item)
		r.items[len(r.items)-1] = r.items[at]
	}
	if at < len(r.items) {
		r.items[at] = item
	}
}
