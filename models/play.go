package models

import (
	"cmp"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
)

const (
	// interleavedGames is how many games to play at once, so that a model's waits for memory overlap.
	interleavedGames = 8
	// autoDowngrade is the tile from which auto downgrades for a score model on 4x4. Few games in training get further.
	autoDowngrade = 32768
)

// Policy returns a policy for one goroutine, which plays under the model's own rules as the
// program does with --depth. Depth 1 is no search, and [search.Auto] deepens where it is risky.
func (m *Model) Policy(depth int) (agent.Policy, error) {
	newPolicy, err := m.Policies(m.Rules(), search.Options{Depth: depth, Cutoff: search.DefaultCutoff})
	if err != nil {
		return nil, err
	}
	return newPolicy(), nil
}

// Policies returns a maker of policies, one for each goroutine. The rules may have
// another goal or other new tiles than the model's own, but not another size.
func (m *Model) Policies(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	return PoliciesOf[board.Board](m, rules, options)
}

// PoliciesOf is [Model.Policies] for either kind of board. Rules that are
// [board.Rules.Wide] need PoliciesOf[grid.Grid], which plays all others too.
func PoliciesOf[B board.Either[B]](m *Model, rules board.Rules, options search.Options) (func() agent.PolicyOf[B], error) {
	options = m.Search(options)
	_, depthErr := search.ParseDepth(search.DepthName(options.Depth))
	engine, err := env.NewEngine[B](rules)
	switch own := m.Rules(); {
	case m.closed:
		return nil, m.errClosed()
	case own.Rows != rules.Rows || own.Columns != rules.Columns:
		return nil, fault.Asf(ErrUnsupported, "%s was trained on a %dx%d board, so it cannot play on %dx%d", m.name, own.Rows, own.Columns, rules.Rows, rules.Columns)
	case options.Downgrade != 0 && m.Objective().Spec().Kind != reward.KindScore:
		return nil, fault.Asf(ErrUnsupported, "%s is a risk model, and tile downgrading is for score models", m.name)
	case depthErr != nil || err != nil:
		return nil, fault.Asf(ErrUnsupported, "%s cannot play: %w", m.name, cmp.Or(depthErr, err))
	}
	objective := reward.On[B](m.Objective())
	return func() agent.PolicyOf[B] {
		return search.NewOf(model.ValueFunctionOf[B](m.contents.Network), objective, engine, options)
	}, nil
}

// Search returns the options as the model's policies take them, with its own depth and downgrading filled in.
func (m *Model) Search(options search.Options) search.Options {
	spec := m.Objective().Spec()
	options.Depth, options.Downgrade = cmp.Or(options.Depth, 1), cmp.Or(options.Downgrade, spec.Downgrade)
	if options.Depth == search.Auto && m.Kind() == model.KindNTuple && spec.Kind == reward.KindScore {
		if options.Thorough = true; m.Rules().Rows == board.Side && m.Rules().Columns == board.Side {
			options.Downgrade = cmp.Or(options.Downgrade, autoDowngrade)
		}
	}
	return options
}

// Interleave returns how many positions a policy of the model best rates in one call, without search.
func (m *Model) Interleave() int {
	if m.Kind() == model.KindNTuple && (m.contents.DType == I8 || m.contents.DType == I16) {
		return 16 * interleavedGames // it reads one table for all of them, while that is in the cache
	}
	return interleavedGames
}
