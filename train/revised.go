package train

import (
	"bytes"
	"os"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// asBegun returns the recipe with which to resume a run. A built-in recipe may have been revised since
// the run began. Its first version then fits the run better, and takes its place.
func (r *Recipe) asBegun(dir rundir.Dir) *Recipe {
	name, builtIn := r.builtInName()
	if !builtIn {
		return r
	}
	first, firstErr := LoadRecipe(configs.FirstRelease+name, r.settings...)
	saved, savedErr := config.Load(dir.Config())
	if firstErr != nil || savedErr != nil { // it has not been revised, or opening the run will say what is wrong
		return r
	}
	sinceFirst, firstErr := saved.Changes(&first.config.Config)
	sinceRevised, revisedErr := saved.Changes(&r.config.Config)
	if firstErr == nil && revisedErr == nil && len(sinceFirst) < len(sinceRevised) {
		return first
	}
	return r
}

// builtInName finds the built-in recipe that this one was loaded from, by its name or from its file.
func (r *Recipe) builtInName() (name string, found bool) {
	text, err := os.ReadFile(r.source)
	for _, name := range configs.Names() {
		builtIn, _ := configs.Recipe(name)
		if err != nil && r.source == name || err == nil && bytes.Equal(text, builtIn) {
			return name, true
		}
	}
	return "", false
}
