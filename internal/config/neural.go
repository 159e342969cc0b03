package config

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/neural"
)

const (
	kindNTuple = "ntuple"
	kindNeural = "neural"

	// Each worker's step misses those that the others take meanwhile, so many do harm.
	mostNeuralWorkers = 4
)

// Neural says how a neural net learns. docs/config.md explains it.
type Neural struct {
	Rate         float64 `yaml:"rate" min:"0" max:"1"`
	Batch        int     `yaml:"batch" min:"16" max:"16384"`
	Replay       int     `yaml:"replay" min:"1" max:"10000000"`
	Reuse        float64 `yaml:"reuse" min:"0.01" max:"1000"`
	TargetEvery  int     `yaml:"target_every" min:"1"`
	Teacher      string  `yaml:"teacher"`
	TeacherShare float64 `yaml:"teacher_share" min:"0" max:"1"`
	WonOnly      bool    `yaml:"won_only"`
	Ranking      float64 `yaml:"ranking" min:"0" max:"1000"`
	Temperature  float64 `yaml:"temperature" min:"0.0001" max:"1000"`
}

func defaultNeural() Neural {
	return Neural{Rate: 0.003, Batch: 512, Replay: 100_000, Reuse: 1, TargetEvery: 16, TeacherShare: 0.25, Ranking: 16, Temperature: 0.5}
}

var inputPresets = map[string]func(board.Rules) [][]int{"cells": neural.Cells, "pairs": neural.Pairs}

// Inputs is the name of a preset that fits any board, or else lists of cells.
type Inputs Tuples

// FromNode reads a preset's name, or a list as [Tuples] does.
func (i *Inputs) FromNode(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return (*Tuples)(i).FromNode(node)
	}
	if inputPresets[node.Value] == nil {
		return fmt.Errorf("%.40q is neither a list of tuples nor a preset (cells, pairs)", node.Value)
	}
	*i = Inputs{Preset: node.Value}
	return nil
}

// MarshalYAML writes what FromNode reads.
func (i Inputs) MarshalYAML() (any, error) { return Tuples(i).MarshalYAML() }

// IsZero tells YAML to leave the inputs out.
func (i Inputs) IsZero() bool { return i.Preset == "" && i.Lists == nil }

// IsNeural reports whether the network is a neural net, and not n-tuple tables.
func (c *Config) IsNeural() bool { return c.Network.Kind == kindNeural }

// NeuralShape returns the neural net that the config describes.
func (c *Config) NeuralShape() neural.Shape {
	rules, inputs := c.Rules.Board(), c.Network.Inputs.Lists
	if preset := inputPresets[c.Network.Inputs.Preset]; preset != nil {
		inputs = preset(rules)
	}
	return neural.Shape{
		Inputs: inputs, Symmetric: c.Network.Symmetric, Radix: c.Network.Radix, Hidden: c.Network.Hidden,
		Scale: neural.ScaleFor(c.Objective.Spec(rules), rules),
	}
}

// Rate returns the learning rate that the kind of network uses, and its key.
func (c *Config) Rate() (rate float64, key string) {
	if c.IsNeural() {
		return c.Train.Neural.Rate, "train.neural.rate"
	}
	return c.Train.Alpha, "train.alpha"
}

// Learners returns the number of workers that train on a machine with the given cores.
func (c *Config) Learners(cores int) int {
	switch {
	case c.Workers != 0:
		return c.Workers
	case c.IsNeural():
		return min(cores, mostNeuralWorkers)
	}
	return cores
}

func (c *Config) validateNeural(d *yamlfile.Decoder) error {
	shape, rules, learning := c.NeuralShape(), c.Rules.Board(), &c.Train.Neural
	if rules.Wide() || c.Objective.Goal > board.LargestTile {
		return d.Errorf("network.kind", "a neural net plays boards up to 4x4 and goals up to %d: use ntuple", board.LargestTile)
	}
	if err := shape.ValidateInputs(rules); err != nil {
		return d.Errorf("network.inputs", "%w", err)
	}
	if err := shape.Validate(rules); err != nil {
		return d.Errorf("network.hidden", "%w", err)
	}
	switch {
	case learning.Rate == 0:
		return d.Errorf("train.neural.rate", "0 is out of range: it must be above 0")
	case learning.Batch%16 != 0:
		return d.Errorf("train.neural.batch", "%d is not a multiple of 16", learning.Batch)
	}
	return c.refuseExcluded(d)
}

// withoutUnusedNeuralKeys returns the config as it is written out.
func (c Config) withoutUnusedNeuralKeys() *Config {
	if !c.IsNeural() {
		c.Network.Inputs, c.Network.Hidden, c.Train.Neural = Inputs{}, nil, Neural{}
	}
	return &c
}
