package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/fault"
)

// variant is a named set of changes to a base config.
type variant struct {
	name, base string
	set        *yaml.Node
}

// assignment gives one key of a config a value.
type assignment struct{ key, value *yaml.Node }

// axis is one dimension of a sweep: each of its choices assigns one key, or several if drawn at random.
type axis [][]assignment

// errorAt returns an error about a node of the sweep file.
func (s *source) errorAt(node *yaml.Node, key, format string, args ...any) error {
	place := "--set"
	if node.Line > 0 {
		place = fmt.Sprintf("%s, line %d", s.path, node.Line)
	}
	return fault.Inputf("%s: %.80s: %w", place, key, fmt.Errorf(format, args...))
}

func (s *source) variants() ([]variant, error) {
	var variants []variant
	for name, changes := range yamlfile.Pairs(&s.Variants) {
		v := variant{name: name.Value, base: s.Base, set: &yaml.Node{Kind: yaml.MappingNode}}
		if strings.TrimSpace(v.name) == "" {
			return nil, s.errorAt(name, "variants", "a variant needs a name")
		}
		if changes.Kind != yaml.MappingNode && changes.Tag != "!!null" {
			return nil, s.errorAt(name, "variants."+v.name, "expected keys with values, such as train.alpha: 0.1")
		}
		for key, value := range yamlfile.Pairs(changes) {
			if key.Value == "base" {
				v.base = value.Value
			} else {
				v.set.Content = append(v.set.Content, key, value)
			}
		}
		variants = append(variants, v)
	}
	if variants == nil {
		variants = []variant{{base: s.Base, set: &yaml.Node{Kind: yaml.MappingNode}}}
	}
	if slices.ContainsFunc(variants, func(v variant) bool { return v.base == "" }) {
		return nil, s.decoder.Errorf("base", "name the config to start from: a file or a built-in recipe, such as base: quick")
	}
	return variants, nil
}

func (s *source) axes() ([]axis, error) {
	grid, drawn := leaves(&s.Grid, ""), leaves(&s.Random.Keys, "")
	seen := map[string]bool{}
	for _, leaf := range slices.Concat(grid, drawn) {
		switch key := leaf.key.Value; {
		case key == "seed":
			return nil, s.errorAt(leaf.key, key, "list seeds at the top level, as in seeds: [1, 2, 3]")
		case seen[key]:
			return nil, s.errorAt(leaf.key, key, "this key is swept twice")
		}
		seen[leaf.key.Value] = true
	}
	var axes []axis
	for _, leaf := range grid {
		if err := s.checkList(leaf); err != nil {
			return nil, err
		}
		var choices axis
		for _, value := range leaf.value.Content {
			choices = append(choices, []assignment{{leaf.key, value}})
		}
		axes = append(axes, choices)
	}
	if drawn == nil {
		return axes, nil
	}
	trials, err := s.drawTrials(drawn)
	return append(axes, trials), err
}

// leaves lists the keys of a mapping in dotted form, so that sections may be nested as they are in a config.
func leaves(mapping *yaml.Node, prefix string) []assignment {
	var all []assignment
	for key, value := range yamlfile.Pairs(mapping) {
		if value.Kind == yaml.MappingNode && len(value.Content) > 0 && !isRange(value) {
			all = append(all, leaves(value, prefix+key.Value+".")...)
		} else {
			all = append(all, assignment{&yaml.Node{Kind: yaml.ScalarNode, Value: prefix + key.Value, Line: key.Line}, value})
		}
	}
	return all
}

// YAML reads [10,000, 0,05] as 10, 000, 0 and 05.
var afterStrayComma = regexp.MustCompile(`^0\d{1,2}$`)

func (s *source) checkList(leaf assignment) error {
	if leaf.value.Kind != yaml.SequenceNode || len(leaf.value.Content) == 0 {
		return s.errorAt(leaf.key, leaf.key.Value, "expected a list of the values to try, such as [0.1, 0.2]")
	}
	seen := map[string]bool{}
	for _, item := range leaf.value.Content {
		const hint = "a comma parts the items of a list, so write numbers as 0.5 and 10_000"
		switch text := flow(item); {
		case item.Tag == "!!null":
			return s.errorAt(item, leaf.key.Value, "an item of the list is empty")
		case afterStrayComma.MatchString(text):
			return s.errorAt(item, leaf.key.Value, "%s looks like the end of a number: %s", text, hint)
		case seen[text]:
			return s.errorAt(item, leaf.key.Value, "%.40s is listed twice (%s)", text, hint)
		}
		seen[flow(item)] = true
	}
	return nil
}

// flow writes a value on one line.
func flow(node *yaml.Node) string {
	var parts []string
	switch node.Kind {
	case yaml.MappingNode:
		for key, value := range yamlfile.Pairs(node) {
			parts = append(parts, key.Value+": "+flow(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return node.Value
}

// product lists every way to take one choice from each axis. The last axis changes fastest.
func product(axes []axis) [][]assignment {
	all := [][]assignment{nil}
	for _, choices := range axes {
		var longer [][]assignment
		for _, start := range all {
			for _, choice := range choices {
				longer = append(longer, slices.Concat(start, choice))
			}
		}
		all = longer
	}
	return all
}
