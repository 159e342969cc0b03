package learn

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/rng"
)

// tdLearner is a td.Learner. It plays and bootstraps with the target net, and
// puts the targets that it is given into the replay.
type tdLearner struct {
	*neural.Evaluator
	trainer *Trainer
	graph   *graph
	output  reward.Output
	scale   float32

	prepared []board.Board
	outputs  []float32
	pending  []sample
}

func newTDLearner(t *Trainer, g *graph, objective *reward.Objective) *tdLearner {
	g.batch.chances = objective.Output().Logistic
	return &tdLearner{Evaluator: t.target.Evaluator(), trainer: t, graph: g, output: objective.Output(), scale: t.network.Shape().Scale}
}

// Prepare implements td.Learner.
func (s *tdLearner) Prepare(afterstates []board.Board) {
	s.prepared, s.pending = afterstates, s.pending[:0]
	s.outputs = append(s.outputs[:0], make([]float32, len(afterstates))...)
	s.Values(afterstates, s.outputs)
}

// Fit implements td.Learner. It learns when it has the targets of all prepared afterstates.
func (s *tdLearner) Fit(i int, target, rate float32) (tdError, output float32) {
	s.pending = append(s.pending, sample{s.prepared[i], s.inOwnUnits(target)})
	if len(s.pending) == len(s.prepared) {
		if errorSum, _ := s.trainer.learn(s.pending, len(s.pending), s, s.graph, rate); math.IsNaN(errorSum) {
			return float32(errorSum), s.outputs[i]
		}
	}
	return target - s.output.Value(s.outputs[i]), s.outputs[i]
}

func (s *tdLearner) inOwnUnits(value float32) float32 {
	if o := s.output; o.Logistic {
		return max(0, min(1, (o.High-value)/(o.High-o.Low)))
	}
	return value / s.scale
}

func (s *tdLearner) draw(from *replay, stream *rng.Stream) {
	b := s.graph.batch
	b.reset()
	for i := range b.boards {
		drawn := from.draw(stream)
		b.boards[i], b.targets = drawn.board, append(b.targets, drawn.target)
	}
}

func (s *tdLearner) label() {}
