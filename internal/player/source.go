package player

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/models"
)

// source is a kind of agent: what the values of moves come from.
type source interface {
	// keys lists its settings. with sets one of those that [settings] does not hold.
	keys() []string
	with(key, word string) (source, error)
	// search fills in its own options, and drops those that it has no use for.
	search(board.Rules, search.Options) search.Options
	// narrow and wide return makers of policies for the 64-bit board and for the grid.
	narrow(board.Rules, search.Options) (func() agent.Policy, error)
	wide(board.Rules, search.Options) (func() agent.PolicyOf[grid.Grid], error)
	unit() Unit
	// fingerprint differs for sources that play differently.
	fingerprint() (string, error)
}

type modelSource struct{ model *models.Model }

func (modelSource) keys() []string                     { return []string{depthKey, cutoffKey, downgradeKey, skillKey} }
func (m modelSource) with(_, _ string) (source, error) { return m, nil }
func (m modelSource) unit() Unit                       { return unitOf(m.model.Objective()) }
func (m modelSource) fingerprint() (string, error)     { return m.model.Fingerprint() }

func (m modelSource) search(_ board.Rules, options search.Options) search.Options {
	return m.model.Search(options)
}

func (m modelSource) narrow(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	return m.model.Policies(rules, options)
}

func (m modelSource) wide(rules board.Rules, options search.Options) (func() agent.PolicyOf[grid.Grid], error) {
	return models.PoliciesOf[grid.Grid](m.model, rules, options)
}
