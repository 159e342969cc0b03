package config

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Overlay is YAML that changes a config.
type Overlay struct {
	// Source is what errors call it.
	Source string
	Node   *yaml.Node
}

// Assignments turns the values of --set into overlays.
func Assignments(sets []string) ([]Overlay, error) {
	var overlays []Overlay
	for _, set := range sets {
		node, err := yamlfile.Assignment(set)
		if err != nil {
			return nil, err
		}
		overlays = append(overlays, Overlay{"--set", node})
	}
	return overlays, nil
}

// Keys lists the dotted keys to which the overlays give a value. A list is one value.
func Keys(overlays []Overlay) (keys []string) {
	var add func(section string, mapping *yaml.Node)
	add = func(section string, mapping *yaml.Node) {
		for key, value := range yamlfile.Pairs(mapping) {
			if value.Kind == yaml.MappingNode {
				add(section+key.Value+".", value)
			} else if value.Tag != "!!null" {
				keys = append(keys, section+key.Value)
			}
		}
	}
	for _, overlay := range overlays {
		add("", overlay.Node)
	}
	return keys
}

// mentions reports whether any of the layers sets a key, or one within it.
func mentions(key string, layers ...Overlay) bool { return lastToMention(layers, key) >= 0 }

// lastToMention returns the last layer that sets any of the keys or one within them, or -1.
func lastToMention(layers []Overlay, keys ...string) int {
	for i := range slices.Backward(layers) {
		if slices.ContainsFunc(Keys(layers[i:i+1]), func(key string) bool { return Change{Key: key}.Under(keys...) }) {
			return i
		}
	}
	return -1
}

var (
	inStep     = regexp.MustCompile(`^steps\.\d+\.set\.`)
	listNumber = regexp.MustCompile(`\.\d+\b`)
)

// without returns the overlay less some keys, which its steps lose too. N stands for any item of a list.
func (o Overlay) without(keys ...string) Overlay {
	return Overlay{o.Source, filtered(o.Node, "", func(key string) bool {
		return !Change{Key: listNumber.ReplaceAllString(inStep.ReplaceAllString(key, ""), ".N")}.Under(keys...)
	})}
}

// filtered copies a tree with those entries of its mappings whose dotted keys pass a test.
func filtered(node *yaml.Node, section string, keep func(key string) bool) *yaml.Node {
	copied := *node
	copied.Content = nil
	if node.Kind != yaml.MappingNode {
		for i, item := range node.Content {
			copied.Content = append(copied.Content, filtered(item, section+"."+strconv.Itoa(i), keep))
		}
		return &copied
	}
	for name, value := range yamlfile.Pairs(node) {
		if key := strings.TrimPrefix(section+"."+name.Value, "."); keep(key) {
			copied.Content = append(copied.Content, name, filtered(value, key, keep))
		}
	}
	return &copied
}
