package train

import (
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
)

// trainable is a kind of network together with its way of learning.
type trainable interface {
	// network returns the network as it is now.
	network() model.Network
	// loadWeights takes the weights of a model file: a checkpoint, or network.from.
	loadWeights(file *model.File) error
	// warmStart follows the first beginStep of a run that starts from trained weights, to make learning start gently.
	warmStart(source *model.File) error
	// beginStep prepares for a step of the recipe. A resumed run calls it with
	// its checkpoint, for the state that it saved; otherwise that is nil.
	beginStep(step *config.Config, checkpoint *model.File) error
	// newWorker returns a worker for the current step.
	newWorker(settings td.Settings) (worker, error)
	// state returns what resuming needs beside the weights.
	state() []model.Tensor
}

// worker plays and learns on one goroutine: see td.Worker.
type worker interface {
	Run(td.Supervisor) error
	Snapshot() (td.Snapshot, error)
	Restore(td.Snapshot) error
}

// newTrainable returns an untrained network for a step of a recipe.
func newTrainable(step *config.Config) (trainable, error) {
	if step.IsNeural() {
		return newTrainableNet(step)
	}
	return newTrainableTables(step)
}
