package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
)

// load reads a config as the file my.yaml, with values of --set.
func load(t *testing.T, text string, sets ...string) (*config.Recipe, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	overlays, err := config.Assignments(sets)
	if err != nil {
		return nil, err
	}
	return config.Load(path, overlays...)
}

func mustLoad(t *testing.T, text string, sets ...string) *config.Recipe {
	t.Helper()
	recipe, err := load(t, text, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

// checkWrittenAgain makes sure that the config that a run keeps means the same.
func checkWrittenAgain(t *testing.T, recipe *config.Recipe) {
	t.Helper()
	text, err := recipe.YAML()
	if err != nil {
		t.Fatal(err)
	}
	again, err := config.Parse("config.yaml", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if len(again.Plan) != len(recipe.Plan) {
		t.Fatalf("%d steps became %d in\n%s", len(recipe.Plan), len(again.Plan), text)
	}
	for i := range recipe.Plan {
		if changes, err := recipe.Plan[i].Changes(&again.Plan[i].Config); len(changes) > 0 || err != nil {
			t.Errorf("step %d changed: %q (%v) in\n%s", i, changes, err, text)
		}
	}
}

const clean = `# A recipe from the café
seed: 7
network:
  tuples: [[0, 1, 2, 3], [0, 1, 4, 10]]
train:
  alpha: 0.25 # the step
  coherence: true
  episodes: 20000
validation:
  every: 90s
checkpoint:
  every: 90s
`

func TestFilesAsPeopleSaveThemGiveTheSameConfig(t *testing.T) {
	want := mustLoad(t, clean)
	if want.Name != "my" || want.Seed != 7 || want.Train.Episodes != 20000 || want.Checkpoint.Every != 90*time.Second || want.Rules.Goal != 2048 {
		t.Fatalf("the clean file gave %+v", want.Config)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(replace("\n", "\r\n"))
		return text
	}
	for name, text := range map[string]string{
		"byte-order mark":    "\ufeff" + clean,
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"UTF-16":             utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, big-endian": utf16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":       replace("é", "\xe9"),
		"no-break spaces":    replace(" ", "\u00a0"),
		"document marks":     "---\n" + clean + "...\n",
		"closing dashes":     clean + "---\n",
		"no last newline":    strings.TrimSpace(clean),
		"quoted":             replace("7", `"7"`, "0.25", "'0.25'", "20000", `"20,000"`, "true", `"yes"`),
		"other spellings":    replace("20000", "2e4", "0.25", ".25", "90s", "1m30s"),
		"tuples as words":    replace("[[0, 1, 2, 3], [0, 1, 4, 10]]", "[0123, 014a]"),
		"dotted keys":        replace("checkpoint:\n  every", "checkpoint.every"),
		"empty section":      clean + "rules:\n",
		"anchor":             replace("validation:\n  every: 90s", "validation:\n  every: &often 90s", "checkpoint:\n  every: 90s", "checkpoint:\n  every: *often"),
		"merge":              "x-base: &base {alpha: 9, coherence: true}\n" + replace("  coherence: true", "  <<: *base"),
		"JSON": `{"seed": 7, "network": {"tuples": [[0,1,2,3],[0,1,4,10]]}, "train": {"alpha": 0.25, "coherence": true, "episodes": 20000},
			"validation": {"every": 90}, "checkpoint": {"every": "90s"}}`,
	} {
		if got, err := load(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

var wrongFiles = map[string]string{
	"objective.kind: risk\nnetwork.initial: 320k": "line 2: network.initial: 320000 is out of range: for risk it is a logit",
	"objective.loss_penalty: 1e20":                "line 1: objective.loss_penalty: 1e20 is out of range",
	"":                                            "the file holds no settings",
	"# a comment\n---\n":                          "the file holds no settings",
	"```yaml\nseed: 1\n```":                       "line 1: this line is a Markdown fence",
	"train:\n  alpah: 1":                          `line 2: unknown key "train.alpah"; the nearest known key is "train.alpha"`,
	"seed: 1\nalpha: 1":                           `line 2: unknown key "alpha"; the nearest known key is "train.alpha"`,
	"trian:\n  alpha: 1":                          `line 1: unknown key "trian"; the nearest known key is "train"`,
	"train:\n\talpha: 1":                          "line 2: this line is indented with a tab",
	"seed: 1\nworkers: 1\nseed: 2":                `line 3: duplicate key "seed", first given on line 1`,
	"train.alpha: 1\ntrain:\n  alpha: 2":          `line 3: duplicate key "train.alpha", first given on line 1`,
	"train:\n  alpha: 0,1":                        `line 2: train.alpha: "0,1" has a decimal comma`,
	"train: {episodes: 10,000}":                   "line 1: unknown key \"train.000\"; within braces a comma ends a value",
	"train:\n  episodes: 10.5":                    `line 2: train.episodes: "10.5" is not a whole number`,
	"train:\n  episodes: -1":                      "line 2: train.episodes: -1 is out of range",
	"train:\n  lambda: 1.5":                       "line 2: train.lambda: 1.5 is out of range: it must be from 0 to 1",
	"train:\n  alpha: 0":                          "line 2: train.alpha: 0 is out of range",
	"train:\n  alpha: .nan":                       `line 2: train.alpha: ".nan" is not a number`,
	"train:\n  alpha: [1, 2]":                     "line 2: train.alpha: expected a single value",
	"train: 5":                                    "line 1: train: expected keys with values",
	"- a list":                                    "line 1: the top level: expected keys with values",
	"seed: 1\n---\nseed: 2":                       "line 2: a second YAML document",
	"seed: 1\n  workers: 2":                       "line 2: this is not valid YAML",
	"seed: \x00\x01":                              "this is not YAML",
	"rules:\n  goal: 2048\n  columns: 9":          "line 3: rules.columns: a 4x9 board is not supported",
	"rules:\n  rows: 4\n  goal: 1000":             "line 3: rules.goal: goal is 1000",
	"objective:\n  kind: win":                     `line 2: objective.kind: "win" is not one of score, risk`,
	"objective:\n  goal: 512":                     "line 2: objective.goal: training would end at 512",
	"network:\n  tuples: 4x7":                     `line 2: network.tuples: "4x7" is neither a list of tuples nor a preset`,
	"network:\n  tuples: [0, 1, 2]":               "line 2: network.tuples: tuple 1: expected a list of cells",
	"network:\n  tuples: [[0, 16]]":               "line 2: network.tuples: tuple 1: cell 16 is not on a 4x4 board",
	"network:\n  tuples: [[0, 1, 1]]":             "line 2: network.tuples: tuple 1 has cell 1 twice",
	"network:\n  tuples: ['01234567']":            "line 2: network.tuples: tuple 1 has 8 cells of 16 symbols",
	"network:\n  tuples: {lw: 4x6}":               `line 2: network.tuples: "lw" is not a view`,
	"network:\n  views: {mine: [2, 6]}":           `line 2: network.views: view "mine": 6 is not a tile`,
	"train.stretches: {share: 1, size: 1000}":     "line 1: train.stretches.size: 1000 is not a power of two",
	"train:\n  schedule:\n    kind: linear":       "line 3: train.schedule.kind: a schedule needs an end",
	"steps:\n- share: 1":                          "line 1: steps: steps share a budget",
	"train.moves: 9\nsteps:\n- set: {}":           "line 3: steps.0.share: each step needs a share",
	oneStep + "{seed: 2}":                         "line 4: seed: it holds for the whole run",
	oneStep + "{train.alpah: 2}":                  `line 4: unknown key "train.alpah"`,
	oneStep + "{objective.kind: risk}":            "line 4: objective.kind: it holds for the whole run",
	"network.after_goal: {huge: 5x4}":             `network.after_goal: "huge" is not a view`,
	oneStep + "{objective.goal: 4096}\nnetwork.after_goal: 5x4\nobjective.goal: 2048": "a step can change neither objective.goal nor network.tuples",
	oneStep + "{network.by_phase: false}\nnetwork.by_phase: true":                     "line 4: network.by_phase: tables by phase can be split but not joined",
}

const oneStep = "train.moves: 9\nsteps:\n- share: 1\n  set: "

func TestErrorsGiveTheFileTheLineAndTheCause(t *testing.T) {
	for text, want := range wrongFiles {
		if _, err := load(t, text); !fault.IsInput(err) || !strings.Contains(err.Error(), "my.yaml") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSetLiesOverTheFile(t *testing.T) {
	got := mustLoad(t, clean, "seed=1", "seed=2", "train.episodes=1,000,000", "network.tuples=[[0, 1], [2]]",
		`network.from=C:\my runs\a=b #1`, "train.schedule={kind: linear}", "objective.phases.2.milestone=5")
	if got.Seed != 2 || got.Train.Episodes != 1e6 || got.Train.Alpha != 0.25 || len(got.Network.Tuples.Cells()[0]) != 2 ||
		got.Network.From != `C:\my runs\a=b #1` || got.Train.Schedule.Kind != "linear" || got.Train.Schedule.Final != config.Default().Train.Schedule.Final ||
		got.Objective.Phases[2].From != 1024 || got.Objective.Phases[2].Milestone != 5 {
		t.Errorf("got %+v", got.Config)
	}
	checkWrittenAgain(t, got)
}

var wrongSets = map[string]string{
	"train.alpha":               "expected KEY=VALUE",
	"=1":                        "expected KEY=VALUE",
	"train.alpha=":              `train.alpha: "" is not a number`,
	"train.alpah=1":             `the nearest known key is "train.alpha"`,
	"train.alpha.x=1":           `unknown key "train.alpha.x"`,
	"x-train=1":                 `unknown key "x-train"`,
	"train.lambda=2":            "train.lambda: 2 is out of range",
	"network.tuples=[[0, 1]":    "not valid YAML",
	"objective.phases.9.from=8": "the list has 4 items",
	"name=\xff":                 "not UTF-8",
}

func TestAWrongSetIsNamed(t *testing.T) {
	for set, want := range wrongSets {
		if _, err := load(t, clean, set); !fault.IsInput(err) || !strings.HasPrefix(err.Error(), "--set") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", set, err, want)
		}
	}
}

func TestBuiltInRecipesLoadAndAreWrittenAgain(t *testing.T) {
	for _, name := range configs.Names() {
		recipe, err := config.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		checkWrittenAgain(t, recipe)
	}
	if _, err := config.Load("quik"); !fault.IsInput(err) || !strings.Contains(err.Error(), "quick") {
		t.Errorf("an unknown recipe gave %v", err)
	}
}

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{"null", "007", "yes", "a: b # c", "实验 🎲", "essai\u00a0: 1", "*a", "two\nlines"} {
		recipe := mustLoad(t, "{}", "name="+name)
		if checkWrittenAgain(t, recipe); recipe.Name != name {
			t.Errorf("%q became %q", name, recipe.Name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add(stepped)
	for text := range wrongFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if recipe, err := config.Parse("fuzz.yaml", text); err == nil {
			checkWrittenAgain(t, recipe)
		} else if !fault.IsInput(err) {
			t.Errorf("%v is not marked as caused by input", err)
		}
	})
}

func FuzzSet(f *testing.F) {
	for set := range wrongSets {
		f.Add(set)
	}
	for _, set := range []string{"train.time=1h 30m", "train.moves=1.5M", "name='a b'", "steps=[{share: 1, set: {train.alpha: 2}}]", "objective.phases.1.potential.empty=1"} {
		f.Add(set)
	}
	f.Fuzz(func(t *testing.T, set string) {
		overlays, err := config.Assignments([]string{set})
		if err == nil {
			var recipe *config.Recipe
			if recipe, err = config.Load("td0-4x6", overlays...); err == nil {
				checkWrittenAgain(t, recipe)
				return
			}
		}
		if !fault.IsInput(err) {
			t.Errorf("%v is not marked as caused by input", err)
		}
	})
}
