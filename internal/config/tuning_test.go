package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
)

func named(t *testing.T, source string, sets ...string) *config.Recipe {
	t.Helper()
	overlays, err := config.Assignments(sets)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := config.Load(source, overlays...)
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

// checkSame compares two recipes but for their names.
func checkSame(t *testing.T, what string, got, want *config.Recipe) {
	t.Helper()
	changes, err := want.Changes(&got.Config)
	if changes = slices.DeleteFunc(changes, func(c config.Change) bool { return c.Key == "name" }); len(changes) > 0 || err != nil {
		t.Errorf("%s differs: %q (%v)", what, changes, err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
		t.Fatal("cannot write", path)
	}
	return path
}

func checkSuits(t *testing.T, what string, recipe *config.Recipe, mostWeights int) {
	t.Helper()
	rules, shape := recipe.Rules.Board(), recipe.Plan[len(recipe.Plan)-1].Shape()
	if shape.Weights() > mostWeights {
		t.Errorf("%s has %d weights", what, shape.Weights())
	}
	smallest, _ := rules.NewTileRange()
	for cell := range board.MaxCells {
		if !rules.Contains(cell) {
			continue
		}
		var begins []int // the tiles that some tuple on this cell tells from smaller ones
		for tuple, cells := range shape.Tuples {
			if slices.ContainsFunc(rules.Images(), func(image []int) bool { return slices.Contains(cells, image[cell]) }) {
				begins = append(begins, shape.View(tuple)...)
			}
		}
		for tile := smallest; tile < rules.Goal; tile *= 2 {
			if !slices.Contains(begins, tile) {
				t.Fatalf("%s cannot tell a %d in cell %d", what, tile, cell)
			}
		}
	}
}

func TestRulesAloneGiveANetworkThatReadsTheWholeGameWithin4MB(t *testing.T) {
	var games []string
	for size := range 7 * 7 {
		games = append(games, fmt.Sprintf("rows: %d, columns: %d", 2+size/7, 2+size%7))
	}
	games = append(games, "rows: 8, columns: 8, goal: 1073741824", "rows: 7, columns: 8, goal: 1073741824", "rows: 3, columns: 3, goal: 1024",
		"rows: 2, columns: 2, goal: 8", "rows: 2, columns: 3, spawns: {2: 0.5, 256: 0.5}", "rows: 3, columns: 3, four_chance: 1",
		"rows: 5, columns: 5, spawns: {256: 1}", "spawns: {64: 0.5, 256: 0.5}", "four_chance: 0", "goal: 131072", "goal: 8")
	for i, game := range games {
		recipe := mustLoad(t, "rules: {"+game+"}")
		if checkSuits(t, game, recipe, 4_000_000); recipe.Objective.Kind != "risk" || recipe.Train.Budget == (config.Budget{}) {
			t.Errorf("%s trains for %s within %+v", game, recipe.Objective.Kind, recipe.Train.Budget)
		}
		if i%8 != 0 && i < 7*7 || recipe.Rules.Goal == board.MaxTile {
			continue // the rest is slow, and validation rightly notes that it cannot play so long
		}
		if notes, err := recipe.Notes(); len(notes) > 0 || err != nil {
			t.Errorf("%s: %q, %v", game, notes, err)
		}
		checkWrittenAgain(t, recipe)
	}
}

func TestARecipeFollowsOtherRulesAlikeHoweverTheyAreGiven(t *testing.T) {
	for name, mostWeights := range map[string]int{"quick": 3_700_000, "default": 3_700_000, "tiny": 500_000, "marathon": 3_700_000, "score": 3_700_000} {
		text, _ := configs.Recipe(name)
		for _, side := range []int{3, 6} {
			rules := fmt.Sprintf("\nrules: {rows: %d, columns: %[1]d}\n", side)
			want := named(t, name, fmt.Sprint("rules.rows=", side), fmt.Sprint("rules.columns=", side))
			if checkSuits(t, name+rules, want, mostWeights); want.Rules.Goal != want.Rules.Board().SuitableGoal() {
				t.Errorf("%s%s has the goal %d", name, rules, want.Rules.Goal)
			}
			if forWins := name != "marathon" && name != "score"; forWins != (want.Objective.Goal == want.Rules.Goal) {
				t.Errorf("%s%s trains up to %d", name, rules, want.Objective.Goal)
			}
			copied := mustLoad(t, string(text)+rules)
			checkSame(t, "a copy of "+name+rules, copied, want)
			checkSame(t, "the base "+name+rules, mustLoad(t, "base: "+name+rules), want)
			if notes, _ := copied.Notes(); name == "score" && len(notes) != 0 { // it has its network from a base
				t.Errorf("a copy of score%s has the notes %q", rules, notes)
			} else if name != "score" && (len(notes) != 1 || !strings.Contains(notes[0], "network.tuples")) {
				t.Errorf("a copy of %s%s has the notes %q", name, rules, notes)
			}
		}
	}
	checkSuits(t, "5x5 on 3x3", named(t, "5x5", "rules={rows: 3, columns: 3}"), 3_700_000)
	checkSuits(t, "3x3 on 5x5", named(t, "3x3", "rules={rows: 5, columns: 5}"), 3_700_000)
}

func TestUnderItsOwnRulesARecipeIsAsWritten(t *testing.T) {
	for _, name := range configs.Names() {
		text, _ := configs.Recipe(name)
		lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.HasPrefix(line, "tuned_for:") })
		checkSame(t, name, named(t, name), mustLoad(t, strings.Join(lines, "\n")))
	}
}

