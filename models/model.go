package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

// Model is a trained network and the way in which it is to be played.
// Any number of goroutines may play it at once, each with a policy of its own.
type Model struct {
	name   string
	inner  *model.Model
	closed bool
}

// The kinds of network.
const (
	KindNTuple = model.KindNTuple
	KindNeural = model.KindNeural
)

// Kind returns [KindNTuple] or [KindNeural].
func (m *Model) Kind() string { return m.inner.Network.Kind() }

// Rules returns the rules that the model was trained for.
func (m *Model) Rules() board.Rules { return m.inner.Rules }

// Objective returns what the model plays for.
func (m *Model) Objective() *reward.Objective { return m.inner.Objective }

// LargestTile returns the largest tile that the model knows. It takes any larger tile for that one.
func (m *Model) LargestTile() int { return m.inner.LargestTile() }

// Interleave returns how many positions a policy of the model best rates in one call, without search.
func (m *Model) Interleave() int { return m.inner.Interleave() }

// NTuple returns the model's own network, not a copy, or nil if it is of another kind.
// A quantised model is played as it is stored until this call widens it to float32 for the
// policies that follow. If the memory for that is lacking, the result is nil too.
func (m *Model) NTuple() *ntuple.Network {
	if network, ok := m.inner.Network.(model.NTupleNetwork); ok && !m.closed {
		return network.Floats()
	}
	return nil
}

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

// autoDowngrade is the tile from which auto downgrades for a score model on 4x4. Few games in training get further.
const autoDowngrade = 32768

// Search returns the options as the model's policies take them, with its own depth and downgrading filled in.
func (m *Model) Search(options search.Options) search.Options {
	spec := m.Objective().Spec()
	options.Depth, options.Downgrade = cmp.Or(options.Depth, 1), cmp.Or(options.Downgrade, spec.Downgrade)
	if options.Depth == search.Auto && m.Kind() == KindNTuple && spec.Kind == reward.KindScore {
		if options.Thorough = true; m.Rules().Rows == board.Side && m.Rules().Columns == board.Side {
			options.Downgrade = cmp.Or(options.Downgrade, autoDowngrade)
		}
	}
	return options
}

// PoliciesOf is [Model.Policies] for either kind of board. Rules that are
// [board.Rules.Wide] need PoliciesOf[grid.Grid], which plays all others too.
func PoliciesOf[B board.Either[B]](m *Model, rules board.Rules, options search.Options) (func() agent.PolicyOf[B], error) {
	if m.closed {
		return nil, m.errClosed()
	}
	newPolicy, err := model.PoliciesOf[B](m.inner, rules, m.Search(options))
	if err != nil {
		return nil, fault.Asf(ErrUnsupported, "%s %w", m.name, err)
	}
	return newPolicy, nil
}

// DType is a way to store weights in a file.
type DType string

// The ways to store weights. The integers are rounded, and take a half and a quarter of the space.
const (
	F32 DType = "f32"
	I16 DType = "i16"
	I8  DType = "i8"
)

// Save writes a model file. A file that was at the path is replaced only once the new one is whole.
func (m *Model) Save(path string, dtype DType) error {
	return m.SaveWithin(context.Background(), path, dtype, math.MaxInt64)
}

// SaveWithin is [Model.Save] in at most size bytes. If the weights of an n-tuple network do not all fit as [I8]
// or [I16], it plays games to find those that matter and prunes the rest, which can take a few minutes.
func (m *Model) SaveWithin(ctx context.Context, path string, dtype DType, size int64) error {
	if m.closed {
		return m.errClosed()
	}
	stored, err := model.ParseDType(string(dtype))
	if err != nil {
		return fault.As(ErrUnsupported, err)
	}
	if err = m.inner.SaveWithin(ctx, path, stored, size); errors.Is(err, model.ErrSize) {
		return fault.As(ErrUnsupported, err)
	}
	return err
}

// Fingerprint hashes the weights and all else that decides how the model plays.
func (m *Model) Fingerprint() (string, error) {
	if m.closed {
		return "", m.errClosed()
	}
	network, err := m.inner.Network.Describe()
	if err != nil {
		return "", err
	}
	facts, err := json.Marshal(struct {
		Weights, Network string
		Objective        reward.Spec
	}{m.inner.WeightsSHA256(), string(network), m.Objective().Spec()})
	sum := sha256.Sum256(facts)
	return hex.EncodeToString(sum[:]), err
}

// Close frees the weights, which the garbage collector does not. No policy of the model may be used afterwards.
func (m *Model) Close() {
	m.closed = true
	m.inner.Close()
}

func (m *Model) errClosed() error { return fault.Asf(fs.ErrClosed, "%s is closed", m.name) }
