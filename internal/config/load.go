package config

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// Recipe is a checked config, with the settings of each of its steps.
type Recipe struct {
	Config
	// Plan has one entry for each step; a config without steps has one in all.
	Plan []PlannedStep
}

// PlannedStep is the config in force until a share of the budget is spent.
type PlannedStep struct {
	Config
	From, Until float64
}

// Overlay is YAML that changes a config.
type Overlay struct {
	// Source is what errors call it.
	Source string
	Node   *yaml.Node
}

// Assignments turns the values of --set into overlays.
func Assignments(sets []string) ([]Overlay, error) {
	var overlays []Overlay
	for _, set := range sets {
		node, err := yamlfile.Assignment(set)
		if err != nil {
			return nil, err
		}
		overlays = append(overlays, Overlay{"--set", node})
	}
	return overlays, nil
}

// Load reads a file, a run folder's config or a built-in recipe, and lays the overlays over it.
func Load(source string, overlays ...Overlay) (*Recipe, error) {
	recipe, _, err := read(source)
	if err != nil {
		return nil, err
	}
	return resolve(NameOf(source), []Overlay{recipe}, overlays)
}

// NameOf returns the name of a config that gives none.
func NameOf(source string) string {
	return strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
}

// read finds the YAML of a source. A file with the very text of a built-in recipe counts as that recipe.
func read(source string) (recipe Overlay, builtIn bool, err error) {
	if path := filepath.Join(source, rundir.ConfigName); isFile(path) {
		source = path
	}
	recipe.Source = source
	if _, statErr := os.Stat(source); isFile(source) {
		if recipe.Node, err = yamlfile.Read(source); err == nil {
			text, _ := os.ReadFile(source) // it has just been read
			data, found := configs.Recipe(NameOf(source))
			builtIn = found && bytes.Equal(text, data)
		}
	} else if data, found := configs.Recipe(source); found {
		recipe.Node, err = yamlfile.Parse(source, bytes.NewReader(data))
		builtIn = true
	} else if statErr == nil {
		err = fault.Inputf("%s is a folder without a %s", source, rundir.ConfigName)
	} else {
		err = fault.Inputf("%s is neither a file nor a built-in recipe (%s)", source, strings.Join(configs.Names(), ", "))
	}
	return recipe, builtIn, err
}

// Parse reads a config that a run or a model file has kept.
func Parse(source, text string, overlays ...Overlay) (*Recipe, error) {
	return Resume(source, text, nil, overlays...)
}

// resolve lays the layers of a recipe over the defaults, and then the overlays that change it.
func resolve(name string, recipe, overlays []Overlay) (*Recipe, error) {
	layers := slices.Concat(recipe, overlays)
	config, decoder, err := decode(Default(), layers)
	if err == nil && config.outgrows() {
		config, decoder, err = decodeForLargerGame(&config, layers, len(recipe)-1)
	}
	if err != nil {
		return nil, err
	}
	config.yieldTo(overlays)
	r := &Recipe{Config: config}
	r.Name = cmp.Or(r.Name, name)
	if err := cmp.Or(r.Rules.settleSpawns(decoder, layers[len(recipe)-1:]), r.validate(decoder)); err != nil {
		return nil, err
	}
	return r, r.plan(decoder)
}

func decode(config Config, layers []Overlay) (Config, *yamlfile.Decoder, error) {
	decoder := new(yamlfile.Decoder)
	for _, layer := range layers {
		// The default phases are spelled out first, so that a layer can change one by its number.
		if mentionsPhaseByNumber(layer.Node) {
			config.Objective.Phases = config.Objective.phases(config.Rules.Board())
		}
		if err := yamlfile.Decode(decoder, layer.Source, layer.Node, &config); err != nil {
			return config, nil, err
		}
	}
	return config, decoder, nil
}

// decodeForLargerGame decodes again, with the defaults following the rules, and the recipe too if it was written for others.
func decodeForLargerGame(asGiven *Config, layers []Overlay, recipe int) (Config, *yamlfile.Decoder, error) {
	defaults := Default()
	defaults.Network.Radix = max(defaults.Network.Radix, asGiven.leastRadix())
	own, _, err := decode(Default(), layers[recipe:recipe+1])
	if err != nil {
		return own, nil, err
	}
	if a, b := own.Rules, asGiven.Rules; a.Rows != b.Rows || a.Columns != b.Columns || a.Goal != b.Goal {
		layers[recipe] = following(layers[recipe], &own, asGiven)
	}
	return decode(defaults, layers)
}

func mentionsPhaseByNumber(node *yaml.Node) bool {
	for key := range yamlfile.Pairs(node) {
		if strings.HasPrefix(key.Value, "objective.phases.") {
			return true
		}
	}
	return false
}

// YAML writes the config so that it loads as the same config again.
func (c *Config) YAML() (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := cmp.Or(encoder.Encode(c.withoutUnusedNeuralKeys()), encoder.Close())
	return text.String(), err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
