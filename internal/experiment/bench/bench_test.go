package bench

import (
	"context"
	"errors"
	"testing"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/models"
)

func TestEveryPartMeasuresSomething(t *testing.T) {
	w := workload{preset: "5x4", radix: 16, spec: reward.Score(), alpha: 0.1, games: 20}
	m, err := w.train(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	r := Result{Cores: 2}
	r.TrainingAllCores, err = w.speedOnCores(t.Context(), r.Cores)
	if err := errors.Join(err, r.measurePlay(t.Context(), m, w.games)); err != nil {
		t.Fatal(err)
	}
	// A move has up to four afterstates, of 40 weights each.
	if reads := r.WeightReads / r.Playing; !(reads > 2*40 && reads <= 4*40 && min(r.TrainingAllCores, r.PlayingAllCores, r.PlayingLimit, r.RandomReads) > 0) {
		t.Errorf("got %+v, with %v reads a move", r, reads)
	}
}

func TestAShippedModelIsTimedAsItIsStored(t *testing.T) {
	plays, err := timeShipped(t.Context(), []timedModel{{"marathon", 2}})
	if err != nil {
		t.Fatal(err)
	}
	if reads := plays[0].WeightReads / plays[0].Playing; !(reads > 2*112 && reads <= 4*112 && plays[0].PlayingLimit > 0) || plays[0].Model != "marathon" {
		t.Errorf("got %+v, with %v reads a move", plays, reads)
	}
}

func benchmarkTraining(b *testing.B, w workload) {
	var moves int64
	for b.Loop() {
		m, err := w.train(b.Context())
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
	m, err := tdl2048Defaults.train(b.Context())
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
			newPolicy, err := models.FromContents("", m).Policies(m.Rules, search.Options{Depth: c.depth})
			if err != nil {
				b.Fatal(err)
			}
			player := eval.Player{Rules: m.Rules, NewPolicy: newPolicy}
			if c.depth == 1 {
				player.Batch = models.FromContents("", m).Interleave()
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
