package heuristic

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// The causes of this package's errors, for errors.Is.
var (
	// ErrNotFound means that no baseline has a name.
	ErrNotFound = errors.New("no such baseline")
	// ErrSetting means that a setting does not exist, or that its value is out of range.
	ErrSetting = errors.New("wrong setting")
)

// Baseline is an agent that needs no training. [Find] and [Baselines] give them, and docs/baselines.md defines each.
type Baseline struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Depth is the depth of its search unless users give one, or 0 if it has no use for a depth. See also [Baseline.DepthOn].
	Depth    int       `json:"depth"`
	Settings []Setting `json:"settings"`

	strategy strategyMaker // nil for the two that weigh no boards
	changed  values
}

type strategyMaker func(values, board.Rules) strategy

// values holds settings by name.
type values map[string]float64

// Baselines lists the baselines.
func Baselines() []Baseline {
	all := slices.Clone(baselines)
	for i := range all {
		all[i].Settings = slices.Clone(all[i].Settings)
	}
	return all
}

// Names lists the names of the baselines.
func Names() (names []string) {
	for _, b := range baselines {
		names = append(names, b.Name)
	}
	return names
}

// Find returns the baseline of a name, such as "expectimax".
func Find(name string) (Baseline, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return Baseline{}, fault.Asf(ErrNotFound, "%.40q is not a baseline (%s)", name, strings.Join(Names(), ", "))
	}
	return Baselines()[at], nil
}

// With returns a copy of the baseline in which one setting has another value.
func (b Baseline) With(name string, value float64) (Baseline, error) {
	at := slices.IndexFunc(b.Settings, func(s Setting) bool { return s.Name == name })
	if at < 0 {
		return b, fault.Asf(ErrSetting, "%s has no setting %.40q", b.Name, name)
	}
	if err := b.Settings[at].Check(value); err != nil {
		return b, err
	}
	b.changed = b.Values()
	b.changed[name] = value
	return b, nil
}

// Values returns the value that each setting has.
func (b Baseline) Values() map[string]float64 {
	all := values{}
	for _, s := range b.Settings {
		all[s.Name] = s.Default
	}
	maps.Copy(all, b.changed)
	return all
}

// Policy returns a policy for one goroutine, which searches as the baseline does by default.
func (b Baseline) Policy(rules board.Rules) (agent.Policy, error) {
	newPolicy, err := b.Policies(rules, search.Options{Cutoff: search.DefaultCutoff})
	if err != nil {
		return nil, err
	}
	return newPolicy(), nil
}

// DepthOn returns the baseline's own depth under some rules. Each ply costs several
// times as much on a board larger than 4x4, so there it is at most 2.
func (b Baseline) DepthOn(rules board.Rules) int {
	if rules.Large() {
		return min(b.Depth, 2)
	}
	return b.Depth
}

// Policies returns a maker of policies, one for each goroutine. A depth of 0 is the baseline's own.
func (b Baseline) Policies(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	return PoliciesOf[board.Board](b, rules, options)
}

// PoliciesOf is [Baseline.Policies] for either kind of board.
func PoliciesOf[B board.Either[B]](b Baseline, rules board.Rules, options search.Options) (func() agent.PolicyOf[B], error) {
	engine, err := env.NewEngine[B](rules)
	if err != nil {
		return nil, fault.Input(err)
	}
	options.Depth = cmp.Or(options.Depth, b.DepthOn(rules), 1)
	if _, err := search.ParseDepth(search.DepthName(options.Depth)); err != nil {
		return nil, fault.As(ErrSetting, err)
	}
	switch v := b.Values(); {
	case b.strategy != nil:
		s := b.strategy(v, rules)
		s.Loss = v["loss"]
		return policies(s, engine, options)
	case b.Name == randomName:
		return func() agent.PolicyOf[B] { return random[B]{} }, nil
	case b.Name == mctsName && len(v) > 0:
		return func() agent.PolicyOf[B] {
			return &mcts[B]{engine: engine, simulations: int(v["simulations"]), horizon: int(v["horizon"]), exploration: v["exploration"], stop: options.Stop}
		}, nil
	}
	return nil, fault.Asf(ErrNotFound, "the baseline %.40q did not come from Find or Baselines", b.Name)
}

// Setting is a number that users can change, as in smoothness:empty=0.3.
type Setting struct {
	Name    string  `json:"name"`
	Default float64 `json:"default"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	// Whole tells that it takes no fractions.
	Whole bool `json:"whole"`
}

// Check refuses a value that the setting cannot have.
func (s Setting) Check(value float64) error {
	switch {
	case !(value >= s.Min && value <= s.Max):
		return fault.Asf(ErrSetting, "%s is %.12g: it must be from %s to %s", s.Name, value, formatNumber(s.Min), formatNumber(s.Max))
	case s.Whole && value != math.Trunc(value):
		return fault.Asf(ErrSetting, "%s is %.12g: it must be a whole number", s.Name, value)
	}
	return nil
}

// String returns the setting at its default, as users would type it.
func (s Setting) String() string { return s.Name + "=" + formatNumber(s.Default) }

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
