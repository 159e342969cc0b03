package model

import (
	"encoding/json"
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/neural"
)

// KindNeural is the kind of a neural net.
const KindNeural = "neural"

// Neural is a neural net as a model's [Network].
type Neural struct{ *neural.Network }

func planNeural(description []byte, rules board.Rules) (blueprint, error) {
	var shape neural.Shape
	if err := json.Unmarshal(description, &shape); err != nil {
		return blueprint{}, err
	}
	if err := shape.Validate(rules); err != nil {
		return blueprint{}, err
	}
	return blueprint{weights: shape.Weights(), build: func() (Network, error) {
		network, err := neural.New(shape, rules)
		return Neural{network}, err
	}}, nil
}

// Kind implements [Network].
func (Neural) Kind() string { return KindNeural }

// Describe implements [Network].
func (n Neural) Describe() ([]byte, error) { return json.Marshal(n.Shape()) }

// ValueFunction implements [Network].
func (n Neural) ValueFunction() agent.ValueFunction { return n.Evaluator() }

// Tensors implements [Network].
func (n Neural) Tensors() []Tensor {
	var tensors []Tensor
	for i, layer := range n.Layers {
		tensors = append(tensors,
			Tensor{Name: fmt.Sprintf("layer%d.weights", i), Values: layer.Weights},
			Tensor{Name: fmt.Sprintf("layer%d.bias", i), Values: layer.Bias})
	}
	return tensors
}

// LargestTile implements [Network].
func (n Neural) LargestTile() int { return 1 << (n.Shape().Radix - 1) }

// Summary implements [Network].
func (n Neural) Summary() string {
	shape := n.Shape()
	text := fmt.Sprintf("%d inputs, radix %d, hidden layers %v", len(shape.Inputs), shape.Radix, shape.Hidden)
	if shape.Symmetric {
		text += ", symmetric"
	}
	return text
}
