package model

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple"
)

// KindNTuple is the kind of an n-tuple network.
const KindNTuple = "ntuple"

// NTuple is an n-tuple network as a model's [Network].
type NTuple struct{ *ntuple.Network }

func planNTuple(description []byte, rules board.Rules) (blueprint, error) {
	var shape ntuple.Shape
	if err := json.Unmarshal(description, &shape); err != nil {
		return blueprint{}, err
	}
	if err := shape.Validate(rules); err != nil {
		return blueprint{}, err
	}
	return blueprint{weights: shape.Weights(), build: func() (Network, error) {
		network, err := ntuple.New(shape, rules)
		return NTuple{network}, err
	}}, nil
}

// Kind implements [Network].
func (NTuple) Kind() string { return KindNTuple }

// Describe implements [Network].
func (n NTuple) Describe() ([]byte, error) { return json.Marshal(n.Shape()) }

// ValueFunction implements [Network].
func (n NTuple) ValueFunction() agent.ValueFunction { return n.Evaluator() }

// Tensors implements [Network].
func (n NTuple) Tensors() []Tensor { return n.tensors("", n.Table) }

// CoherenceTensors returns the temporal-coherence sums, if they are in use.
func (n NTuple) CoherenceTensors() []Tensor {
	if n.Coherence(0, 0) == nil {
		return nil
	}
	return n.tensors("coherence.", n.Coherence)
}

func (n NTuple) tensors(prefix string, table func(stage, tuple int) []float32) []Tensor {
	var tensors []Tensor
	shape := n.Shape()
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			tensors = append(tensors, Tensor{
				Name: fmt.Sprintf("%sstage%d.tuple%d", prefix, stage, tuple), Values: table(stage, tuple), order: n.Order(tuple),
			})
		}
	}
	return tensors
}

// Summary implements [Network].
func (n NTuple) Summary() string {
	shape := n.Shape()
	var text strings.Builder
	text.WriteString("tuples")
	for _, cells := range shape.Tuples {
		text.WriteByte(' ')
		for _, cell := range cells {
			fmt.Fprintf(&text, "%x", cell)
		}
	}
	fmt.Fprintf(&text, ", radix %d", shape.Radix)
	if shape.Symmetric {
		text.WriteString(", symmetric")
	}
	if stages := shape.Stages; stages.Len() > 1 {
		fmt.Fprintf(&text, ", new tables from %s %v", stages.By, stages.From)
	}
	return text.String()
}
