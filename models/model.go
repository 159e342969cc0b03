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

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

// Model is a trained network and the way in which it is to be played.
// Any number of goroutines may play it at once, each with a policy of its own.
type Model struct {
	name     string
	contents *model.Contents
	closed   bool
}

// Kind returns "ntuple" or "neural".
func (m *Model) Kind() string { return m.contents.Network.Kind() }

// Rules returns the rules that the model was trained for.
func (m *Model) Rules() board.Rules { return m.contents.Rules }

// Objective returns what the model plays for.
func (m *Model) Objective() *reward.Objective { return m.contents.Objective }

// LargestTile returns the tile up to which the model tells all tiles apart.
func (m *Model) LargestTile() int { return m.contents.Network.LargestTile() }

// NTuple returns the model's own network, not a copy, or nil if it is of another kind.
// A quantised model is played as it is stored until this call widens it to float32 for the
// policies that follow. If the memory for that is lacking, the result is nil too.
func (m *Model) NTuple() *ntuple.Network {
	if tables, ok := m.contents.Network.(model.NTupleNetwork); ok && !m.closed && tables.Floats() != nil {
		tables.Floats().SetObjective(m.Objective())
		return tables.Floats()
	}
	return nil
}

// DType is a way to store weights in a file.
type DType = model.DType

// The ways to store weights. The integers are rounded, and take a half and a quarter of the space.
const (
	F32 = model.F32
	I16 = model.I16
	I8  = model.I8
)

// Save writes a model file. A file that was at the path is replaced only once the new one is whole.
// An empty dtype is the one that the model was read in, and then the file has the very same weights.
func (m *Model) Save(path string, dtype DType) error {
	return m.SaveWithin(context.Background(), path, dtype, math.MaxInt64)
}

// SaveWithin is [Model.Save] in at most size bytes. If the weights of an n-tuple network do not all fit as [I8]
// or [I16], it plays games to find those that matter and prunes the rest, which can take a few minutes.
func (m *Model) SaveWithin(ctx context.Context, path string, dtype DType, size int64) error {
	if m.closed {
		return m.errClosed()
	}
	dtype, err := model.ParseDType(string(cmp.Or(dtype, m.contents.DType)))
	if err != nil {
		return fault.As(ErrUnsupported, err)
	}
	err = m.contents.SaveWithin(path, dtype, size,
		func() (model.NTuple, error) { return weigh(ctx, m, size) },
		func() (model.Games, error) { return playForRounding(ctx, m) })
	if errors.Is(err, model.ErrSize) {
		return fault.As(ErrUnsupported, err)
	}
	return err
}

// Fingerprint hashes the weights and all else that decides how the model plays.
func (m *Model) Fingerprint() (string, error) {
	if m.closed {
		return "", m.errClosed()
	}
	network, err := m.contents.Network.Describe()
	if err != nil {
		return "", err
	}
	facts, err := json.Marshal(struct {
		Weights, Network string
		Objective        reward.Spec
	}{m.contents.WeightsSHA256(), string(network), m.Objective().Spec()})
	sum := sha256.Sum256(facts)
	return hex.EncodeToString(sum[:]), err
}

// Close frees the weights, which the garbage collector does not. No policy of the model may be used afterwards.
func (m *Model) Close() {
	m.closed = true
	m.contents.Close()
}

func (m *Model) errClosed() error { return fault.Asf(fs.ErrClosed, "%s is closed", m.name) }
