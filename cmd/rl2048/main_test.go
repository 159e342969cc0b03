package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// tinyRecipe trains in a few hundredths of a second. Every script finds it as tiny.yaml.
const tinyRecipe = `workers: 1
network: {tuples: ["0123", "0145"], radix: 12}
train: {episodes: 100}
validation: {games: 20}
`

// TestMain puts this test binary on PATH as rl2048.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rl2048": main}) }

// TestScripts runs testdata/script/*.txtar, with $ROOT set to the repository.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			e.Setenv("ROOT", testenv.Root())
			e.Setenv("XDG_CACHE_HOME", filepath.Join(e.WorkDir, ".cache"))
			return os.WriteFile(filepath.Join(e.WorkDir, "tiny.yaml"), []byte(tinyRecipe), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": jsonMember},
	})
}

// status runs a program and checks its exit status: status 2 rl2048 eval nobody
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM [ARGUMENT...]")
	}
	if got := exitStatus(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", got, args[0])
	}
}

// exitStatus is -1 for a program that did not start or was killed.
func exitStatus(err error) int {
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// jsonMember matches the whole of a member of a JSON file against a pattern, or
// keeps it in a variable: json stdout agents.0.games 100, json stdout moves -env=MOVES
func jsonMember(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH PATTERN|-env=NAME")
	}
	member := json.RawMessage(ts.ReadFile(args[0]))
	for part := range strings.SplitSeq(args[1], ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if json.Unmarshal(member, &list) == nil {
			object = map[string]json.RawMessage{}
			for i, item := range list {
				object[strconv.Itoa(i)] = item
			}
		} else {
			ts.Check(json.Unmarshal(member, &object))
		}
		if member = object[part]; member == nil {
			ts.Fatalf("%s has no %s", args[0], args[1])
		}
	}
	text := strings.Trim(string(member), `"`)
	if name, keep := strings.CutPrefix(args[2], "-env="); keep {
		ts.Setenv(name, text)
		return
	}
	matches, err := regexp.MatchString("^(?:"+args[2]+")$", text)
	ts.Check(err)
	if matches == negated {
		ts.Fatalf("%s is %s", args[1], text)
	}
}
