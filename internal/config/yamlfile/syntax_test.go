package yamlfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestASyntaxErrorNamesTheLineAtFault(t *testing.T) {
	const good = `# a recipe
name: good
network:
  tuples: [[0, 1],
    [2, 3],
    [4, 5]]
train:
  alpha: 0.1

  lambda: 0.5
  schedule:
    kind: linear
steps:
  - share: 1
  - share: 2
seed: 1
`
	for _, c := range []struct {
		old, slip string
		line      int
	}{
		{"  schedule:", " schedule:", 11}, {"  lambda", "   lambda", 10}, {"  lambda", "\tlambda", 10},
		{"lambda: 0.5", "lambda 0.5", 10}, {"0.5", "[0.5", 10}, {"0.5", "{a: 1", 10}, {"0.5", `"0.5`, 10},
		{"0.5", "*nothing", 10}, {"0.5", "a: b", 10}, {"0.5", "@a", 10}, {"0.5", "\x07", 10}, {"0.5", `"C:\my"`, 10},
		{"[2, 3],", "[2, 3]", 5}, {"[4, 5]]", "[4, 5]", 6}, {"  - share: 2", " - share: 2", 15},
		{"seed: 1\n", "- seed", 16}, {"# a recipe", "```yaml", 1}, {"# a recipe", "a: [1", 1},
	} {
		_, err := Parse("a.yaml", strings.NewReader(strings.Replace(good, c.old, c.slip, 1)))
		if want := fmt.Sprintf("a.yaml, line %d: ", c.line); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want line %d", c.slip, err, c.line)
		}
	}
}

func TestStrayBytesHarmOnlyValues(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		node, err := Parse("a.yaml", strings.NewReader(mark+"# caf\xe9\nname: café # \x93\n"))
		if err != nil || node.Content[1].Value != "café" {
			t.Errorf("got %+v, %v", node, err)
		}
		_, err = Parse("a.yaml", strings.NewReader(mark+"seed: 1\nname: caf\xe9\n"))
		if err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(err.Error(), "save the file as UTF-8") {
			t.Errorf("got %v", err)
		}
	}
}
