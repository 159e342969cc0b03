package bench

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"
	"time"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/ntuple"
)

// Result holds speeds with the 4x6 network, on one thread unless they are named for all cores.
type Result struct {
	Kernel    string  `json:"kernel"`
	Signature string  `json:"signature"`
	EnvSteps  float64 `json:"env_steps_per_second"`
	Training  float64 `json:"train_moves_per_second"`
	Play

	Cores            int     `json:"cores"`
	TrainingAllCores float64 `json:"train_moves_per_second_all_cores"`
	PlayingAllCores  float64 `json:"eval_moves_per_second_all_cores"`

	// RandomReads is what the machine does on tables of that size when reads are uniform and nothing else is done.
	RandomReads float64 `json:"random_reads_per_second"`

	Shipped []ShippedPlay `json:"shipped"`
}

var tdl2048Defaults = workload{preset: "4x6", radix: 16, spec: reward.Score(), alpha: 0.1, games: 5000}

// Run measures everything, in under a minute.
func Run(ctx context.Context) (result Result, err error) {
	result.Kernel, result.Cores = ntuple.Kernel(), runtime.GOMAXPROCS(0)
	if result.Signature, err = Signature(); err != nil {
		return result, err
	}
	if result.EnvSteps, err = envSteps(); err != nil {
		return result, err
	}
	if result.Shipped, err = timeShipped(ctx, shippedGames); err != nil {
		return result, err
	}
	if result.TrainingAllCores, err = tdl2048Defaults.speedOnCores(ctx, result.Cores); err != nil {
		return result, err
	}
	began := time.Now()
	m, err := tdl2048Defaults.train(ctx)
	if err != nil {
		return result, err
	}
	defer m.Close()
	result.Training = float64(m.Training.Moves) / time.Since(began).Seconds()
	return result, result.measurePlay(ctx, m, tdl2048Defaults.games/2)
}

// measurePlay plays so many games on each core. It leaves the model's weights overwritten.
func (r *Result) measurePlay(ctx context.Context, m *model.Contents, games int64) error {
	alone, aloneErr := timePlay(ctx, m, games)
	together, err := playGreedily(ctx, m, m.Network.ValueFunction, games, r.Cores)
	if err := cmp.Or(aloneErr, err); err != nil {
		return err
	}
	r.Play, r.PlayingAllCores = alone, float64(together.Moves)/together.Seconds
	r.RandomReads = randomReads(m.Network.Tensors())
	return nil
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
