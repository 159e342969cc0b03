package config

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/format/human"
)

// Recipe is a checked config, with the settings of each of its steps.
type Recipe struct {
	Config
	// Plan has one entry for each step; a config without steps has one in all.
	Plan []PlannedStep
	// remarks has a sentence for each file of the user's with settings that were meant for other rules.
	remarks []string
}

// PlannedStep is the config in force until a share of the budget is spent.
type PlannedStep struct {
	Config
	From, Until float64
}

// Load reads a file, a run folder's config or a built-in recipe, with its bases, and lays the overlays over it.
func Load(source string, overlays ...Overlay) (*Recipe, error) {
	top, err := read(source)
	if err != nil {
		return nil, err
	}
	return top.load(NameOf(source), overlays)
}

// LoadNode is [Load] for a config in memory, which errors call by the given name.
func LoadNode(name string, node *yaml.Node, overlays ...Overlay) (*Recipe, error) {
	return document{Overlay: Overlay{name, node}}.load("", overlays)
}

func (top document) load(name string, overlays []Overlay) (*Recipe, error) {
	chain, err := top.withBases()
	if err == nil {
		chain, err = onUsualBase(chain, overlays)
	}
	if err != nil {
		return nil, err
	}
	f, err := follow(chain, overlays)
	if err != nil {
		return nil, err
	}
	r, d, err := f.resolve(name)
	if err != nil || top.stored() && !mentions("rules", overlays...) {
		return r, err
	}
	rules := r.Rules.Board()
	if why := human.OutOfReach(rules, rules.Goal); why != "" && r.Objective.Kind == reward.KindRisk && (f.forWins || r.Objective.Goal != 0) {
		return nil, d.Errorf("rules.goal", "%s, so no training can win it; %d suits this board", why, rules.SuitableGoal())
	}
	return r, nil
}

// LoadGame is [Load] for the rules and rewards of a game that a learner from outside plays.
// It adds no base of its own accord, and the source may be "" for the defaults.
func LoadGame(source string, overlays ...Overlay) (*Recipe, error) {
	var chain []document
	if source != "" {
		top, err := read(source)
		if err != nil {
			return nil, err
		}
		if chain, err = top.withBases(); err != nil {
			return nil, err
		}
	}
	f, err := follow(chain, overlays)
	if err != nil {
		return nil, err
	}
	r, _, err := f.resolve("")
	return r, err
}

// Parse reads a config that a run or a model file has kept.
func Parse(source, text string, overlays ...Overlay) (*Recipe, error) {
	return Resume(source, text, nil, overlays...)
}

// Resume returns the config with which a run goes on: the text that it stored, changed only by what is stated and by the overlays.
func Resume(source, stored string, stated []Overlay, overlays ...Overlay) (*Recipe, error) {
	node, err := yamlfile.Parse(source, strings.NewReader(stored))
	if err != nil {
		return nil, err
	}
	var chain []document
	for _, overlay := range stated {
		chain = append(chain, document{Overlay: overlay})
	}
	kept := Overlay{source, node}
	saved, _, err := decode(Default(), []Overlay{kept})
	if err != nil {
		return nil, err
	}
	f, err := setAside(saved, chain, overlays)
	if err != nil {
		return nil, err
	}
	// What would be derived is stored already.
	f.documents, f.notes = slices.Insert(f.documents, 0, kept), nil
	r, _, err := f.resolve("")
	return r, err
}

// resolve lays the documents over the defaults, then the overlays, and checks the result.
func (f *following) resolve(name string) (*Recipe, *yamlfile.Decoder, error) {
	layers := slices.Concat(f.documents, f.overlays)
	config, d, err := decode(f.defaults, layers)
	if err != nil {
		return nil, nil, err
	}
	if lifted := lastToMention(layers, budgetKeys...) > lastToMention(layers, "train.schedule"); lifted &&
		config.Train.Budget == (Budget{}) && config.Train.Schedule.Moves == 0 {
		config.Train.Schedule = Default().Train.Schedule // it has no end to fall toward
	}
	r := &Recipe{Config: config, remarks: f.notes}
	r.Name = cmp.Or(r.Name, name)
	// A table of new tiles overrules the four_chance of the documents under it.
	table := min(max(0, lastToMention(layers, "rules.spawns")), len(f.documents))
	if err := cmp.Or(r.Rules.settleSpawns(d, layers[table:]), r.validate(d)); err != nil {
		return nil, nil, err
	}
	return r, d, r.plan(d)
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
