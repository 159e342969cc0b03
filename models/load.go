package models

import (
	"errors"
	"io/fs"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple"
)

// The causes of this package's errors, for errors.Is.
var (
	// ErrNotFound means that a name is not that of a file, a run folder with a model, or a shipped model.
	ErrNotFound = model.ErrNotFound
	// ErrInvalid means that a file is not a model, is damaged, or has a newer format than this package reads.
	ErrInvalid = errors.New("not a valid model")
	// ErrTooLarge means that the machine has not the memory for a model's weights.
	ErrTooLarge = bigmem.ErrTooLarge
	// ErrUnsupported means that a model cannot be played or saved as asked, such as on a board of another size.
	ErrUnsupported = errors.New("the model does not support this")
)

// Load reads a model file, the best model of a run folder, or a shipped model such as "default".
func Load(name string) (*Model, error) {
	file, err := model.Find(name, files)
	if err != nil {
		return nil, withCause(err)
	}
	return load(name, file)
}

// FromBytes reads a model file that is in memory, as go:embed gives it. Errors call it by the given name.
func FromBytes(name string, data []byte) (*Model, error) {
	file, err := model.OpenBytes(name, data)
	if err != nil {
		return nil, withCause(err)
	}
	return load(name, file)
}

func load(name string, file *model.File) (*Model, error) {
	defer file.Close()
	contents, err := file.LoadToPlay()
	if err != nil {
		return nil, withCause(err)
	}
	return FromContents(name, contents), nil
}

// withCause blames the file's content for an error that has no other cause.
func withCause(err error) error {
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrTooLarge) || errors.As(err, new(*fs.PathError)) {
		return err
	}
	return fault.As(ErrInvalid, err)
}

// FromNTuple makes a model of a network, given the rules that it was made with and the objective that it
// was trained for. Another than its [ntuple.Network.Objective] is refused, but for its goal and its downgrading.
// The weights are not copied, and closing the model closes the network.
func FromNTuple(network *ntuple.Network, rules board.Rules, objective reward.Spec) (*Model, error) {
	rewards, err := reward.New(objective, rules)
	if err != nil {
		return nil, fault.As(ErrInvalid, err)
	}
	shape := network.Shape()
	if err := shape.Validate(rules); err != nil {
		return nil, fault.As(ErrInvalid, err)
	}
	if goal := shape.AfterGoal.Goal; goal != 0 && goal != objective.Goal {
		return nil, fault.Asf(ErrInvalid, "some of the network's tuples play after the goal %d, so the objective must have that goal", goal)
	}
	if trained := network.Objective(); trained != nil {
		spec := trained.Spec()
		if spec.Goal, spec.Downgrade, spec.DowngradeGap = objective.Goal, objective.Downgrade, objective.DowngradeGap; !sameMeaning(spec, objective) {
			return nil, fault.Asf(ErrInvalid, "the network was trained for %s with the terms %+v, so its values mean nothing under this objective", spec.Kind, spec.Terms)
		}
	}
	return FromContents("the model", &model.Contents{Rules: rules, Objective: rewards, Network: model.NTuple{Network: network}, DType: F32}), nil
}

// FromContents makes a model of what a file holds. It is for this module's trainer and converters.
func FromContents(name string, contents *model.Contents) *Model {
	return &Model{name: name, contents: contents}
}
