package train

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple"
)

type trainableTables struct {
	model.NTuple
	rules board.Rules
	wide  bool
	boost float32
}

func newTrainableTables(step *config.Config) (*trainableTables, error) {
	network, err := ntuple.New(step.Shape(), step.Rules.Board())
	if err != nil {
		return nil, err
	}
	network.SetPromotion(len(step.Network.Stages) > 0)
	if step.Network.Initial != 0 {
		network.Fill(float32(step.Network.Initial))
	}
	return &trainableTables{NTuple: model.NTuple{Network: network}, rules: step.Rules.Board(), wide: step.Wide()}, nil
}

// checkMemory refuses a recipe whose largest step would not fit, before any step has run.
func checkMemory(recipe *config.Recipe) error {
	if err := bigmem.Check(recipe.TableBytes()); err != nil {
		return fmt.Errorf("network.tuples: %w", err)
	}
	return nil
}

func (t *trainableTables) network() model.Network { return t.NTuple }

func (t *trainableTables) state() []model.Tensor {
	return append(t.CoherenceTensors(), t.OwnTensors()...)
}

func (t *trainableTables) newWorker(settings td.Settings) (worker, error) {
	if !t.wide {
		return newNTupleWorker[board.Board](t, settings)
	}
	// On a large board a game may never end, and then neither would a budget of episodes.
	settings.MoveLimit = cmp.Or(settings.MoveLimit, int(eval.DefaultMoveLimit(t.rules)))
	return newNTupleWorker[grid.Grid](t, settings)
}

func newNTupleWorker[B board.Either[B]](t *trainableTables, settings td.Settings) (worker, error) {
	learner := ntuple.NewLearner[B](t.Network, settings.Objective.Output())
	learner.SetBoost(t.boost)
	if settings.PastGoal {
		learner.OnlyAfterGoal()
	}
	return td.NewWorker(learner, settings)
}

func (t *trainableTables) beginStep(step *config.Config, checkpoint *model.File) error {
	t.boost = float32(step.Train.Boost)
	if err := t.grow(step.Shape()); err != nil {
		return err
	}
	if on := t.CoherenceTensors() != nil; on != step.Train.Coherence || step.Train.ResetCoherence {
		if err := t.SetCoherence(step.Train.Coherence); err != nil {
			return err
		}
	}
	if checkpoint == nil {
		return nil
	}
	// Coherence may have been off when the checkpoint was written.
	return checkpoint.ReadWeights(slices.DeleteFunc(t.state(), func(saved model.Tensor) bool { return !checkpoint.Has(saved.Name) }))
}

// grow adds tuples, whose weights are 0, and splits the tables into more stages, each
// starting with the weights that have served its phase so far. It keeps their coherence
// sums: at the full rate again, trained weights would be thrown far off.
func (t *trainableTables) grow(shape ntuple.Shape) error {
	old := t.Shape().Stages
	if len(t.Shape().Tuples) == len(shape.Tuples) && sameStages(old, shape.Stages) {
		return nil
	}
	origins := make([]int, shape.Stages.Len())
	for stage := range origins {
		var err error
		if origins[stage], err = promotedFrom(old, shape.Stages, stage); err != nil {
			return err
		}
	}
	network, err := ntuple.New(shape, t.rules)
	if err != nil {
		return err
	}
	network.SetPromotion(t.Promotes())
	if err := network.SetCoherence(t.CoherenceTensors() != nil); err != nil {
		network.Close()
		return err
	}
	// Pages take no memory until they are written, so the old tables go before the repeats are made.
	for from := range old.Len() {
		copyStage(network, slices.Index(origins, from), t.Network, from)
	}
	t.Close()
	t.Network = network
	for stage, from := range origins {
		copyStage(network, stage, network, slices.Index(origins, from))
	}
	return nil
}

func sameStages(a, b board.Phases) bool {
	return a.Len() == 1 && b.Len() == 1 || reflect.DeepEqual(a, b)
}

func copyStage(to *ntuple.Network, stage int, from *ntuple.Network, origin int) {
	for tuple := range from.Shape().Tuples {
		copy(to.Table(stage, tuple), from.Table(origin, tuple))
		copy(to.Coherence(stage, tuple), from.Coherence(origin, tuple))
	}
}

// promotedFrom returns the old stage that a new one lies within.
func promotedFrom(old, stages board.Phases, stage int) (int, error) {
	if err := config.CheckPromotion(old, stages); err != nil {
		return 0, fault.Input(err)
	}
	from := 0
	for stage > 0 && from < len(old.From) && old.From[from] <= stages.From[stage-1] {
		from++
	}
	return from, nil
}
