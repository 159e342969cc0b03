package train

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/neural/learn"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/models"
)

type trainableNet struct {
	model.Neural
	// These belong to the current step.
	trainer *learn.Trainer
	teacher *model.Contents
}

func newTrainableNet(step *config.Config) (trainable, error) {
	network, err := neural.New(step.NeuralShape(), step.Rules.Board())
	if err != nil {
		return nil, err
	}
	network.Randomise(rng.Seed(uint64(step.Seed), rng.Weights, 0), float32(step.Network.Initial))
	return &trainableNet{Neural: model.Neural{Network: network}}, nil
}

// network returns t itself, so that closing the network also ends the step.
func (t *trainableNet) network() model.Network { return t }

func (t *trainableNet) Close() {
	t.endStep()
	t.Neural.Close()
}

func (t *trainableNet) state() []model.Tensor { return tensorsOf(t.trainer.State()) }

func tensorsOf(arrays []learn.Array) (tensors []model.Tensor) {
	for _, array := range arrays {
		tensors = append(tensors, model.Tensor{Name: array.Name, Values: array.Values})
	}
	return tensors
}

// warmStart has nothing to do, since the size of Adam's steps does not depend on their past.
func (*trainableNet) warmStart(*model.File) error { return nil }

func (t *trainableNet) newWorker(settings td.Settings) (worker, error) {
	return t.trainer.NewWorker(settings)
}

func (t *trainableNet) loadWeights(file *model.File) error {
	var theirs neural.Shape
	if file.Kind() != model.KindNeural || json.Unmarshal(file.Description(), &theirs) != nil {
		return fault.Inputf("%s is not a neural net: to learn from it, name it in train.neural.teacher", file.Name)
	}
	ours := t.Shape()
	ours.Scale = theirs.Scale // the weights were learned for that
	if !reflect.DeepEqual(theirs, ours) {
		return fault.Inputf("%s is another net than network.inputs, network.hidden, network.radix and network.symmetric describe: %s",
			file.Name, file.Description())
	}
	network, err := neural.New(ours, t.Rules())
	if err != nil {
		return err
	}
	t.Neural.Close()
	t.Network = network
	return file.ReadWeights(t.Tensors())
}

// beginStep starts with an empty replay and a new Adam, since targets of one step may mean nothing in the next.
func (t *trainableNet) beginStep(step *config.Config, checkpoint *model.File) (err error) {
	t.endStep()
	c := step.Train.Neural
	var teacher func() agent.ValueFunction
	var teacherGoal int
	if c.Teacher != "" {
		if t.teacher, err = loadTeacher(step); err != nil {
			return err
		}
		teacher = t.teacher.Network.ValueFunction
		if tables, ok := t.teacher.Network.(model.NTupleNetwork); ok {
			teacherGoal = tables.Shape().AfterGoal.Goal
		}
	}
	t.trainer, err = learn.NewTrainer(t.Network, learn.Settings{
		Seed: uint64(step.Seed), Batch: c.Batch, Replay: c.Replay, Reuse: c.Reuse, TargetEvery: c.TargetEvery,
		Teacher: teacher, TeacherGoal: teacherGoal, TeacherShare: c.TeacherShare, WonOnly: c.WonOnly, Ranking: float32(c.Ranking), Temperature: float32(c.Temperature),
	})
	if err != nil || checkpoint == nil {
		return err
	}
	return t.trainer.Restore(checkpoint.Name, func(arrays ...learn.Array) error { return checkpoint.ReadWeights(tensorsOf(arrays)) })
}

func (t *trainableNet) endStep() {
	if t.trainer != nil {
		t.trainer.Close()
	}
	if t.teacher != nil {
		t.teacher.Close()
	}
	t.trainer, t.teacher = nil, nil
}

func loadTeacher(step *config.Config) (*model.Contents, error) {
	file, err := openTeacher(step)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Load()
}

// checkTeacher finds out, without loading it, whether a step's teacher can serve.
func checkTeacher(step *config.Config) error {
	if step.Train.Neural.Teacher == "" {
		return nil
	}
	file, err := openTeacher(step)
	if err == nil {
		file.Close()
	}
	return err
}

func openTeacher(step *config.Config) (*model.File, error) {
	name, rules := step.Train.Neural.Teacher, step.Rules.Board()
	file, err := model.Find(name, models.FS())
	if err != nil {
		return nil, fmt.Errorf("train.neural.teacher: %w", err)
	}
	if err := learn.CheckTeacher(file.Header.Rules, file.Header.Objective.Spec(), rules, step.Objective.Spec(rules)); err != nil {
		file.Close()
		return nil, fault.Inputf("train.neural.teacher: %s cannot teach this net: %w", name, err)
	}
	return file, nil
}
