package config

import (
	"errors"
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Spawns is a table of new tiles and their chances. It is zero if it is not set.
type Spawns board.Spawns

// FromNode reads a mapping such as {2: 0.9, 4: 0.1}, or the text 2=0.9,4=0.1. An empty mapping unsets the table.
func (s *Spawns) FromNode(node *yaml.Node) error {
	text := node.Value
	switch {
	case node.Kind == yaml.SequenceNode:
		return errors.New("expected tiles with their chances, such as {2: 0.9, 4: 0.1}")
	case node.Kind == yaml.MappingNode && len(node.Content) == 0:
		*s = Spawns{}
		return nil
	case node.Kind == yaml.MappingNode:
		for tile, chance := range yamlfile.Pairs(node) {
			text += fmt.Sprintf("%s=%s,", tile.Value, chance.Value)
		}
	}
	table, err := board.ParseSpawns(text)
	*s = Spawns(table)
	return err
}

// MarshalYAML writes what FromNode reads.
func (s Spawns) MarshalYAML() (any, error) {
	var node yaml.Node
	err := node.Encode(board.Spawns(s).Chances())
	node.Style = yaml.FlowStyle
	return &node, err
}

// IsZero tells YAML to leave the table out.
func (s Spawns) IsZero() bool { return s == Spawns{} }

// over returns the rules with this table, if it is set.
func (s Spawns) over(rules board.Rules) board.Rules {
	if s.IsZero() {
		return rules
	}
	return rules.WithSpawns(board.Spawns(s))
}

// settleSpawns makes four_chance say what the table does. None of the layers may say otherwise.
func (r *Rules) settleSpawns(d *yamlfile.Decoder, layers []Overlay) error {
	if r.Spawns.IsZero() {
		return nil
	}
	chance := r.Board().FourChance
	if chance != r.FourChance && mentions("rules.four_chance", layers...) {
		return d.Errorf("rules.four_chance", "it is %v, but rules.spawns gives a 4 the chance %v: leave it out, or set rules.spawns to {}", r.FourChance, chance)
	}
	r.FourChance = chance
	return nil
}
