package sweep

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/models"
)

const (
	base = "base: tiny.yaml\n"
	tiny = `{network: {tuples: ["0123", "0145"], radix: 12}, train: {episodes: 50}, validation: {games: 0}}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tryLoad loads a sweep file that lies beside its base, outside the current folder.
func tryLoad(t *testing.T, text string, sets ...string) (*Sweep, error) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "tiny.yaml"), []byte(tiny), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "s.yaml"), []byte(text), 0o666))
	return Load(filepath.Join(dir, "s.yaml"), filepath.Join(dir, "out"), sets)
}

func load(t *testing.T, text string, sets ...string) *Sweep {
	t.Helper()
	s, err := tryLoad(t, text, sets...)
	must(t, err)
	return s
}

func folders(s *Sweep) (names []string) {
	for _, r := range s.Runs() {
		names = append(names, filepath.ToSlash(strings.TrimPrefix(r.Dir, s.Dir)[1:]))
	}
	return names
}

func TestVariantsTimesGridTimesSeeds(t *testing.T) {
	s := load(t, base+`
set: {train.lambda: 0.1, train.alpha: 9, train.interleave: 3}
variants: {a: , b: {train.lambda: 0.2, train.alpha: 9}}
grid: {train: {alpha: [1, 2]}}
seeds: [7, 5]`, "train.interleave=2", "eval.games=5")
	want := strings.Fields(`a,train.alpha=1/seed-7 a,train.alpha=2/seed-7 b,train.alpha=1/seed-7 b,train.alpha=2/seed-7
		a,train.alpha=1/seed-5 a,train.alpha=2/seed-5 b,train.alpha=1/seed-5 b,train.alpha=2/seed-5`)
	if got := folders(s); !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	first, last := s.Runs()[0].config(), s.Runs()[7].config()
	if first.Train.Lambda != 0.1 || last.Train.Lambda != 0.2 || last.Train.Alpha != 2 || last.Train.Interleave != 2 || last.Seed != 5 || last.Workers != 1 || s.Eval.Games != 5 {
		t.Errorf("the layers gave %+v and %+v", first, last)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := base + "grid:\n  train.moves: [1000, 2000000]\nseeds: 2\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	want := folders(load(t, clean))
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), utf16,
		base + "x-moves: &m ['1,000', 2M]\ngrid: {train.moves: *m}\nseeds: '2'",
		base + "grid:\n  train.moves:\n    - 1,000\n    - 2e6\nseeds: [1, 2]",
	} {
		if got := folders(load(t, text)); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestBadFilesAreRefusedWithTheirPlace(t *testing.T) {
	ten := ": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n"
	huge := "grid:\n"
	for _, key := range "abcdefghijklmnopqrstuvwxyz" {
		huge += "  " + string(key) + ten
	}
	for text, want := range map[string]string{
		"gird: {}":                              `line 2: unknown key "gird"; the nearest known key is "grid"`,
		"grid:\n  train.alhpa: [1]":             `line 3: unknown key "train.alhpa"`,
		"grid:\n\ttrain.alpha: [1]":             "line 3: this line is indented with a tab",
		"grid: [1]":                             "line 2: grid: expected keys",
		"grid: {train.alpha: 1}":                "line 2: train.alpha: expected a list",
		"grid: {train.alpha: []}":               "expected a list",
		"grid: {train.alpha: [1, ~]}":           "is empty",
		"grid: {train.lambda: [0,1, 0,5]}":      "0 is listed twice (a comma parts",
		"grid: {train.moves: [10,000]}":         "000 looks like the end of a number",
		"grid: {train.moves: [1M, 1e6]}":        "would share a folder",
		"grid:\n  train.lambda:\n  - 0\n  - 2":  "line 5: train.lambda: 2 is out of range",
		"grid: {seed: [1, 2]}":                  "list seeds at the top level",
		"variants: {a: {train.alpha: 0}}":       `(in the variant "a")`,
		"variants: {a: 1}":                      "line 2: variants.a: expected keys",
		"variants: {a: {base: nothing}}":        "neither a file nor a built-in recipe",
		"variants: {a: , A: }":                  "would share a folder",
		"set: {train.episodes: 0}":              "would never end",
		"seeds: 2.5":                            "line 2: seeds",
		"seeds: [1, 1]":                         "listed twice",
		"seeds: 1e12":                           "the limit of 10000",
		"seeds: 1001\ngrid:\n  workers" + ten:   "10010 runs: the limit is 10000",
		huge:                                    "1e+26 runs: the limit is 10000",
		"rank_by: moves":                        "line 2: rank_by: moves are counted up to a win rate",
		"target_win_rate: 90":                   "such as 0.9 or 90%",
		"eval: {depth: 0}":                      "line 2: eval.depth",
		"eval: {until_win: on}\nrank_by: score": "line 3: rank_by",
		"slurm: {time: 10s}":                    "line 2: slurm.grace",
		"random: {trials: 3}":                   "needs both trials and keys",
		"random: {trials: 1, keys: {train.alpha: {min: 2, max: 1}}}":              "a larger max",
		"random: {trials: 1, keys: {train.alpha: {min: 0, max: 1, log: true}}}":   "above 0",
		"random: {trials: 1, keys: {workers: [1]}}\ngrid: {workers: [2]}":         "swept twice",
		"random: {trials: 1, keys: {workers: {min: 1, max: 2.5, whole: true}}}":   "a whole min and max",
		"random: {trials: 1, keys: {train.alpha: {min: 1, max: 2, scale: true}}}": `unknown key "scale"`,
	} {
		if _, err := tryLoad(t, base+text); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
	if _, err := tryLoad(t, "seeds: 2"); !fault.IsInput(err) || !strings.Contains(err.Error(), "base: name the config") {
		t.Errorf("no base: %v", err)
	}
}

func TestRandomTrialsFillTheirRangesAndRepeat(t *testing.T) {
	text := base + `random: {trials: 200, keys: {train.alpha: {min: 0.001, max: 10, log: true}, train.interleave: {min: 1, max: 3, whole: true},
  objective.discount: {min: 0.999, max: 0.9999}, train.lambda: [0, 0.5]}}`
	s := load(t, text)
	below, interleaves, discounts, lambdas := 0, map[int]int{}, map[float64]bool{}, 0.0
	for _, r := range s.Runs() {
		c := r.config()
		if c.Train.Alpha < 0.001 || c.Train.Alpha > 10 || *c.Objective.Discount < 0.999 || *c.Objective.Discount > 0.9999 {
			t.Fatalf("out of range: %s", c.Name)
		}
		if c.Train.Alpha < 0.1 {
			below++
		}
		interleaves[c.Train.Interleave]++
		discounts[*c.Objective.Discount] = true
		lambdas += 2 * c.Train.Lambda
	}
	if below < 80 || below > 120 || lambdas < 80 || lambdas > 120 || len(interleaves) != 3 || interleaves[3] < 45 || len(discounts) < 50 {
		t.Errorf("%d rates below the middle, %v with lambda, interleaves %v, %d discounts", below, lambdas, interleaves, len(discounts))
	}
	if fewer := folders(load(t, text, "random.trials=5")); !slices.Equal(fewer, folders(s)[:5]) {
		t.Errorf("five trials are not the first five: %v", fewer)
	}
	if other := folders(load(t, text, "random.trials=1", "random.seed=2")); other[0] == folders(s)[0] {
		t.Error("the seed changes nothing")
	}
	if runs := load(t, base+"random: {trials: 30, keys: {train.lambda: [0, 1]}}").Runs(); len(runs) != 2 {
		t.Errorf("%d runs of two settings", len(runs))
	}
}

func TestEveryNameGetsAFolderOfItsOwnInsideTheSweep(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"..", ".", "../x", "/etc", "a/b", "a b", "a_b", `a\b`, "-rf", "nul", "best.yaml", "slurm", "試験", strings.Repeat("試", 200), strings.Repeat("試", 201)} {
		folder := folderName(name)
		if !filepath.IsLocal(folder) || strings.ContainsAny(folder[:1], ".-") || strings.ContainsAny(folder, `/\ `) || len(folder) > 110 || seen[folder] || reservedFolder.MatchString(folder) {
			t.Errorf("%q becomes %q", name, folder)
		}
		seen[folder] = true
	}
}

func TestShippedSweepsLoad(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "configs", "sweeps", "*.yaml"))
	if len(paths) == 0 {
		t.Fatal("there are none")
	}
	for _, path := range paths {
		_, err := Load(path, "", nil)
		must(t, err)
	}
}

func TestSweepingAKeyWithoutEffectIsNoted(t *testing.T) {
	if notes := load(t, base+"grid: {train.boost: [1, 5, 20]}").Notes; len(notes) != 1 || !strings.HasPrefix(notes[0], `In "train.boost=5": train.boost has no effect`) {
		t.Errorf("got %q", notes)
	}
}

func TestTheEstimateOfMemoryCoversMeasuredPeaks(t *testing.T) {
	// The peaks, in MiB, were measured on Linux, in runs with these buffers.
	for text, peak := range map[string]int64{
		"{workers: 3, train: {moves: 1M, merge_every: 100k}}":                                                                         1103,
		"{network: {kind: neural, hidden: [16]}, train: {moves: 22M, neural: {replay: 10M}}}":                                         913,
		"{workers: 16, network: {tuples: 4x5, radix: 12}, objective: {kind: risk, goal: 4096}, train: {moves: 12M, interleave: 256}}": 348,
	} {
		recipe, err := config.Parse("c", text)
		must(t, err)
		if got := (teacherSizes{}).memory(recipe) >> 20; got < peak || got > 4*peak {
			t.Errorf("%s: %d MiB", text, got)
		}
	}
	alone, taught := load(t, "base: neural-td"), load(t, "base: neural-td", "train.neural.teacher=default")
	teacher, err := model.Find("default", models.FS())
	must(t, err)
	defer teacher.Close()
	if more := taught.settings[0].bytes - alone.settings[0].bytes; more < teacher.Size {
		t.Errorf("a teacher of %d bytes adds %d", teacher.Size, more)
	}
}
