package bench

import (
	"context"
	"math/bits"
	"runtime"
	"time"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/ntuple"
)

// Result holds speeds on one thread, with the 4x6 network.
type Result struct {
	Kernel    string  `json:"kernel"`
	Signature string  `json:"signature"`
	EnvSteps  float64 `json:"env_steps_per_second"`
	Training  float64 `json:"train_moves_per_second"`
	Playing   float64 `json:"eval_moves_per_second"`
	// WeightReads is what Playing amounts to, and RandomReads is what the
	// machine does on tables of that size when reads are uniform and nothing else is done.
	WeightReads float64 `json:"weight_reads_per_second"`
	RandomReads float64 `json:"random_reads_per_second"`
}

var tdl2048Defaults = workload{preset: "4x6", radix: 16, spec: reward.Score(), alpha: 0.1, games: 5000}

// Run measures everything, in a few seconds.
func Run(ctx context.Context) (result Result, err error) {
	result.Kernel = ntuple.Kernel()
	if result.Signature, err = Signature(); err != nil {
		return result, err
	}
	if result.EnvSteps, err = envSteps(); err != nil {
		return result, err
	}
	began := time.Now()
	m, err := tdl2048Defaults.train()
	if err != nil {
		return result, err
	}
	defer m.Close()
	result.Training = float64(m.Training.Moves) / time.Since(began).Seconds()

	counter := &countingFunction{ValueFunction: m.Network.ValueFunction()}
	tally, err := eval.Play(ctx, eval.Player{
		Rules: m.Rules, Batch: config.Default().Train.Interleave, NewPolicy: func() agent.Policy { return agent.NewGreedy(counter, m.Objective) },
	}, eval.Options{Seed: 1, Games: tdl2048Defaults.games, Workers: 1})
	if err != nil {
		return result, err
	}
	tables := m.Network.Tensors()
	result.Playing = float64(tally.Moves) / tally.Seconds
	result.WeightReads = float64(counter.boards*len(tables)*len(m.Rules.Symmetries())) / tally.Seconds
	result.RandomReads = randomReads(tables)
	return result, nil
}

type countingFunction struct {
	agent.ValueFunction
	boards int
}

func (c *countingFunction) Values(afterstates []board.Board, out []float32) {
	c.boards += len(afterstates)
	c.ValueFunction.Values(afterstates, out)
}

func envSteps() (float64, error) {
	const games, rounds = 8, 1 << 20
	batch, err := env.NewBatch(games, board.Standard())
	if err != nil {
		return 0, err
	}
	began := time.Now()
	for round := range uint64(rounds) {
		for i := range games {
			step := &batch.Steps()[i]
			if step.Done() {
				batch.Reset(i, round*games+uint64(i))
			}
			batch.StepOne(i, board.Move(bits.TrailingZeros8(uint8(step.Legal))))
		}
	}
	return games * rounds / time.Since(began).Seconds(), nil
}

// randomReads overwrites tables whose lengths are powers of two, and times independent reads from them.
func randomReads(tables []model.Tensor) float64 {
	const rounds = 1 << 22
	for _, table := range tables {
		for i := range table.Values { // a page that was never written would cost no real read
			table.Values[i] = 1
		}
	}
	var stream rng.Stream
	var sum float32
	began := time.Now()
	for range rounds {
		random := stream.Next()
		for _, table := range tables {
			sum += table.Values[random&uint64(len(table.Values)-1)]
			random = bits.RotateLeft64(random, 16)
		}
	}
	runtime.KeepAlive(sum) // or the reads would be optimised away
	return float64(rounds*len(tables)) / time.Since(began).Seconds()
}
