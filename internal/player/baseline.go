package player

import (
	"cmp"
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

type baselineSource struct{ heuristic.Baseline }

func (baselineSource) unit() Unit                     { return UnitValue }
func (b baselineSource) fingerprint() (string, error) { return fmt.Sprint(b.Name, b.Values()), nil }

func (b baselineSource) keys() (keys []string) {
	for _, s := range b.Settings {
		keys = append(keys, s.Name)
	}
	if b.Depth != 0 {
		keys = append(keys, depthKey, cutoffKey, skillKey)
	}
	return keys
}

func (b baselineSource) with(key, word string) (source, error) {
	number, err := parseNumber(key, word)
	if err == nil {
		b.Baseline, err = b.With(key, number)
	}
	return b, err
}

func (b baselineSource) search(rules board.Rules, options search.Options) search.Options {
	if b.Depth == 0 {
		return search.Options{Stop: options.Stop}
	}
	options.Depth, options.Downgrade = cmp.Or(options.Depth, b.DepthOn(rules)), 0
	return options
}

func (b baselineSource) narrow(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	return b.Policies(rules, options)
}

func (b baselineSource) wide(rules board.Rules, options search.Options) (func() agent.PolicyOf[grid.Grid], error) {
	return heuristic.PoliciesOf[grid.Grid](b.Baseline, rules, options)
}
