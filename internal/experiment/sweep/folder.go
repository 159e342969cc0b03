package sweep

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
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

	sweep   *Sweep
	setting *setting
	// [Sweep.Pending] finds out whether the run has trained under a smaller budget, and whether its job lacks the digests of its inputs.
	extending, unrecorded bool
}

// job is all that a process needs to carry out a run, so that a queued run does not depend on the sweep file.
type job struct {
	Config string     `json:"config"`
	Eval   Evaluation `json:"eval"`
	Inputs digests    `json:"inputs,omitempty"`
	// Extended tells that the run began with a smaller budget.
	Extended bool `json:"extended,omitempty"`
}

// result is what a run came to. It is written once training has ended.
type result struct {
	Train train.Totals `json:"train"`
	Eval  Evaluation   `json:"eval"`
	// Partial holds the games of an evaluation that was stopped, and Summary those of one that ended.
	Partial *eval.Tally   `json:"partial,omitempty"`
	Summary *eval.Summary `json:"summary,omitempty"`
}

func (r *result) spends(budget config.Budget) bool {
	return budget.Spent(r.Train.Episodes, r.Train.Moves, r.Train.Seconds) >= 1
}

func (r *Run) config() *config.Config {
	c := r.setting.recipe.Config
	c.Seed = r.Seed
	return &c
}

// finished returns the run's result, if it has been trained and evaluated as the sweep now asks.
func (r *Run) finished() (*result, bool) {
	done, err := readJSON[result](filepath.Join(r.Dir, resultFile))
	return done, err == nil && done.spends(r.setting.recipe.Train.Budget) && done.Eval == r.sweep.Eval && done.Summary != nil
}

// prepare makes the run's folder and leaves its job there.
func (r *Run) prepare() error {
	if err := os.MkdirAll(r.Dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.Dir, logFile), nil, 0o666); err != nil {
		return err
	}
	return r.writeJob()
}

func (r *Run) writeJob() error {
	text, err := r.config().YAML()
	if err != nil {
		return err
	}
	next := job{Config: text, Eval: r.sweep.Eval, Inputs: digests{}, Extended: r.extending || r.lastJob().Extended}
	for _, in := range inputsOf(r.setting.recipe) {
		next.Inputs[in.name] = r.sweep.digests[in.name]
	}
	return writeJSON(filepath.Join(r.Dir, jobFile), next)
}

// lastJob returns the job in the run's folder, or an empty one.
func (r *Run) lastJob() job {
	if last, err := readJSON[job](filepath.Join(r.Dir, jobFile)); err == nil {
		return *last
	}
	return job{}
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

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Tested returns a sweep's evaluation of the run in a folder, or nil if there is none.
func Tested(folder string) *eval.Summary {
	done, err := readJSON[result](filepath.Join(folder, resultFile))
	if err != nil {
		return nil
	}
	return done.Summary
}
