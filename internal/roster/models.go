package roster

import (
	"os"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/models"
)

// OpenModel opens a model file, a run folder's model, or a shipped model.
func OpenModel(name string) (*model.File, error) {
	info, statErr := os.Stat(name)
	isFolder := statErr == nil && info.IsDir()
	if statErr == nil && !isFolder {
		return model.Open(name)
	}
	// A folder that only happens to have a shipped model's name does not hide it.
	if data, shipped := models.File(name); shipped && !rundir.Dir(name).Started() {
		return model.OpenBytes(name, data)
	}
	if !isFolder {
		return nil, fault.Inputf("%s is not a model file, a run folder or a shipped model (%s)", name, strings.Join(models.Names(), ", "))
	}
	path, err := rundir.Dir(name).Model()
	if err != nil {
		return nil, err
	}
	return model.Open(path)
}

// LoadModel loads what [OpenModel] opens.
func LoadModel(name string) (*model.Model, error) {
	file, err := OpenModel(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Load()
}
