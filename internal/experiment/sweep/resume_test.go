package sweep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// start plans a sweep in the current folder, as the command does.
func start(t *testing.T, text string, sets ...string) (*Sweep, []*Run, error) {
	t.Helper()
	must(t, os.WriteFile("tiny.yaml", []byte(tiny), 0o666))
	must(t, os.WriteFile("s.yaml", []byte(text+"\neval: {games: 5}"), 0o666))
	s, err := Load("s.yaml", "", sets)
	must(t, err)
	pending, err := s.Pending()
	if err == nil {
		must(t, os.MkdirAll(s.Dir, 0o777))
		must(t, s.Begin())
	}
	return s, pending, err
}

// finish carries out what is left of a sweep.
func finish(t *testing.T, text string, sets ...string) *Sweep {
	t.Helper()
	s, pending, err := start(t, text, sets...)
	must(t, err)
	for _, r := range pending {
		must(t, r.prepare())
		must(t, Work(t.Context(), r.Dir))
	}
	return s
}

func weightsOf(t *testing.T, r *Run) string {
	t.Helper()
	m, err := model.Load(rundir.Dir(r.Dir).Latest())
	must(t, err)
	defer m.Close()
	return m.WeightsSHA256()
}

func TestALargerBudgetTrainsOn(t *testing.T) {
	t.Chdir(t.TempDir())
	finish(t, base)
	extended, fresh := finish(t, base, "train.episodes=80"), finish(t, base, "train.episodes=80", "name=fresh")
	got, want := extended.Ranking().Settings[0].Runs[0], fresh.Ranking().Settings[0].Runs[0]
	if !got.Extended || want.Extended || got.Train.Episodes != 80 || got.Eval.MeanScore != want.Eval.MeanScore || weightsOf(t, extended.Runs()[0]) != weightsOf(t, fresh.Runs()[0]) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, tighter := range [][]string{{"train.episodes=79"}, {"train.episodes=80", "train.moves=1G"}} {
		if _, _, err := start(t, base, tighter...); !fault.IsInput(err) || !strings.Contains(err.Error(), "a budget can only grow") {
			t.Errorf("%s: got %v", tighter, err)
		}
	}

	warns := func(s *Sweep) bool { return strings.Contains(strings.Join(s.Ranking().Notes(), " "), "smaller budget") }
	falling := base + "name: falling\nset: {train.schedule.kind: linear}"
	if warns(extended) || warns(finish(t, falling)) || !warns(finish(t, falling, "train.episodes=60")) || !warns(Open("runs/falling")) {
		t.Error("only an extended run with a schedule differs from a fresh one")
	}
}

func TestRunsFromDifferentInputsAreNotPooled(t *testing.T) {
	t.Chdir(t.TempDir())
	sources := finish(t, base+"name: sources\nseeds: 2").Runs()
	use := func(i int) {
		data, err := os.ReadFile(rundir.Dir(sources[i].Dir).Best())
		must(t, err)
		must(t, os.MkdirAll("source", 0o777))
		must(t, os.WriteFile(rundir.Dir("source").Best(), data, 0o666))
	}
	const text = base + "set: {network.from: source}"
	use(0)
	first := finish(t, text).Runs()[0]
	_, queued, err := start(t, text, "seeds=2")
	must(t, err)
	must(t, queued[0].prepare())

	use(1)
	if _, _, err := start(t, text, "seeds=2"); !fault.IsInput(err) || !strings.Contains(err.Error(), "when source (network.from) had other content") {
		t.Errorf("a new start gave %v", err)
	}
	if err := Work(t.Context(), queued[0].Dir); !fault.IsInput(err) || !strings.Contains(err.Error(), "source (network.from) has changed") {
		t.Errorf("a queued job gave %v", err)
	}
	must(t, os.RemoveAll("source"))
	if finish(t, text).Ranking().Unfinished != 0 {
		t.Error("a finished sweep needs its input")
	}

	// The first release recorded no digests. Its runs are trusted once, with a note.
	use(0)
	old := first.lastJob()
	old.Inputs = nil
	must(t, writeJSON(filepath.Join(first.Dir, jobFile), old))
	if s := finish(t, text); len(s.Notes) != 1 {
		t.Errorf("the notes are %q", s.Notes)
	}
	use(1)
	if _, _, err := start(t, text); err == nil {
		t.Error("a change after that went unseen")
	}
}

func TestEveryInputHasADigest(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("games.jsonl", []byte("abc"), 0o666))
	recipe, err := config.Parse("c", `{network: {kind: neural, from: neural}, train: {moves: 9},
steps: [{share: 1}, {share: 1, set: {train.neural.teacher: tiny, train.starts: {share: 0.5, file: games.jsonl}}}]}`)
	must(t, err)
	got := digests{}.read(inputsOf(recipe))
	if len(got) != 3 || !strings.HasPrefix(got["games.jsonl"], "ba7816bf") || got["neural"] == "" || got["tiny"] == "" || got["neural"] == got["tiny"] {
		t.Errorf("got %v", got)
	}
}

// The folder is of `quick`, which it must keep as it was then.
func TestAFolderOfTheFirstReleaseOpensAndGoesOn(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	t.Chdir(dir)
	stored, err := readJSON[Ranking](filepath.Join("out", rankingFile))
	must(t, err)
	if got, want := Open("out").Ranking().Settings[1], stored.Settings[1]; got.Name != want.Name || got.WinRateCI95 != want.WinRateCI95 || got.MeanScore != want.MeanScore {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, c := range []struct {
		set     string
		pending int
	}{{"seeds=1", 0}, {"seeds=2", 2}, {"train.episodes=9", 2}} {
		s, err := Load("s.yaml", "out", []string{c.set})
		must(t, err)
		pending, err := s.Pending()
		must(t, err)
		for _, r := range pending {
			must(t, r.prepare())
			must(t, Work(t.Context(), r.Dir))
		}
		if len(pending) != c.pending || s.Ranking().Unfinished != 0 {
			t.Errorf("%s: %d runs were left", c.set, len(pending))
		}
	}
}

func TestAStoredSweepNeverMixesTwoRecipes(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	t.Chdir(dir)
	for set, want := range map[string]string{
		"grid={train.lambda: [0, 0.5, 1]}": `the new setting "train.lambda=1" could not be compared`,
		"train.alpha=0.25":                 "was run with train.alpha",
	} {
		s, err := Load("s.yaml", "out", []string{set})
		if err == nil {
			_, err = s.Pending()
		}
		if !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", set, err)
		}
	}
}

func TestAKeyThatIsTakenOutIsAChange(t *testing.T) {
	t.Chdir(t.TempDir())
	finish(t, base+"set: {train.alpha: 0.03}")
	if _, _, err := start(t, base); !fault.IsInput(err) || !strings.Contains(err.Error(), "was run with train.alpha 0.03") {
		t.Errorf("got %v", err)
	}
}
