// Package yamlfile reads YAML strictly, as people save it, with errors that
// name the file, the line and the cause.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// The limits of a file, which also hold with its aliases expanded.
const (
	maxBytes  = 1 << 20
	maxDepth  = 32
	maxValues = 20_000
)

// Read parses the file at path. An empty one is refused, as it is most likely a mishap.
func Read(path string) (*yaml.Node, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer f.Close()
	node, err := Parse(path, f)
	if err == nil && (node.Line == 0 || isNull(node)) {
		return nil, fault.Inputf("%s: the file holds no settings; write {} if you mean none", path)
	}
	return node, err
}

// Parse returns the one document in r, with aliases and merge keys expanded
// and comments dropped. Errors call it by the given name.
func Parse(name string, r io.Reader) (*yaml.Node, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, fault.Inputf("%s: %w", name, err)
	}
	if len(data) > maxBytes {
		return nil, fault.Inputf("%s: it is larger than the limit of 1 MiB for a YAML file", name)
	}
	text := mendSpaces(strings.TrimSuffix(lineEnds.Replace(textfile.String(data)), "\x1a"))
	if strings.Contains(text, "\x00") {
		return nil, fault.Inputf("%s: this is not YAML, or any other text in UTF-8; if it is text, save the file as UTF-8", name)
	}
	documents, err := parseDocuments(text)
	if err != nil {
		return nil, syntaxError(name, text)
	}
	if len(documents) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	for _, next := range documents[1:] {
		if !isNull(next.Content[0]) {
			return nil, fault.Inputf("%s: a second YAML document begins here, but the file may hold only one", place(name, next.Line))
		}
	}
	return (&expander{name: name, strayBytes: !utf8.Valid(data)}).expand(documents[0].Content[0], 0)
}

func parseDocuments(text string) (documents []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// No-break spaces where YAML needs real ones: in an indent, after a colon or a comma, before a comment.
	pastedSpace = regexp.MustCompile(`(?m)(^[ \x{a0}-]+|[:,][ \x{a0}]+|[ \x{a0}]+#)`)
)

// mendSpaces undoes what web pages do to text that is copied from them.
func mendSpaces(text string) string {
	return pastedSpace.ReplaceAllStringFunc(text, func(run string) string { return strings.ReplaceAll(run, "\u00a0", " ") })
}

// Assignment turns KEY=VALUE, as --set takes it, into a mapping to decode.
func Assignment(text string) (*yaml.Node, error) {
	key, value, found := strings.Cut(text, "=")
	if key = strings.TrimSpace(key); !found || key == "" {
		return nil, fault.Inputf("--set %.60q: expected KEY=VALUE, such as train.alpha=0.1", text)
	}
	if !utf8.ValidString(text) {
		return nil, fault.Inputf("--set %.60q: this is not UTF-8, so a config cannot hold it", text)
	}
	// Anything but a list, a mapping or quoted text is taken as typed, so that paths need no quoting.
	value = strings.TrimSpace(mendSpaces(value))
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	if value != "" && strings.ContainsAny(value[:1], `[{"'`) {
		var err error
		if node, err = Parse("--set "+key, strings.NewReader(value)); err != nil {
			return nil, err
		}
		forgetLines(node)
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key}, node}}, nil
}

func forgetLines(node *yaml.Node) {
	node.Line = 0
	for _, child := range node.Content {
		forgetLines(child)
	}
}

func place(name string, line int) string {
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s, line %d", name, line)
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }
