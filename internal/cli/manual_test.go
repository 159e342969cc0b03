package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// pages returns the text of each page of the manual, by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "models/*.md", "clients/js/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(), pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

func TestTheManualsCommandsParse(t *testing.T) {
	count := 0
	for path, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```(?:sh|bash|console)\n(.*?)```").FindAllStringSubmatch(text, -1) {
			count += checkCommands(t, path, block[1])
		}
	}
	if count == 0 {
		t.Error("found no commands")
	}
}
