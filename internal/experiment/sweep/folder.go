package sweep

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/train"
)

// The files that a sweep adds to a run folder.
const (
	jobFile    = "job.json"
	resultFile = "result.json"
	logFile    = "job.log"
)

// Run is one setting with one seed.
type Run struct {
	Dir  string
	Seed int64

	setting *setting
	eval    Evaluation
}

// job is all that a process needs to carry out a run, so that a queued run does not depend on the sweep file.
type job struct {
	Config string     `json:"config"`
	Eval   Evaluation `json:"eval"`
}

// result is what a run came to. It is written once training has ended.
type result struct {
	Train train.Totals `json:"train"`
	Eval  Evaluation   `json:"eval"`
	// Partial holds the games of an evaluation that was stopped, and Summary those of one that ended.
	Partial *eval.Tally   `json:"partial,omitempty"`
	Summary *eval.Summary `json:"summary,omitempty"`
}

func (r *Run) config() *config.Config {
	c := r.setting.config
	c.Seed = r.Seed
	return &c
}

// finished returns the run's result, if it has been evaluated as the sweep now asks.
func (r *Run) finished() (*result, bool) {
	done, err := readJSON[result](filepath.Join(r.Dir, resultFile))
	return done, err == nil && done.Eval == r.eval && done.Summary != nil
}

// checkUnchanged refuses to pass off a run of other settings as this one.
func (r *Run) checkUnchanged() error {
	path := rundir.Dir(r.Dir).Config()
	if _, err := os.Stat(path); err != nil {
		return nil //nolint:nilerr // the run has not begun
	}
	saved, err := config.Load(path)
	if err != nil {
		return err
	}
	changes, err := saved.Changes(r.config())
	if err != nil {
		return err
	}
	for _, change := range changes {
		if !change.Under("name", "workers", "checkpoint", "metrics") {
			return fault.Inputf("%s was run with %s %s, which is now %s: remove %s to run it again, or choose another --out",
				r.Dir, change.Key, change.Old, change.New, filepath.Dir(r.Dir))
		}
	}
	return nil
}

// Pending returns the runs that are not finished. It changes nothing.
func (s *Sweep) Pending() ([]*Run, error) {
	if rundir.Dir(s.Dir).Started() {
		return nil, fault.Inputf("%s holds a single run, not a sweep: choose another --out", s.Dir)
	}
	var pending []*Run
	for _, r := range s.Runs() {
		if err := r.checkUnchanged(); err != nil {
			return nil, err
		}
		if _, done := r.finished(); !done {
			pending = append(pending, r)
		}
	}
	return pending, nil
}

// prepare makes the run's folder and leaves its job there.
func (r *Run) prepare() error {
	text, err := r.config().YAML()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.Dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.Dir, logFile), nil, 0o666); err != nil {
		return err
	}
	return writeJSON(filepath.Join(r.Dir, jobFile), job{Config: text, Eval: r.eval})
}

// failure says why a run is not finished, from the log of its last attempt.
func (r *Run) failure() string {
	log, _ := os.ReadFile(filepath.Join(r.Dir, logFile)) // no log is no attempt
	text := strings.TrimSpace(string(log))
	if text == "" {
		return "not finished"
	}
	return strings.TrimPrefix(text[strings.LastIndexByte(text, '\n')+1:], "rl2048: ")
}

func readJSON[T any](path string) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func writeJSON[T any](path string, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(data, '\n'))
}

// Tested returns a sweep's evaluation of the run in a folder, or nil if there is none.
func Tested(folder string) *eval.Summary {
	done, err := readJSON[result](filepath.Join(folder, resultFile))
	if err != nil {
		return nil
	}
	return done.Summary
}
