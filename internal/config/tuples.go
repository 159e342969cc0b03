package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/ntuple"
)

// presets gives each tuple as hexadecimal cells. 17x4 is from Szubert and
// Jaśkowski (2014); the others are TDL2048+'s networks of the same names.
var presets = map[string]string{
	"17x4": "0123 4567 89ab cdef 048c 159d 26ae 37bf 0145 1256 2367 4589 569a 67ab 89cd 9ade abef",
	"5x4":  "0123 4567 0145 1256 569a",
	"4x5":  "01234 45678 01245 45689",
	"4x6":  "012345 456789 012456 45689a",
	"8x6":  "012456 456789 012345 234569 01259a 345678 134567 01489a",
}

// Tuples is the name of a preset, lists of cells, or groups of those under the names of views.
type Tuples struct {
	Preset string
	Lists  [][]int
	Groups []Group
}

// Group is the tuples that read tiles through one view.
type Group struct {
	View   string
	Tuples Tuples
}

// Cells returns the cells of each tuple. Those of a preset are for a 4x4 board.
func (t Tuples) Cells() [][]int {
	if t.Preset == "" {
		return t.Lists
	}
	var lists [][]int
	for word := range strings.FieldsSeq(presets[t.Preset]) {
		cells, _ := hexCells(word) // the presets are tested
		lists = append(lists, cells)
	}
	return lists
}

// groups puts tuples that name no view under that of the radix.
func (t Tuples) groups() []Group {
	if t.Groups == nil && (t.Preset != "" || t.Lists != nil) {
		return []Group{{radixView, t}}
	}
	return t.Groups
}

// FromNode reads tuples, or the names of views with the tuples of each.
func (t *Tuples) FromNode(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return t.readUngrouped(node)
	}
	*t = Tuples{}
	for name, tuples := range yamlfile.Pairs(node) {
		group := Group{View: name.Value}
		if err := group.Tuples.readUngrouped(tuples); err != nil {
			return fmt.Errorf("%.40s: %w", name.Value, err)
		}
		t.Groups = append(t.Groups, group)
	}
	return nil
}

// readUngrouped reads a preset's name, or a list whose items are lists of cells or words such as 01245.
func (t *Tuples) readUngrouped(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode && presets[node.Value] != "" {
		*t = Tuples{Preset: node.Value}
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return fmt.Errorf("%.40q is neither a list of tuples nor a preset (%s)", node.Value, strings.Join(slices.Sorted(maps.Keys(presets)), ", "))
	}
	*t = Tuples{}
	for i, item := range node.Content {
		cells, err := tupleCells(item)
		if err != nil {
			return fmt.Errorf("tuple %d: %w", i+1, err)
		}
		t.Lists = append(t.Lists, cells)
	}
	return nil
}

func tupleCells(item *yaml.Node) ([]int, error) {
	if item.Kind == yaml.ScalarNode {
		if quoted := item.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0; len(item.Value) <= 2 && !quoted { // [0, 1, 2, 3] is one tuple without its outer list
			return nil, errors.New("expected a list of cells, as in [[0, 1, 2, 3], [4, 5, 6, 7]]")
		}
		return hexCells(item.Value)
	}
	var cells []int
	for _, node := range item.Content {
		cell, err := strconv.Atoi(node.Value)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not the number of a cell", node.Value)
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

func hexCells(word string) ([]int, error) {
	var cells []int
	for _, digit := range word {
		cell, err := strconv.ParseUint(string(digit), 16, 4)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a word of hexadecimal cells, such as 45689a", word)
		}
		cells = append(cells, int(cell))
	}
	return cells, nil
}

// MarshalYAML writes the preset's name, or each tuple on a line.
func (t Tuples) MarshalYAML() (any, error) {
	if t.Preset != "" {
		return t.Preset, nil
	}
	if t.Groups == nil {
		return onLines(t.Lists)
	}
	groups := &yaml.Node{Kind: yaml.MappingNode}
	for _, group := range t.Groups {
		var name, tuples yaml.Node
		if err := errors.Join(name.Encode(group.View), tuples.Encode(group.Tuples)); err != nil {
			return nil, err
		}
		groups.Content = append(groups.Content, &name, &tuples)
	}
	return groups, nil
}

// onLines writes each list within a list or a mapping on one line.
func onLines[T [][]int | map[string]ntuple.View](lists T) (*yaml.Node, error) {
	var node yaml.Node
	err := node.Encode(lists)
	for _, item := range node.Content {
		item.Style = yaml.FlowStyle
	}
	return &node, err
}

// Shape returns the n-tuple network that the config describes.
func (c *Config) Shape() ntuple.Shape {
	n := &c.Network
	shape := ntuple.Shape{Symmetric: n.Symmetric}
	add := func(tuples Tuples) {
		for _, group := range tuples.groups() {
			for _, cells := range group.Tuples.on(c.Rules.Board(), n.Symmetric) {
				shape.Tuples, shape.Views = append(shape.Tuples, cells), append(shape.Views, n.view(group.View))
			}
		}
	}
	if add(n.Tuples); c.hasTuplesAfterGoal() {
		shape.AfterGoal = ntuple.AfterGoal{Goal: c.Objective.Goal, First: len(shape.Tuples)}
		add(n.AfterGoal)
	}
	if !n.namesViews() {
		shape.Views, shape.Radix = nil, n.Radix
	}
	if c.Network.ByPhase {
		shape.Stages = c.Objective.Spec(c.Rules.Board()).Phases
	} else if len(c.Network.Stages) > 0 {
		shape.Stages = board.PhasesByPresence(c.Network.Stages)
	}
	return shape
}

func (c *Config) hasTuplesAfterGoal() bool {
	return !c.IsNeural() && c.Objective.Goal != 0 && c.Network.AfterGoal.groups() != nil
}

// TrainsAfterGoal reports whether train.after_goal is set, and applies.
func (c *Config) TrainsAfterGoal() bool { return c.Train.AfterGoal && c.hasTuplesAfterGoal() }

// TableBytes returns the bytes of tables that the recipe's largest step needs.
func (r *Recipe) TableBytes() int64 {
	if r.IsNeural() { // a net is a few megabytes
		return 0
	}
	var largest int64
	for _, step := range r.Plan {
		shape := step.Shape()
		size := 4 * int64(shape.Weights())
		if step.Train.Coherence {
			size *= 3
		}
		largest = max(largest, size)
	}
	return largest
}

// LargestTile returns the tile up to which the network tells all tiles apart.
func (c *Config) LargestTile() int {
	shape := c.Shape()
	return shape.LargestTile()
}

// Wide reports whether training needs the wide board: for the game, or for the tiles that it aims at or tells apart.
func (c *Config) Wide() bool {
	return c.Rules.Board().Wide() || c.Objective.Goal > board.LargestTile || c.LargestTile() > board.LargestTile
}
