// Package learn trains a neural net with gorgonia, by temporal differences or
// from a teacher. Either way, games feed a replay buffer, and Adam takes steps
// on batches that are drawn from it.
package learn

import (
	"math"
	"sync"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/neural/internal/kernel"
	"github.com/rl2048/rl2048/internal/rng"
)

const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-8
	// innerRate slows the weights between hidden layers. Their inputs are all
	// positive, so their steps add up, and at the full rate many units die.
	innerRate = 0.2
	// An output past this, before the scale, is taken as proof that learning has diverged.
	saneOutput = 1e4
)

// MaxBatch is the largest number of afterstates in a step.
const MaxBatch = 16384

// Settings say how a net learns.
type Settings struct {
	Seed uint64
	// Batch is the number of afterstates in a step, and Replay the number of samples that are kept.
	Batch, Replay int
	// Reuse is how often a sample is drawn, on average.
	Reuse float64
	// TargetEvery is the number of steps after which TD's target net takes the weights.
	TargetEvery int

	// Teacher, if set, makes a worker's reader of the model that is imitated in place of TD.
	// It must pass [CheckTeacher].
	Teacher func() agent.ValueFunction
	// TeacherGoal, unless it is 0, is a tile across which the teacher's values do not compare. The move that makes it counts as best.
	TeacherGoal int
	// TeacherShare is the share of games that the teacher plays.
	TeacherShare float64
	// WonOnly leaves out the games that are not won.
	WonOnly bool
	// Ranking weighs the ranking loss against the loss on values, and Temperature softens it.
	Ranking, Temperature float32
}

// Trainer is what a net's workers share. They take no locks for the weights,
// so only a run with one worker is reproducible.
type Trainer struct {
	Settings
	network *neural.Network
	// These hold one number for each weight: the target net, and Adam's averages.
	target, means, squares *neural.Network

	mutex  sync.Mutex
	replay replay
	steps  uint64
	// due is the number of afterstates that are still to be drawn.
	due float64
}

// NewTrainer returns a trainer that has seen nothing. Closing it leaves the net and the teacher open.
func NewTrainer(network *neural.Network, settings Settings) (t *Trainer, err error) {
	t = &Trainer{Settings: settings, network: network, replay: replay{capacity: settings.Replay}}
	for _, twin := range []**neural.Network{&t.target, &t.means, &t.squares} {
		if *twin, err = neural.New(network.Shape(), network.Rules()); err != nil {
			t.Close()
			return nil, err
		}
	}
	copy(t.target.Weights(), network.Weights())
	return t, nil
}

// Close frees the trainer's own memory.
func (t *Trainer) Close() {
	for _, twin := range []*neural.Network{t.target, t.means, t.squares} {
		if twin != nil {
			twin.Close()
		}
	}
}

// NewWorker returns a worker that plays games and trains the net on them.
func (t *Trainer) NewWorker(settings td.Settings) (*td.Worker[board.Board], error) {
	graph, err := newGraph(t.network, newBatch(t.Batch))
	if err != nil {
		return nil, err
	}
	if t.Teacher == nil {
		return td.NewWorker(newTDLearner(t, graph, settings.Objective), settings)
	}
	distiller, err := newDistiller(t, graph, settings.Objective)
	if err != nil {
		return nil, err
	}
	return td.NewImitatingWorker(distiller, settings)
}

// method is a way to make batches of samples.
type method interface {
	// draw takes a batch's samples from the replay, which is locked meanwhile.
	draw(from *replay, stream *rng.Stream)
	// label completes the batch.
	label()
}

// learn adds samples that stand for a number of afterstates, and takes the
// steps that are then due. It returns the summed size of the errors and their
// number; the sum is NaN if the net has diverged.
func (t *Trainer) learn(samples []sample, afterstates int, m method, g *graph, rate float32) (errorSum float64, updates int) {
	t.mutex.Lock()
	for _, s := range samples {
		t.replay.add(s)
	}
	t.due += float64(t.Reuse * float64(afterstates))
	t.mutex.Unlock()
	for step := t.claim(m); step != 0; step = t.claim(m) {
		m.label()
		if err := g.run(); err != nil {
			panic(err) // the shapes were checked when the graph was built
		}
		for i, output := range floats(g.outputs.Value())[:len(g.batch.targets)] {
			if !(output < saneOutput && output > -saneOutput) {
				return math.NaN(), updates
			}
			errorSum += math.Abs(float64(output - g.batch.targets[i]))
		}
		updates += len(g.batch.targets)
		t.descend(g, step, rate)
		if t.Teacher == nil && step%uint64(t.TargetEvery) == 0 {
			copy(t.target.Weights(), t.network.Weights())
		}
	}
	return errorSum, updates
}

// claim draws the batch of the next step and returns its number, or 0 if none is due.
func (t *Trainer) claim(m method) uint64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.due < float64(t.Batch) {
		return 0
	}
	t.due -= float64(t.Batch)
	t.steps++
	stream := rng.Stream(rng.Seed(t.Seed, rng.Weights, t.steps))
	m.draw(&t.replay, &stream)
	return t.steps
}

// descend takes a step of Adam. gorgonia's own solver cannot be saved and resumed.
func (t *Trainer) descend(g *graph, step uint64, rate float32) {
	correction := math.Sqrt(1-power(beta2, step)) / (1 - power(beta1, step))
	adam := kernel.AdamStep{MeanRate: 1 - beta1, SquareRate: 1 - beta2, Epsilon: epsilon, Floor: 1e-15}
	at := 0
	for i, node := range g.gradients {
		adam.Rate = rate * float32(correction)
		if i%2 == 0 && i > 0 && i < len(g.gradients)-2 {
			adam.Rate *= innerRate
		}
		gradient := floats(node.Value())
		adam.Apply(t.network.Weights()[at:][:len(gradient)], t.means.Weights()[at:], t.squares.Weights()[at:], gradient)
		at += len(gradient)
	}
}

// power gives the same bits on every CPU, which math.Pow does not promise.
func power(x float64, n uint64) float64 {
	product := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			product = float64(product * x)
		}
	}
	return product
}
