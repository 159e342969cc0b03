package train

import (
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
)

// trainee is a kind of network together with its way of learning.
type trainee interface {
	// network returns the network as it is now.
	network() model.Network
	// adopt takes the weights of a model file: a checkpoint, or network.from.
	adopt(file *model.File) error
	// settle follows the first beginStep of a run that has adopted trained weights, to make learning start gently.
	settle(source *model.File) error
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

// newTrainee returns an untrained network for a step of a recipe.
func newTrainee(step *config.Config) (trainee, error) {
	if step.IsNeural() {
		return newNeuralTrainee(step)
	}
	return newNTupleTrainee(step)
}
