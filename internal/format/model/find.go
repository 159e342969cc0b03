package model

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// Extension ends the name of a model file.
const Extension = ".safetensors"

// ErrNotFound is the cause of an error about a name that stands for no model.
var ErrNotFound = errors.New("no such model")

// Find opens a model file, a run folder's model, or one of the shipped models.
func Find(name string, shipped fs.FS) (*File, error) {
	info, statErr := os.Stat(name)
	isFolder := statErr == nil && info.IsDir()
	if statErr == nil && !isFolder {
		return Open(name)
	}
	// A folder that only happens to have a shipped model's name does not hide it.
	if data, err := fs.ReadFile(shipped, name+Extension); err == nil && !rundir.Dir(name).Started() {
		return OpenBytes(name, data)
	}
	if !isFolder {
		return nil, fault.Asf(ErrNotFound, "%s is not a model file, a run folder or a shipped model (%s)", name, strings.Join(Names(shipped), ", "))
	}
	path, err := rundir.Dir(name).Model()
	if err != nil {
		return nil, fault.As(ErrNotFound, err)
	}
	return Open(path)
}

// Names lists the models in a folder, without their extension.
func Names(folder fs.FS) []string {
	names, _ := fs.Glob(folder, "*"+Extension) // it fails only for a malformed pattern
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], Extension)
	}
	return names
}
