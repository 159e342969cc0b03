// Package roster turns the names that users give into agents.
package roster

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

// interleavedGames is enough to overlap a model's waits for memory.
const interleavedGames = 8

// Agent is a model or a baseline. Close it to free a model's weights.
type Agent struct {
	Name string
	// Model is nil for a baseline.
	Model *model.Model

	baseline *Baseline
	settings values
}

// Open finds the agent of a name: a baseline, or what [OpenModel] opens.
// Settings may follow, as in "smoothness:empty=0.3,depth=2".
func Open(name string) (*Agent, error) {
	base, text := splitSettings(name)
	a, known := &Agent{Name: name}, modelSettings
	if at := slices.IndexFunc(baselines, func(b Baseline) bool { return b.Name == base }); at >= 0 {
		if a.baseline, known = &baselines[at], baselines[at].Settings; a.baseline.Depth != 0 {
			known = slices.Concat(known, searchSettings)
		}
	} else if _, err := os.Stat(base); errors.Is(err, os.ErrNotExist) && !slices.Contains(models.Names(), base) {
		return nil, unknownAgent(base)
	}
	var err error
	if a.settings, err = parseSettings(text, known); err != nil {
		return nil, fault.Inputf("%s: %w", base, err)
	}
	if a.baseline != nil {
		a.settings = a.settings.withDefaults(a.baseline.Settings)
	} else if a.Model, err = LoadModel(base); err != nil {
		return nil, err
	}
	return a, nil
}

// splitSettings parts a name at its last colon, unless that belongs to a path.
func splitSettings(name string) (base, settings string) {
	at := strings.LastIndexByte(name, ':')
	if _, err := os.Stat(name); at <= 0 || err == nil || strings.ContainsAny(name[at:], `/\`) {
		return name, ""
	}
	return name[:at], name[at+1:]
}

// Names lists the shipped models and the baselines.
func Names() []string { return slices.Concat(models.Names(), baselineNames()) }

func baselineNames() (names []string) {
	for _, b := range baselines {
		names = append(names, b.Name)
	}
	return names
}

func unknownAgent(name string) error {
	hint := ""
	for _, known := range Names() {
		if len(name) < 2*len(known) && levenshtein.ComputeDistance(strings.ToLower(name), known) <= len(known)/3 {
			hint = "; did you mean " + known + "?"
		}
	}
	return fault.Inputf("%.200s is not a model file, a run folder, a shipped model (%s) or a baseline (%s)%s",
		name, strings.Join(models.Names(), ", "), strings.Join(baselineNames(), ", "), hint)
}

// Close frees a model's weights.
func (a *Agent) Close() {
	if a.Model != nil {
		a.Model.Close()
	}
}

// Rules returns the rules that a model was trained for, or the standard ones.
func (a *Agent) Rules() board.Rules {
	if a.Model != nil {
		return a.Model.Rules
	}
	return board.Standard()
}

// Player returns the agent as it plays under given rules. A depth of 0 is the
// agent's own default, and settings in its name go before the options.
func (a *Agent) Player(rules board.Rules, options search.Options) (eval.Player, error) {
	options = a.searchOptions(options)
	player := eval.Player{Name: a.Name, Rules: rules, Batch: 1, Depth: search.DepthName(options.Depth)}
	engine, err := board.NewEngine(rules)
	if err != nil {
		return player, fault.Input(err)
	}
	if a.Model == nil {
		player.NewPolicy, err = a.baseline.policies(a.settings, engine, options)
		return player, err
	}
	if own := a.Model.Rules; own.Rows != rules.Rows || own.Columns != rules.Columns {
		return player, fault.Inputf("%s was trained on a %dx%d board, so it cannot play on %dx%d", a.Name, own.Rows, own.Columns, rules.Rows, rules.Columns)
	}
	if options.Downgrade != 0 && a.Model.Objective.Spec().Kind != reward.KindScore {
		return player, fault.Inputf("%s is a risk model, and tile downgrading is for score models", a.Name)
	}
	if options.Depth == 1 || options.Depth == search.Auto {
		player.Batch = interleavedGames
	}
	player.NewPolicy = func() agent.Policy {
		return search.New(a.Model.Network.ValueFunction(), a.Model.Objective, engine, options)
	}
	return player, nil
}

// searchOptions returns what the agent makes of the options: it drops those that it has no use for.
func (a *Agent) searchOptions(options search.Options) search.Options {
	options = a.settings.over(options)
	switch {
	case a.Model != nil:
		options.Depth = cmp.Or(options.Depth, 1)
	case a.baseline.Depth == 0:
		options = search.Options{Stop: options.Stop}
	default:
		options.Depth, options.Downgrade = cmp.Or(options.Depth, a.baseline.Depth), 0
	}
	return options
}

// Fingerprint hashes all that decides how the agent plays under some options. It reads all of a model's weights.
func (a *Agent) Fingerprint(options search.Options) (string, error) {
	options = a.searchOptions(options)
	facts := struct {
		Depth, Downgrade int
		Cutoff           float32
		Settings         values
		Source, Network  string
		Objective        reward.Spec
	}{Depth: options.Depth, Downgrade: options.Downgrade, Cutoff: options.Cutoff, Settings: a.settings}
	if a.Model == nil {
		facts.Source = a.baseline.Name
	} else {
		network, err := a.Model.Network.Describe()
		if err != nil {
			return "", err
		}
		facts.Source, facts.Network, facts.Objective = a.Model.WeightsSHA256(), string(network), a.Model.Objective.Spec()
	}
	text, err := json.Marshal(facts)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16]), err
}