func TestWhatIsGivenStays(t *testing.T) {
	r := mustLoad(t, "base: quick\nrules: {rows: 5, columns: 5, goal: 4096}\nnetwork.tuples: [[0, 5]]\nobjective.goal: 8192\ntrain.drills.moves: 7", "train.alpha=3")
	if !reflect.DeepEqual(r.Shape().Tuples, [][]int{{0, 5}}) || r.Rules.Goal != 4096 || r.Objective.Goal != 8192 ||
		r.Train.Drills.Moves != 7 || r.Train.Drills.Share == 0 || r.Train.Alpha != 3 || r.LargestTile() != 4096 {
		t.Errorf("got %+v", r.Config)
	}
	// A file that names no board is for any, and keeps the usual goal.
	r = mustLoad(t, "network: {tuples: [[0, 5]], radix: 9}", "rules.columns=5")
	if !reflect.DeepEqual(r.Shape().Tuples, [][]int{{0, 5}}) || r.Network.Radix != 9 || r.Rules.Goal != 2048 {
		t.Errorf("got %+v", r.Config)
	}
	for text, want := range map[string]int{"rules: {rows: 5}": 18, "rules: {goal: 65536}": 17, "rules: {rows: 2, columns: 8}": 16} {
		if got := mustLoad(t, "objective.kind: score\n"+text).Network.Radix; got != want {
			t.Errorf("%s has radix %d, want %d", text, got, want)
		}
	}
}

func TestAGoalPastAFilesTrainingGoalRaisesThatAndTheRadix(t *testing.T) {
	r := mustLoad(t, "network: {tuples: 4x5, radix: 12}\nobjective: {kind: risk, goal: 4096}\ntrain.moves: 1M\nsteps: [{share: 1, set: {objective.goal: 2048}}]", "rules.goal=8192")
	if r.Network.Radix != 14 || r.Plan[0].Objective.Goal != 8192 {
		t.Errorf("got %+v", r.Config)
	}
}

func TestOnlyAConfigThatSaysNothingOfLearningHasTheUsualBase(t *testing.T) {
	checkSame(t, "{}", mustLoad(t, "{}"), named(t, "quick"))
	checkSame(t, "a seed", mustLoad(t, "seed: 3\nnetwork:", "train.alpha=1"), named(t, "quick", "seed=3", "train.alpha=1"))
	if r := mustLoad(t, "train.moves: 5M"); r.Objective.Kind != "risk" || r.Train.Budget != (config.Budget{Moves: 5e6}) {
		t.Errorf("with a budget, got %+v", r.Config)
	}
	game, err := config.LoadGame(write(t, filepath.Join(t.TempDir(), "game.yaml"), "rules.rows: 3"))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*config.Recipe{game, mustLoad(t, "train.lambda: 0.5"), mustLoad(t, "{}", "objective.kind=score")} {
		if r.Objective.Kind != "score" || r.Train.Alpha != config.Default().Train.Alpha {
			t.Errorf("got %+v", r.Config)
		}
	}
}

func TestABaseIsAFileBesideItOrARun(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "first.yaml"), "base: quick\nname: first\nseed: 5\ntrain.time: 9s")
	second := named(t, write(t, filepath.Join(folder, "second.yaml"), "base: first.yaml\nseed: 6"))
	if checkSame(t, "a chain", second, named(t, "quick", "seed=6", "train.time=9s")); second.Name != "second" {
		t.Errorf("its name is %s", second.Name)
	}
	stored, _ := named(t, "default").YAML()
	write(t, filepath.Join(folder, "run", "config.yaml"), stored)
	checkSame(t, "a run", named(t, write(t, filepath.Join(folder, "again.yaml"), "base: run")), named(t, "default"))
	checkSuits(t, "a run on 5x5", named(t, write(t, filepath.Join(folder, "large.yaml"), "base: run\nrules: {rows: 5, columns: 5}")), 3_700_000)

	write(t, filepath.Join(folder, "b.yaml"), "base: a.yaml")
	for text, want := range map[string]string{
		"base: b.yaml": "is its own base", "seed: 1\nbase: quik": "line 2: base: quik is neither a file nor a built-in recipe",
		"base: [quick]": "base: expected a single value", "tuned_for: {rows: 9}": "tuned_for.rows: a 9x4 board",
		"rules: {rows: 3, columns: 3, goal: 2048}": "line 1: rules.goal: 2048 cannot be reached on a 3x3 board, whose largest tile is 1024",
	} {
		if _, err := config.Load(write(t, filepath.Join(folder, "a.yaml"), text)); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestStoredRunsKeepTheirMeaning(t *testing.T) {
	folder := t.TempDir()
	old := config.Default()
	old.Rules.Rows, old.Rules.Columns, old.Objective.Kind, old.Objective.Goal = 3, 3, "risk", 4096
	stored, _ := old.YAML()
	write(t, filepath.Join(folder, "config.yaml"), stored)
	checkSame(t, "a run whose goal is out of reach", named(t, folder), &config.Recipe{Config: old})

	quick, _ := configs.Recipe("quick")
	longer, _ := config.Assignments([]string{"train.time=2m"})
	for text, want := range map[string]*config.Recipe{
		"rules: {rows: 3, columns: 3}":                   {Config: old},
		string(quick) + "\nrules: {rows: 6, columns: 6}": named(t, "quick", "rules={rows: 6, columns: 6}"),
	} {
		stored, _ := want.YAML()
		stated, err := config.Stated(write(t, filepath.Join(folder, "my.yaml"), text))
		if err != nil {
			t.Fatal(err)
		}
		resumed, err := config.Resume("config.yaml", stored, stated, longer...)
		if err != nil {
			t.Fatal(err)
		}
		want.Train.Time = 2 * time.Minute
		checkSame(t, "resumed by "+text, resumed, want)
	}
}
