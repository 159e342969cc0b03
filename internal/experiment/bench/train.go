// Package bench measures the speed of this machine on fixed work.
package bench

import (
	"context"
	"fmt"
	"os"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
	"github.com/rl2048/rl2048/train"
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
func (w workload) train(ctx context.Context) (*model.Contents, error) {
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
		moves, err = td.Train(ctx, learner, settings, w.games, w.alpha)
	}
	if err != nil {
		network.Close()
		return nil, err
	}
	return &model.Contents{
		Rules: rules, Objective: objective, Network: model.NTuple{Network: network},
		Training: model.Training{Episodes: w.games, Moves: moves},
	}, nil
}

// speedOnCores returns the moves per second of a run of the workload with several workers, each of which
// gets as many games. The trainer decides how they share the tables, as it does for users.
func (w workload) speedOnCores(ctx context.Context, workers int) (float64, error) {
	recipe, err := train.ParseRecipe("bench", fmt.Sprintf(`
workers: %d
network: {tuples: %s, radix: %d}
objective: {kind: %s}
train: {alpha: %v, lambda: %v, coherence: %t, episodes: %d}
validation: {games: 0}
checkpoint: {every: 0}
`, workers, w.preset, w.radix, w.spec.Kind, w.alpha, w.lambda, w.coherence, w.games*int64(workers)))
	if err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp("", "rl2048-bench-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	result, err := train.Run(ctx, recipe, train.Options{Dir: dir})
	return result.MovesPerSecond, err
}
