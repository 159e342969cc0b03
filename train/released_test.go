package train

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// testdata/format2/README.md has the commands that made these folders.
func TestAReleasedRunResumesByTheCommandThatBeganIt(t *testing.T) {
	quick, _ := configs.Recipe("quick")
	small := []string{"workers=1", "network.tuples=[[0]]", "validation.games=0", "train.episodes=40"}
	for _, c := range []struct{ source, text, dir string }{
		{"quick", "", "runs/quick"},
		{"quick.yaml", string(quick), "runs/quick"},
		{"runs/quick", "", "runs/quick"},
		{"mine.yaml", "rules: {rows: 3, columns: 3, goal: 256}", "runs/mine"},
	} {
		t.Run(c.source, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "runs"), os.DirFS(filepath.Join("testdata", "format2"))); err != nil {
				t.Fatal(err)
			}
			if t.Chdir(dir); c.text != "" {
				if err := os.WriteFile(c.source, []byte(c.text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			before := loadModel(t, rundir.Dir(c.dir).Latest())
			var notes []string
			options := Options{Resume: true, Note: func(text string) { notes = append(notes, text) }}
			recipe, err := options.LoadRecipe(c.source, small...)
			if err == nil {
				_, err = Run(t.Context(), recipe, options)
			}
			if err != nil {
				t.Fatal(err)
			}
			after, said := loadModel(t, rundir.Dir(c.dir).Latest()), strings.Join(notes, " ")
			if after.Training.Episodes != 40 || after.Objective.Spec().Goal != before.Objective.Spec().Goal ||
				strings.Count(said, " and is now ") != 1 || !strings.Contains(said, "train.episodes was 20 and is now 40") {
				t.Errorf("it went on to %+v, with the notes %q", after.Training, notes)
			}
		})
	}
}

func TestSettingsNeedToFitOnlyTheStoredConfig(t *testing.T) {
	dir := newDir(t)
	trained(t, dir, "objective.phases=[{from: 8}, {from: 16}, {from: 32}, {from: 64}, {from: 128}, {from: 256}, {from: 512, survival: 1}]")
	const set = "objective.phases.6.survival=1"
	if _, err := LoadRecipe("td0-4x6", set); !errors.Is(err, ErrRecipe) {
		t.Fatalf("the built-in recipe gave %v", err)
	}
	options := Options{Dir: string(dir), Resume: true}
	recipe, err := options.LoadRecipe("td0-4x6", set, "train.episodes=70")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Run(t.Context(), recipe, options); err != nil || got.Episodes != 70 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnotherRecipeDoesNotResumeARun(t *testing.T) {
	dir := newDir(t)
	trained(t, dir)
	recipe, err := LoadRecipe("szubert2014")
	if err == nil {
		_, err = Run(t.Context(), recipe, Options{Dir: string(dir), Resume: true})
	}
	if !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
}
