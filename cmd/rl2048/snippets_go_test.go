//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// snippetsMain runs the page that its argument names, with the variables that the manual takes for granted.
const snippetsMain = `package main

var (
	ctx   = context.Background()
	rules = board.Standard()
	pages = map[string]func(){}
)

func main() { pages[os.Args[1]]() }
`

// buildSnippets compiles the Go of all pages into one program, which can import only the public packages.
func buildSnippets(t *testing.T, pages [][]snippet) (program string) {
	goTool, folder := testenv.Program(t, "go"), t.TempDir()
	packages := strings.Fields("bytes context errors fmt io log math math/rand/v2 os slices strings time")
	for name := range strings.FieldsSeq(runIn(t, testenv.Root(), goTool, "list", "-find", "./...")) {
		if !strings.Contains(name, "/internal/") && !strings.Contains(name, "/examples") && !strings.Contains(name, "/scripts/") {
			packages = append(packages, name)
		}
	}
	sources := []string{snippetsMain}
	for _, snippets := range pages {
		sources = append(sources, goPage(t, snippets))
	}

	overlay := map[string]string{}
	for i, source := range sources {
		name := fmt.Sprint(i, ".go")
		overlay[filepath.Join(testenv.Root(), "snippets", name)] = filepath.Join(folder, name)
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(withImports(t, source, packages)), 0o666))
	}
	replaced, err := json.Marshal(map[string]map[string]string{"Replace": overlay})
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, "overlay.json"), replaced, 0o666))
	program = filepath.Join(folder, "snippets")
	runIn(t, testenv.Root(), goTool, "build", "-overlay", filepath.Join(folder, "overlay.json"), "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./snippets")
	return program
}

// goPage makes a file of a page. A snippet holds either declarations or statements,
// which run in order and see the variables of those before.
func goPage(t *testing.T, snippets []snippet) string {
	var declarations, body, closing string
	for _, s := range snippets {
		place := fmt.Sprintf("\n//line %s:%d\n", s.page, s.line)
		if _, err := parser.ParseFile(token.NewFileSet(), "", "package main\n"+s.code, 0); err == nil {
			declarations += place + s.code
		} else {
			body, closing = body+"{"+withChecks(t, place+s.code), closing+"}"
		}
	}
	return fmt.Sprintf("package main\n%s\nfunc init() { pages[%q] = func() {%s%s} }\n", declarations, snippets[0].page, body, closing)
}

// withChecks adds what the manual leaves out: a use of each variable, and a panic at each error.
func withChecks(t *testing.T, code string) string {
	const before = "package main; func _() {"
	file, err := parser.ParseFile(token.NewFileSet(), "", before+code+"}", 0)
	check(t, err)
	for _, statement := range slices.Backward(file.Decls[0].(*ast.FuncDecl).Body.List) {
		assignment, ok := statement.(*ast.AssignStmt)
		if !ok {
			continue
		}
		end := int(assignment.End()-file.FileStart) - len(before)
		for _, target := range assignment.Lhs {
			if name, ok := target.(*ast.Ident); ok && name.Name == "err" {
				code = code[:end] + "; if err != nil { panic(err) }" + code[end:]
			} else if ok && name.Name != "_" {
				code = code[:end] + "; _ = " + name.Name + code[end:]
			}
		}
	}
	return code
}

// withImports imports those of the packages that a file names.
func withImports(t *testing.T, source string, packages []string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	check(t, err)
	named := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			// A name that the file does not declare has no object.
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil { //nolint:staticcheck // this needs no types
				named[name.Name] = true
			}
		}
	}
	header := "package main\n"
	for _, name := range packages {
		if named[path.Base(strings.TrimSuffix(name, "/v2"))] {
			header += fmt.Sprintf("import %q\n", name)
		}
	}
	return header + strings.TrimPrefix(source, "package main\n")
}
