// Package yamlfile reads YAML strictly, as people save it, with errors that
// name the file, the line and the cause.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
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
		return nil, fault.Inputf("%s: the file holds no settings; write {} to mean the defaults", path)
	}
	return node, err
}

// Parse returns the one document in r, with aliases and merge keys expanded
// and comments dropped. Errors call it by the given name.
func Parse(name string, r io.Reader) (*yaml.Node, error) {
	data, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), maxBytes+1))
	if err != nil {
		return nil, fault.Inputf("%s: %w", name, err)
	}
	if len(data) > maxBytes {
		return nil, fault.Inputf("%s: it is larger than the limit of 1 MiB for a YAML file", name)
	}
	if data, err = clean(name, data); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	} else if err != nil {
		return nil, syntaxError(name, data, err)
	}
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntaxError(name, data, err)
		}
		if !isNull(next.Content[0]) {
			return nil, fault.Inputf("%s: a second YAML document begins here, but the file may hold only one", place(name, next.Line))
		}
	}
	return (&expander{name: name}).expand(document.Content[0], 0)
}

// clean undoes what editors and web pages do to text, and refuses what is not text.
func clean(name string, data []byte) ([]byte, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, fault.Inputf("%s: this is not YAML, or any other text", name)
	}
	if !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // every byte decodes
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	return bytes.TrimSuffix(mendSpaces(data), []byte("\x1a")), nil
}

func mendSpaces(data []byte) []byte {
	return pastedSpace.ReplaceAllFunc(data, func(run []byte) []byte { return bytes.ReplaceAll(run, []byte("\u00a0"), []byte(" ")) })
}

var (
	// No-break spaces where YAML needs real ones: in an indent, after a colon or a comma, before a comment.
	pastedSpace   = regexp.MustCompile(`(?m)(^[ \x{a0}-]+|[:,][ \x{a0}]+|[ \x{a0}]+#)`)
	lineInMessage = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	// slips are the usual causes of a syntax error, which the parser does not name.
	slips = []struct {
		pattern *regexp.Regexp
		cause   string
	}{
		{regexp.MustCompile(`(?m)^ *\t[ \t]*[^\s#]`), "this line is indented with a tab, and YAML allows only spaces"},
		{regexp.MustCompile("(?m)^```"), "this line is a Markdown fence, which is no part of the YAML"},
	}
)

func syntaxError(name string, data []byte, err error) error {
	for _, slip := range slips {
		if at := slip.pattern.FindIndex(data); at != nil {
			return fault.Inputf("%s: %s", place(name, 1+bytes.Count(data[:at[0]], []byte("\n"))), slip.cause)
		}
	}
	message := err.Error()
	if match := lineInMessage.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		if match[1] != "" {
			name += ", line " + match[1]
		}
	}
	return fault.Inputf("%s: this is not valid YAML: %s", name, message)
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
	value = strings.TrimSpace(string(mendSpaces([]byte(value))))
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
