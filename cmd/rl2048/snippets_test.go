//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// A snippet is a block of code in the manual.
type snippet struct {
	page string // from the top of the checkout
	line int
	code string
}

// snippetsByPage returns the blocks of one language, for each page that has any.
func snippetsByPage(t *testing.T, language string) (pages [][]snippet) {
	block := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```")
	for _, pattern := range []string{"README.md", "docs/*.md", "models/*.md", "clients/*/README.md"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(), pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			check(t, err)
			page, err := filepath.Rel(testenv.Root(), path)
			check(t, err)
			var snippets []snippet
			for _, at := range block.FindAllSubmatchIndex(text, -1) {
				snippets = append(snippets, snippet{page, 1 + bytes.Count(text[:at[2]], []byte("\n")), string(text[at[2]:at[3]])})
			}
			if snippets != nil {
				pages = append(pages, snippets)
			}
		}
	}
	if pages == nil {
		t.Fatalf("the manual has no %s", language)
	}
	return pages
}

// inPlace joins snippets and keeps each on its lines, so that an error names the line of the page.
func inPlace(snippets []snippet) (code string) {
	for _, s := range snippets {
		code += strings.Repeat("\n", s.line-1-strings.Count(code, "\n")) + s.code
	}
	return code
}

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// runIn runs a program that must succeed, and returns what it prints on standard output.
func runIn(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = folder, new(bytes.Buffer)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", filepath.Base(program), err, output, cmd.Stderr)
	}
	return string(output)
}

// readersFiles are the commands for the files that snippets take for granted.
var readersFiles = []string{
	"train quick --json --set train.moves=20k --set validation.games=5 --set workers=1",
	"export runs/quick --dtype f32 --out agent.safetensors",
	"export neural --out neural.onnx",
	"eval greedy --games 2 --record games.jsonl",
}

// TestTheManualsSnippetsRun holds the program to what the manual shows. Each page gets a copy of the reader's files.
func TestTheManualsSnippetsRun(t *testing.T) {
	files := t.TempDir()
	for _, line := range readersFiles {
		runIn(t, files, "rl2048", strings.Fields(line)...)
	}
	eachPage := func(t *testing.T, pages [][]snippet, run func(t *testing.T, folder string, snippets []snippet)) {
		for _, snippets := range pages {
			t.Run(snippets[0].page, func(t *testing.T) {
				folder := t.TempDir()
				check(t, os.CopyFS(folder, os.DirFS(files)))
				run(t, folder, snippets)
			})
		}
	}

	t.Run("go", func(t *testing.T) {
		pages := snippetsByPage(t, "go")
		program := buildSnippets(t, pages)
		eachPage(t, pages, func(t *testing.T, folder string, snippets []snippet) { runIn(t, folder, program, snippets[0].page) })
	})
	t.Run("js", func(t *testing.T) { eachPage(t, snippetsByPage(t, "js"), runJavaScript) })
	t.Run("python", func(t *testing.T) {
		testenv.Python(t, "gymnasium", "onnxruntime", "safetensors")
		eachPage(t, snippetsByPage(t, "python"), runPython)
	})
}

// runJavaScript runs a page's snippets as modules. One that begins without an import goes on from the one before.
func runJavaScript(t *testing.T, folder string, snippets []snippet) {
	node := testenv.Program(t, "node")
	check(t, os.Mkdir(filepath.Join(folder, "node_modules"), 0o777))
	check(t, os.Symlink(filepath.Join(testenv.Root(), "clients", "js"), filepath.Join(folder, "node_modules", "rl2048")))
	for len(snippets) > 0 {
		n := 1
		for n < len(snippets) && !strings.HasPrefix(snippets[n].code, "import ") {
			n++
		}
		check(t, os.WriteFile(filepath.Join(folder, "page.mjs"), []byte(inPlace(snippets[:n])), 0o666))
		runIn(t, folder, node, "page.mjs")
		snippets = snippets[n:]
	}
}

// runPython runs a page's snippets as one script, or as an agent for eval if it reads its input.
func runPython(t *testing.T, folder string, snippets []snippet) {
	script := inPlace(snippets)
	check(t, os.WriteFile(filepath.Join(folder, "page.py"), []byte(script), 0o666))
	if strings.Contains(script, "sys.stdin") {
		runIn(t, folder, "rl2048", "eval", "--exec", "python3 page.py", "--exec-timeout", "1h", "--games", "2", "--workers", "1")
		return
	}

	// The package lies beside the script, as a wheel would install it.
	program, installed := testenv.Program(t, "rl2048"), filepath.Join(folder, "rl2048")
	check(t, os.CopyFS(installed, os.DirFS(filepath.Join(testenv.Root(), "clients", "python", "src", "rl2048"))))
	check(t, os.RemoveAll(filepath.Join(installed, "bin"))) // left by an editable install
	check(t, os.Mkdir(filepath.Join(installed, "bin"), 0o777))
	check(t, os.Symlink(program, filepath.Join(installed, "bin", "rl2048")))
	runIn(t, folder, "python3", "page.py")
}
