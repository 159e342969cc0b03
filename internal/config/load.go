package config

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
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

	// misfit is why a revised built-in recipe was refused, if its first version has taken its place.
	misfit error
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
	name := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	if path := filepath.Join(source, rundir.ConfigName); isFile(path) {
		source = path
	}
	var node *yaml.Node
	var err error
	if _, statErr := os.Stat(source); isFile(source) {
		node, err = yamlfile.Read(source)
	} else if data, builtIn := configs.Recipe(source); builtIn {
		return loadBuiltIn(source, name, data, overlays)
	} else if statErr == nil {
		err = fault.Inputf("%s is a folder without a %s", source, rundir.ConfigName)
	} else {
		err = fault.Inputf("%s is neither a file nor a built-in recipe (%s)", source, strings.Join(configs.Names(), ", "))
	}
	if err != nil {
		return nil, err
	}
	return resolve(name, append([]Overlay{{source, node}}, overlays...))
}

// loadBuiltIn falls back on the first version of a revised recipe, so that settings which were written for that still work.
func loadBuiltIn(source, name string, data []byte, overlays []Overlay) (*Recipe, error) {
	load := func(data []byte) (*Recipe, error) {
		node, err := yamlfile.Parse(source, bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return resolve(name, append([]Overlay{{source, node}}, overlays...))
	}
	recipe, err := load(data)
	if first, revised := configs.Recipe(configs.FirstRelease + source); err != nil && revised {
		if recipe, firstErr := load(first); firstErr == nil {
			recipe.misfit = err
			return recipe, nil
		}
	}
	return recipe, err
}

// Parse reads a config that a run or a model file has kept.
func Parse(source, text string, overlays ...Overlay) (*Recipe, error) {
	node, err := yamlfile.Parse(source, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return resolve("", append([]Overlay{{source, node}}, overlays...))
}

// resolve lays the layers over the defaults. The first is the recipe, and the others change it.
func resolve(name string, layers []Overlay) (*Recipe, error) {
	config, decoder, err := decode(Default(), layers)
	if err == nil && config.outgrows() {
		config, decoder, err = decodeForLargerGame(&config, layers)
	}
	if err != nil {
		return nil, err
	}
	config.yieldTo(layers[1:])
	r := &Recipe{Config: config}
	r.Name = cmp.Or(r.Name, name)
	if err := cmp.Or(r.Rules.settleSpawns(decoder, layers), r.validate(decoder)); err != nil {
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
func decodeForLargerGame(asGiven *Config, layers []Overlay) (Config, *yamlfile.Decoder, error) {
	defaults := Default()
	defaults.Network.Radix = max(defaults.Network.Radix, asGiven.leastRadix())
	own, _, err := decode(Default(), layers[:1])
	if err != nil {
		return own, nil, err
	}
	if a, b := own.Rules, asGiven.Rules; a.Rows != b.Rows || a.Columns != b.Columns || a.Goal != b.Goal {
		layers = append([]Overlay{following(layers[0], &own, asGiven)}, layers[1:]...)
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
