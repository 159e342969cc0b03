package bench

import (
	"context"
	"testing"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/model"
)

func benchmarkTraining(b *testing.B, w workload) {
	var moves int64
	for b.Loop() {
		m, err := w.train()
		if err != nil {
			b.Fatal(err)
		}
		moves += m.Training.Moves
		m.Close()
	}
	b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
}

func BenchmarkTD0(b *testing.B) { benchmarkTraining(b, tdl2048Defaults) }

func BenchmarkCoherence(b *testing.B) {
	w := tdl2048Defaults
	w.alpha, w.lambda, w.coherence, w.games = 1, 0.5, true, 2500
	benchmarkTraining(b, w)
}

func BenchmarkPlay(b *testing.B) {
	m, err := tdl2048Defaults.train()
	if err != nil {
		b.Fatal(err)
	}
	defer m.Close()
	for _, c := range []struct {
		name  string
		depth int
		games int64
	}{{"1-ply", 1, 4000}, {"2-ply", 2, 100}, {"3-ply", 3, 4}} {
		b.Run(c.name, func(b *testing.B) {
			newPolicy, err := m.Policies(m.Rules, search.Options{Depth: c.depth})
			if err != nil {
				b.Fatal(err)
			}
			player := eval.Player{Rules: m.Rules, NewPolicy: newPolicy}
			if c.depth == 1 {
				player.Batch = model.InterleavedGames
			}
			var moves int64
			for b.Loop() {
				tally, err := eval.Play(context.Background(), player, eval.Options{Games: c.games, Workers: 1})
				if err != nil {
					b.Fatal(err)
				}
				moves += tally.Moves
			}
			b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
		})
	}
}
