// Package rundir knows the files of a run folder.
package rundir

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gofrs/flock"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// ConfigName is the name of the resolved config in a run folder.
const ConfigName = "config.yaml"

const lockName = ".lock"

// ErrInUse is the cause of an error about a folder that another run has locked.
var ErrInUse = errors.New("the folder is in use")

// Dir is the path of a run folder.
type Dir string

// Config returns the path of the resolved config.
func (d Dir) Config() string { return d.join(ConfigName) }

// Latest returns the path of the checkpoint.
func (d Dir) Latest() string { return d.join("latest.safetensors") }

// Best returns the path of the model that did best in validation.
func (d Dir) Best() string { return d.join("best.safetensors") }

// Metrics returns the path of the learning curves.
func (d Dir) Metrics() string { return d.join("metrics.jsonl") }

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
	return "", fault.Inputf("%s is a folder, but not a run folder: it has no %s", d, filepath.Base(d.Latest()))
}

// Lock creates the folder if need be and takes it for this process, until
// unlock is called or the process ends.
func (d Dir) Lock() (unlock func(), err error) {
	if info, err := os.Stat(string(d)); err == nil && !info.IsDir() {
		return nil, fault.Inputf("%s is a file, so it cannot be a run folder", d)
	}
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return nil, fmt.Errorf("cannot create the run folder: %w", err)
	}
	lock := flock.New(d.join(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)) // NFS locks only what is open for writing
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot write in the run folder %s: %w", d, err)
	} else if !locked {
		return nil, fault.Asf(ErrInUse, "%s is in use: another process is training in it", d)
	}
	for _, path := range []string{d.Config(), d.Latest(), d.Best()} {
		atomicfile.Sweep(path)
	}
	return func() { _ = lock.Unlock() }, nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// Default returns the folder for a run that was given none: the first free one
// of runs/NAME, runs/NAME-2 and so on, or for resuming the last one taken.
func Default(name string, resume bool) Dir {
	base := filepath.Join("runs", fmt.Sprintf("%.50s", unsafeInName.ReplaceAllString(cmp.Or(name, "run"), "_")))
	last, next := Dir(base), Dir(base)
	for number := 2; next.Started(); number++ {
		last, next = next, Dir(fmt.Sprintf("%s-%d", base, number))
	}
	if resume {
		return last
	}
	return next
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
