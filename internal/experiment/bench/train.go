// Package bench measures the speed of this machine on fixed work.
package bench

import (
	"context"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

// workload is a fixed piece of training.
type workload struct {
	preset        string
	radix         int
	spec          reward.Spec
	alpha, lambda float32
	boost         float32
	coherence     bool
	games         int64
}

// train returns the model that the workload makes, to be closed by the caller.
func (w workload) train() (*model.Model, error) {
	rules := board.Standard()
	objective, err := reward.New(w.spec, rules)
	if err != nil {
		return nil, err
	}
	network, err := ntuple.New(ntuple.Shape{Tuples: config.Tuples{Preset: w.preset}.Cells(), Symmetric: true, Radix: w.radix}, rules)
	if err != nil {
		return nil, err
	}
	learner := network.Learner(objective.Output())
	learner.SetBoost(w.boost)
	settings := td.Settings{Seed: 1, Rules: rules, Objective: objective, Lambda: w.lambda, Interleave: config.Default().Train.Interleave}
	var moves int64
	if err = network.SetCoherence(w.coherence); err == nil {
		moves, err = td.Train(context.Background(), learner, settings, w.games, w.alpha)
	}
	if err != nil {
		network.Close()
		return nil, err
	}
	return &model.Model{
		Rules: rules, Objective: objective, Network: model.NTuple{Network: network},
		Training: model.Training{Episodes: w.games, Moves: moves},
	}, nil
}
