// Package bench measures the speed of this machine on fixed work.
package bench

import (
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

// quota is a td.Referee that lets one worker play a number of games.
type quota struct {
	workload
	dealt          uint64
	counted, moves int64
}

func (q *quota) Rate() float32 { return q.alpha }

func (q *quota) Number() uint64 {
	q.dealt++
	return q.dealt - 1
}

func (q *quota) Count(game td.Result) bool {
	if q.counted == q.games {
		return false
	}
	q.counted++
	q.moves += int64(game.Moves)
	return true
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
	referee := &quota{workload: w}
	learner := network.Learner(objective.Output())
	learner.SetBoost(w.boost)
	worker, err := td.NewWorker(learner, td.Settings{
		Seed: 1, Rules: rules, Objective: objective, Lambda: w.lambda, Games: config.Default().Train.Interleave,
	})
	if err == nil {
		err = network.SetCoherence(w.coherence)
	}
	if err == nil {
		err = worker.Run(referee)
	}
	if err != nil {
		network.Close()
		return nil, err
	}
	return &model.Model{
		Rules: rules, Objective: objective, Network: model.NTuple{Network: network},
		Training: model.Training{Episodes: referee.counted, Moves: referee.moves},
	}, nil
}
