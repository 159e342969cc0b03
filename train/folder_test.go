package train

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/format/rundir"
)

// trainPastAnother does something to a run's folder while it trains, has another run take
// the folder's name, and checks that the first leaves the second's files alone.
func trainPastAnother(t *testing.T, meddle func(path string) error) (rundir.Dir, Result, error) {
	t.Helper()
	dir := newDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var second []byte
	recipe := &Recipe{config: tinyRecipe(t, "train.episodes=0")}
	result, err := Run(ctx, recipe, Options{Dir: string(dir), Progress: func(Progress) {
		if ctx.Err() != nil {
			return
		}
		if err := meddle(string(dir)); err != nil {
			t.Skipf("this system does not allow it: %v", err)
		}
		trained(t, dir, "seed=2")
		second = contents(t, dir)
		cancel()
	}})
	if !bytes.Equal(contents(t, dir), second) {
		t.Error("the first run wrote into the second's folder")
	}
	return dir, result, err
}

func TestARunFollowsItsFolderWhenThatIsMoved(t *testing.T) {
	dir, result, err := trainPastAnother(t, func(path string) error { return os.Rename(path, path+"-moved") })
	if !errors.Is(err, context.Canceled) || result.Dir != "" {
		t.Fatalf("the run ends with %+v, %v", result, err)
	}
	if saved := loadModel(t, (dir + "-moved").Latest()).Training.Episodes; saved != result.Episodes || saved == 0 {
		t.Errorf("the moved folder holds %d of %d games", saved, result.Episodes)
	}
}

func TestARunFailsWhenItsFolderIsDeleted(t *testing.T) {
	if _, _, err := trainPastAnother(t, os.RemoveAll); err == nil || !strings.Contains(err.Error(), "was deleted during the run") {
		t.Errorf("the run ends with %v", err)
	}
}
