package train

import (
	"errors"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// The causes of this package's errors, for errors.Is.
var (
	// ErrRecipe means that a recipe cannot be found or read, or that one of its settings is wrong.
	// For a setting, errors.As finds a *board.SettingError with its key, such as "train.alpha".
	ErrRecipe = errors.New("wrong recipe")
	// ErrRunExists means that a new run was asked for in a folder that holds one.
	ErrRunExists = errors.New("the folder holds a run")
	// ErrNoRun means that the folder holds no run to resume.
	ErrNoRun = errors.New("no run to resume")
	// ErrInUse means that another run is training in the folder.
	ErrInUse = rundir.ErrInUse
	// ErrChanged means that a resumed run was given a setting that would void its weights.
	ErrChanged = errors.New("the recipe has changed")
	// ErrDiverged means that the weights are no longer finite numbers: the learning rate is too high.
	ErrDiverged = td.ErrDiverged
)
