package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// layers lists the packages from the ground up. Each may import its own layer
// and those before it. A folder stands for those within it that are not listed.
var layers = []string{
	"env/board",
	"configs models clients internal/fault internal/rng internal/sys internal/format/textfile internal/config/yamlfile internal/format/safetensors internal/testkit",
	"env internal/feature",
	"agent internal/format/record",
	"ntuple internal/neural agent/heuristic agent/search agent/td internal/testkit/exact",
	"internal/config internal/format internal/neural/learn",
	"eval internal/roster internal/serve/advice internal/format/metrics",
	"train internal/experiment/bench internal/export internal/serve",
	"internal/experiment",
	"internal/cli",
	"cmd examples scripts",
}

// layerOf is -1 for a package that is in none.
func layerOf(folder string) int {
	for ; folder != "."; folder = path.Dir(folder) {
		if i := slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), folder) }); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS(testenv.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "node_modules", "testdata", "gen", "runs", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testenv.Root(), name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		if layerOf(path.Dir(name)) < 0 {
			t.Errorf("%s is in no layer: add its package to layers", name)
			return nil
		}
		for _, spec := range file.Imports {
			checked++
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/rl2048/rl2048/")
			if ours && layerOf(imported) > layerOf(path.Dir(name)) {
				t.Errorf("%s imports %s, which is in a later layer", name, imported)
			}
			if strings.HasPrefix(imported, "gorgonia.org/") && !strings.HasPrefix(name, "internal/neural/") {
				t.Errorf("%s imports %s, which only internal/neural may", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked < 100 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}
