package train

import (
	"path/filepath"
	"testing"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func TestARunOfAReleasedRecipeResumesByTheCommandThatBeganIt(t *testing.T) {
	for source, name := range map[string]string{"default": "default", filepath.Join(testenv.Root(), "configs", "quick.yaml"): "quick"} {
		dir := newDir(t)
		for i, from := range []string{configs.FirstRelease + name, source} {
			recipe, err := LoadRecipe(from, "workers=1", "network.tuples=[0123]", "validation.games=0", "train.episodes="+[]string{"10", "20"}[i])
			if err != nil {
				t.Fatal(err)
			}
			if _, err := Run(t.Context(), recipe, Options{Dir: string(dir), Resume: i > 0}); err != nil {
				t.Fatalf("%s: %v", from, err)
			}
		}
		if m := loadModel(t, dir.Latest()); m.Training.Episodes != 20 || m.Objective.Spec().Goal != 4096 {
			t.Errorf("%s went on to %+v, with %+v", source, m.Training, m.Objective.Spec())
		}
	}
}
