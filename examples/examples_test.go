package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

const module = "github.com/rl2048/rl2048"

// goCommand returns what go prints when it is run in a folder.
func goCommand(t *testing.T, folder string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// outsideModule copies the examples into a module that imports the checkout. It
// starts from the checkout's own requirements, so that it needs no network.
func outsideModule(t *testing.T) (folder string) {
	folder = t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if err := os.WriteFile(filepath.Join(folder, name), read(t, filepath.Join(testenv.Root(), name)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	goCommand(t, folder, "mod", "edit", "-module=example.com/outside", "-require="+module+"@v0.0.0", "-replace="+module+"="+testenv.Root())
	return folder
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestExamplesWorkFromAnotherModule(t *testing.T) {
	testenv.Program(t, "go")
	folder := outsideModule(t)
	for name, want := range map[string]string{
		"play":    `largest tile is (2048|4096|8192|16384)\.`,
		"train":   `rl2048 eval runs.example.agent\.safetensors`,
		"compare": `(?s)200 games each.*\ntiny .*\nsnake:depth=2 .*\nhabit .*\nrandom `,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if lines := strings.Count(string(read(t, filepath.Join(name, "main.go"))), "\n"); lines >= 60 {
				t.Errorf("it has %d lines, and is meant to have fewer than 60", lines)
			}
			if out := goCommand(t, folder, "run", "./"+name); !regexp.MustCompile(want).MatchString(out) {
				t.Errorf("it prints\n%s\nwant %s", out, want)
			}
		})
	}
	heavy := regexp.MustCompile(`(?m)^(gorgonia\.org|github\.com/spf13/cobra).*`)
	if linked := heavy.FindString(goCommand(t, folder, "list", "-deps", "./play")); linked != "" {
		t.Errorf("play links %s", linked)
	}
	if !heavy.MatchString(goCommand(t, folder, "list", "-deps", "./train")) {
		t.Error("the search for gorgonia does not find it in train, so it proves nothing about play")
	}
}
