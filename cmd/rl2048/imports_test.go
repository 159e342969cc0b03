package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// layers lists the packages from the ground up.
type layers [][]string

// readLayers takes them from the manual's table, so that it cannot differ from the code.
func readLayers(t *testing.T) (all layers) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range regexp.MustCompile(`(?m)^\| \d+\..*`).FindAllString(string(page), -1) {
		var folders []string
		for _, quoted := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(row, -1) {
			if _, err := os.Stat(filepath.Join(testenv.Root(), quoted[1])); err != nil {
				t.Errorf("docs/architecture.md lists a folder that does not exist: %v", err)
			}
			folders = append(folders, quoted[1])
		}
		all = append(all, folders)
	}
	return all
}

// of is -1 for a package that is in no layer. A folder stands for those within it that are not listed.
func (all layers) of(folder string) int {
	for ; folder != "."; folder = path.Dir(folder) {
		if i := slices.IndexFunc(all, func(layer []string) bool { return slices.Contains(layer, folder) }); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointOneWay(t *testing.T) {
	layers, checked := readLayers(t), 0
	err := fs.WalkDir(os.DirFS(testenv.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata", "gen", "runs", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testenv.Root(), name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		if layers.of(path.Dir(name)) < 0 {
			t.Errorf("%s is in no layer: add its package to the table in docs/architecture.md", name)
			return nil
		}
		for _, spec := range file.Imports {
			checked++
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/rl2048/rl2048/")
			if ours && layers.of(imported) > layers.of(path.Dir(name)) {
				t.Errorf("%s imports %s, which is in a later layer", name, imported)
			}
			if ours && strings.HasPrefix(name, "examples/") && strings.HasPrefix(imported, "internal/") {
				t.Errorf("%s imports %s, which users cannot", name, imported)
			}
			if strings.HasPrefix(imported, "gorgonia.org/") && !strings.HasPrefix(name, "internal/neural/learn/") {
				t.Errorf("%s imports %s, which only internal/neural/learn may", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked < 100 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}
