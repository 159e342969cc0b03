// Package player resolves a name to a player: who rates a board, how deep, at what skill, in what unit, and on which kind of board.
package player

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/models"
)

// Agent is a model, a relay of models, or a baseline. [Open] finds one by its name, and
// &Agent{Name: "mine", Model: m} is one for a model that you hold.
type Agent struct {
	Name string
	// Model is nil for a baseline.
	Model *models.Model

	legs     []Leg // nil unless it is a relay
	baseline heuristic.Baseline
	search   searchSettings
	skill    int      // 0 at full strength
	given    []string // the keys of the settings in its name
}

// Open finds an agent as the program does: a baseline, what [models.Load] loads, or a relay (see [Leg]).
// Settings may follow the name, as in "smoothness:empty=0.3,depth=2". Close it to free a model's weights.
func Open(name string) (*Agent, error) {
	base, text := splitSettings(name)
	baseline, err := heuristic.Find(base)
	isBaseline := err == nil
	if !isBaseline && !isModelName(base) && !strings.Contains(base, "+") {
		return nil, unknownAgent(base)
	}
	a := &Agent{Name: name, baseline: baseline}
	if err := a.set(text); err != nil {
		return nil, fault.Asf(ErrSetting, "%s: %w", base, err)
	}
	switch {
	case isBaseline:
	case isModelName(base):
		a.Model, err = models.Load(base)
	default:
		err = a.openRelay(base)
	}
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// isModelName reports whether a name is that of a file, a folder or a shipped model.
func isModelName(name string) bool {
	_, err := os.Stat(name)
	return !errors.Is(err, os.ErrNotExist) || slices.Contains(models.Names(), name)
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
func Names() []string { return slices.Concat(models.Names(), heuristic.Names()) }

func unknownAgent(name string) error {
	hint := ""
	for _, known := range Names() {
		if len(name) < 2*len(known) && levenshtein.ComputeDistance(strings.ToLower(name), known) <= len(known)/3 {
			hint = "; did you mean " + known + "?"
		}
	}
	return fault.Asf(ErrNotFound, "%.200s is not a model file, a run folder, a shipped model (%s) or a baseline (%s)%s",
		name, strings.Join(models.Names(), ", "), strings.Join(heuristic.Names(), ", "), hint)
}

// DefaultSeed picks the games, and the random choices, unless the user gives a seed.
const DefaultSeed = 1

// Baseline returns the name of the agent's baseline, or "" for a model.
func (a *Agent) Baseline() string { return a.baseline.Name }

// AtFullStrength returns the agent without its skill level. It shares the weights.
func (a *Agent) AtFullStrength() *Agent {
	full := *a
	full.skill = 0
	return &full
}

// Close frees a model's weights.
func (a *Agent) Close() {
	if a.Model != nil {
		a.Model.Close()
	}
	for _, leg := range a.laterLegs() {
		leg.Model.Close()
	}
}

// Rules returns the rules that a model was trained for, or the standard ones.
func (a *Agent) Rules() board.Rules {
	if a.Model != nil {
		return a.Model.Rules()
	}
	return board.Standard()
}

// DefaultSearch returns the options with which the program searches when it is
// given no flags. A search gives up as soon as ctx ends.
func DefaultSearch(ctx context.Context) search.Options {
	return search.Options{Cutoff: search.DefaultCutoff, Stop: func() bool { return ctx.Err() != nil }}
}

// Player returns the agent as it plays under given rules. Start the options from [DefaultSearch].
// A depth of 0 is the agent's own, and settings in the agent's name go before the options.
func (a *Agent) Player(rules board.Rules, options search.Options) (player Player, err error) {
	options = a.searchOptions(rules, options)
	player = Player{Name: a.Name, Rules: rules, Depth: search.DepthName(options.Depth)}
	if a.Model != nil {
		if player.LargestTile = a.Model.LargestTile(); a.legs != nil {
			player.LargestTile = a.legs[len(a.legs)-1].Model.LargestTile()
		}
		// Under risk, auto makes nearly all of its moves without search.
		if options.Depth == 1 || options.Depth == search.Auto && a.legs == nil && a.Unit() == UnitRisk {
			player.Batch = a.Model.Interleave()
		}
	}
	if player.NewWidePolicy, err = policies[grid.Grid](a, rules, options); err == nil && !rules.Wide() {
		player.NewPolicy, err = policies[board.Board](a, rules, options)
	}
	return player, err
}

func policies[B board.Either[B]](a *Agent, rules board.Rules, options search.Options) (newPolicy func() agent.PolicyOf[B], err error) {
	switch {
	case a.legs != nil:
		newPolicy, err = relayPolicies[B](a, rules, options)
	case a.Model != nil:
		newPolicy, err = models.PoliciesOf[B](a.Model, rules, options)
	default:
		newPolicy, err = heuristic.PoliciesOf[B](a.baseline, rules, options)
	}
	return withSkill(newPolicy, rules, a.skill), err
}

// searchOptions returns what the agent makes of the options: it drops those that it has no use for.
func (a *Agent) searchOptions(rules board.Rules, options search.Options) search.Options {
	options = a.search.over(options)
	switch {
	case a.Model != nil:
		options.Depth = cmp.Or(options.Depth, 1)
	case a.baseline.Depth == 0:
		options = search.Options{Stop: options.Stop}
	default:
		options.Depth, options.Downgrade = cmp.Or(options.Depth, a.baseline.DepthOn(rules)), 0
	}
	return options
}

// Fingerprint hashes all that decides how the agent plays under some options. It reads all of a model's weights.
func (a *Agent) Fingerprint(options search.Options) (_ string, err error) {
	options = a.searchOptions(a.Rules(), options)
	facts := struct {
		Depth, Downgrade int
		Cutoff           float32
		Source           string
		Settings         map[string]float64
		Skill            int `json:",omitempty"`
	}{options.Depth, options.Downgrade, options.Cutoff, a.baseline.Name, a.baseline.Values(), a.skill}
	if a.Model != nil {
		if facts.Source, err = a.Model.Fingerprint(); err != nil {
			return "", err
		}
	}
	later, err := a.laterFingerprints()
	if err != nil {
		return "", err
	}
	facts.Source += later
	text, err := json.Marshal(facts)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16]), err
}
