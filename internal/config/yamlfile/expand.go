package yamlfile

import (
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/fault"
)

// expander copies a tree without its aliases, within the limits. yaml.v3 expands
// them only when it decodes into Go values, which lose the keys' order and lines.
type expander struct {
	name          string
	values, bytes int
	// strayBytes tells that U+FFFD may stand for a byte that was not text.
	strayBytes bool
}

func (e *expander) expand(node *yaml.Node, depth int) (*yaml.Node, error) {
	if e.values++; e.values > maxValues {
		return nil, fault.Inputf("%s: with its aliases expanded, the file has more than the limit of %d values", place(e.name, node.Line), maxValues)
	}
	if e.bytes += len(node.Value); e.bytes > maxBytes {
		return nil, fault.Inputf("%s: with its aliases expanded, the file is larger than the limit of 1 MiB", place(e.name, node.Line))
	}
	if depth > maxDepth {
		return nil, fault.Inputf("%s: nesting and aliases go deeper than the limit of %d levels", place(e.name, node.Line), maxDepth)
	}
	if e.strayBytes && strings.ContainsRune(node.Value, utf8.RuneError) {
		return nil, fault.Inputf("%s: %.40q has a byte that is not UTF-8: save the file as UTF-8", place(e.name, node.Line), node.Value)
	}
	if node.Kind == yaml.AliasNode {
		return e.expand(node.Alias, depth+1)
	}
	plain := &yaml.Node{Kind: node.Kind, Style: node.Style, Tag: node.ShortTag(), Value: node.Value, Line: node.Line}
	for _, child := range node.Content {
		expanded, err := e.expand(child, depth+1)
		if err != nil {
			return nil, err
		}
		plain.Content = append(plain.Content, expanded)
	}
	if plain.Kind == yaml.MappingNode {
		return plain, e.merge(plain)
	}
	return plain, nil
}

// merge refuses duplicate keys, and replaces each << key by the pairs that it
// brings and the mapping lacks.
func (e *expander) merge(mapping *yaml.Node) error {
	lines := map[string]int{}
	var pairs, sources []*yaml.Node
	for key, value := range Pairs(mapping) {
		switch first, seen := lines[key.Value]; {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		case key.Tag == "!!merge":
			sources = append(sources, value)
		case key.Kind != yaml.ScalarNode:
			return fault.Inputf("%s: a key must be a word, not a list or a mapping", place(e.name, key.Line))
		case seen:
			return duplicate(place(e.name, key.Line), key.Value, first)
		default:
			lines[key.Value] = key.Line
			pairs = append(pairs, key, value)
		}
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return fault.Inputf("%s: << can merge only mappings", place(e.name, source.Line))
		}
		for key, value := range Pairs(source) {
			if _, seen := lines[key.Value]; !seen {
				lines[key.Value] = key.Line
				pairs = append(pairs, key, value)
			}
		}
	}
	mapping.Content = pairs
	return nil
}

func duplicate(place, key string, firstLine int) error {
	if firstLine == 0 {
		return fault.Inputf("%s: duplicate key %.60q", place, key)
	}
	return fault.Inputf("%s: duplicate key %.60q, first given on line %d", place, key, firstLine)
}

// Pairs ranges over the keys and values of a mapping.
func Pairs(mapping *yaml.Node) func(yield func(key, value *yaml.Node) bool) {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}
