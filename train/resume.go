package train

import (
	"os"
	"path/filepath"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// LoadRecipe is the function [LoadRecipe] for a run with these options. When they resume
// a run, the settings need to fit only the config that the run stored, and not today's recipe.
func (o Options) LoadRecipe(source string, settings ...string) (*Recipe, error) {
	recipe, err := LoadRecipe(source, settings...)
	if asked, askErr := newRequest(source, settings); err != nil && askErr == nil && o.Resume {
		name := config.NameOf(source)
		if stored, storedErr := asked.resumed(asked.folder(name, o), name); stored != nil || storedErr != nil {
			return stored, storedErr
		}
	}
	return recipe, err
}

// folder returns where a run lives, or "" for a new run that is to take the next free folder.
func (r request) folder(name string, options Options) rundir.Dir {
	if options.Dir != "" || !options.Resume {
		return rundir.Dir(options.Dir)
	}
	if dir := rundir.Dir(r.source); dir != "" && dir.Started() {
		return dir
	}
	if dir := rundir.Dir(filepath.Dir(r.source)); filepath.Base(r.source) == rundir.ConfigName && dir.Started() {
		return dir
	}
	return rundir.Last(name)
}

// resumed lays the request over the config that a run stored, so that a recipe or a default that has
// changed since does not change the run. It returns nil if the folder holds no run of this name.
func (r request) resumed(dir rundir.Dir, name string) (*Recipe, error) {
	text, err := os.ReadFile(dir.Config())
	if err != nil {
		return nil, nil //nolint:nilerr,nilnil // the run was killed before it stored one, or opening it will say what is wrong
	}
	stored, err := config.Resume(dir.Config(), string(text), r.stated, r.settings...)
	if err != nil || stored.Name != name {
		return nil, fault.As(ErrRecipe, err)
	}
	return &Recipe{stored, r}, nil
}
