// Package rundir knows the files of a run folder.
package rundir

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rl2048/rl2048/internal/fault"
)

// The files of a run folder.
const (
	ConfigName  = "config.yaml"
	LatestName  = "latest.safetensors"
	BestName    = "best.safetensors"
	MetricsName = "metrics.jsonl"
	lockName    = ".lock"
)

// Dir is the path of a run folder.
type Dir string

// Config returns the path of the resolved config.
func (d Dir) Config() string { return d.join(ConfigName) }

// Latest returns the path of the checkpoint.
func (d Dir) Latest() string { return d.join(LatestName) }

// Best returns the path of the model that did best in validation.
func (d Dir) Best() string { return d.join(BestName) }

// Metrics returns the path of the learning curves.
func (d Dir) Metrics() string { return d.join(MetricsName) }

func (d Dir) join(name string) string { return filepath.Join(string(d), name) }

// Started reports whether a run has begun in the folder.
func (d Dir) Started() bool {
	return exists(d.Config()) || exists(d.Latest()) || exists(d.Best()) || exists(d.Metrics())
}

// Claimed reports whether a run has begun in the folder, or was killed just before it could.
func (d Dir) Claimed() bool { return d.Started() || exists(d.join(lockName)) }

// HasCheckpoint reports whether the run has saved a checkpoint.
func (d Dir) HasCheckpoint() bool { return exists(d.Latest()) }

// Model returns the file that stands for the run: its best model, or else its checkpoint.
func (d Dir) Model() (string, error) {
	for _, path := range []string{d.Best(), d.Latest()} {
		if exists(path) {
			return path, nil
		}
	}
	if d.Started() {
		return "", fault.Inputf("the run in %s has not saved a model yet", d)
	}
	return "", fault.Inputf("%s is a folder, but not a run folder: it has no %s", d, LatestName)
}

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// numbered returns runs/NAME, runs/NAME-2 and so on: the folders for runs that were given none.
func numbered(name string, number int) Dir {
	path := filepath.Join("runs", fmt.Sprintf("%.50s", unsafeInName.ReplaceAllString(cmp.Or(name, "run"), "_")))
	if number > 1 {
		path += fmt.Sprint("-", number)
	}
	return Dir(path)
}

// Last returns the last folder that [LockNext] gave to a run of a name, or the first if there is none.
func Last(name string) Dir {
	number := 1
	for numbered(name, number).Started() && numbered(name, number+1).Started() {
		number++
	}
	return numbered(name, number)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
