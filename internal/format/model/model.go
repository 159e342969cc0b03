// Package model reads and writes model files, whose [Contents] are plain data.
// Package models plays them, and docs/model-files.md describes the format.
package model

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// FormatVersion is the latest version of the files that this program reads and writes.
const FormatVersion = 3

// Contents are a network and the description of how it is to be played.
type Contents struct {
	Rules     board.Rules
	Objective *reward.Objective
	Network   Network
	Training  Training
	// Config is the resolved config that trained it, as YAML. An import has none.
	Config string
	// DType is how the weights were stored.
	DType DType
}

// Network is any kind of value function that a model file can hold.
type Network interface {
	// Kind names the network's entry in the table of kinds.
	Kind() string
	// Describe returns the JSON from which that entry builds the network again.
	Describe() ([]byte, error)
	// LargestTile returns the tile up to which it tells all tiles apart.
	LargestTile() int
	// Summary describes the network in a line, for people.
	Summary() string
	// ValueFunction returns a reader of the network for one goroutine.
	ValueFunction() agent.ValueFunction
	// Tensors returns the weights themselves, not copies.
	Tensors() []Tensor
	// Close frees the weights.
	Close()
}

// Training tells how far a model was trained.
type Training struct {
	Episodes int64   `json:"episodes"`
	Moves    int64   `json:"moves"`
	Seconds  float64 `json:"train_seconds"`
	// Validation is absent if these very weights were not validated.
	Validation *Validation `json:"validation,omitempty"`
}

// Validation is the result of the validation games.
type Validation struct {
	Games     int64   `json:"games"`
	WinRate   float64 `json:"win_rate"`
	MeanScore float64 `json:"mean_score"`
}

// Close frees the weights.
func (m *Contents) Close() { m.Network.Close() }

// Weights returns the number of weights.
func (m *Contents) Weights() int {
	count := 0
	for _, t := range m.Network.Tensors() {
		count += t.Len()
	}
	return count
}

// WeightsSHA256 hashes the weights alone, as little-endian float32 in the order of their tensors.
func (m *Contents) WeightsSHA256() string {
	hash := sha256.New()
	for _, t := range m.Network.Tensors() {
		_ = t.Store(hash) // a hash never fails
	}
	return hex.EncodeToString(hash.Sum(nil))
}
