package train

import (
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/fault"
)

// Recipe is a checked description of a run. docs/config.md explains its keys.
type Recipe struct {
	config *config.Recipe
	request
}

// request is what the user asked for, apart from what built-in recipes and defaults add.
type request struct {
	source           string // the path or name that it was loaded by
	stated, settings []config.Overlay
}

func newRequest(source string, settings []string) (r request, err error) {
	r.source = source
	if r.settings, err = config.Assignments(settings); err == nil {
		r.stated, err = config.Stated(source)
	}
	return r, err
}

// LoadRecipe reads a YAML file, the config of a run folder, or a built-in recipe such as "quick".
// Each setting changes a key as --set does, as in "train.time=10s".
func LoadRecipe(source string, settings ...string) (*Recipe, error) {
	asked, err := newRequest(source, settings)
	if err != nil {
		return nil, fault.As(ErrRecipe, err)
	}
	loaded, err := config.Load(source, asked.settings...)
	if err != nil {
		return nil, fault.As(ErrRecipe, err)
	}
	return &Recipe{loaded, asked}, nil
}

// ParseRecipe is [LoadRecipe] for YAML that is in memory. Errors call it by the given name.
func ParseRecipe(name, yaml string, settings ...string) (*Recipe, error) {
	overlays, err := config.Assignments(settings)
	if err != nil {
		return nil, fault.As(ErrRecipe, err)
	}
	node, err := yamlfile.Parse(name, strings.NewReader(yaml))
	if err != nil {
		return nil, fault.As(ErrRecipe, err)
	}
	parsed, err := config.LoadNode(name, node, overlays...)
	if err != nil {
		return nil, fault.As(ErrRecipe, err)
	}
	stated, err := config.StatedIn(name, node)
	return &Recipe{parsed, request{stated: stated, settings: overlays}}, fault.As(ErrRecipe, err)
}

// Name returns the recipe's name, which is that of its file unless it gives one.
func (r *Recipe) Name() string { return r.config.Name }

// Rules returns the rules of the game that it trains for.
func (r *Recipe) Rules() board.Rules { return r.config.Rules.Board() }

// Workers returns the number of goroutines that it may use; 0 is one for each core.
func (r *Recipe) Workers() int { return r.config.Workers }

// YAML returns the recipe with every key spelled out, as a run folder keeps it.
func (r *Recipe) YAML() (string, error) { return r.config.YAML() }
