package sweep

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// Pending returns the runs that are not finished, after checking that those
// in the folder are the runs that the sweep now asks for. It changes no file.
func (s *Sweep) Pending() ([]*Run, error) {
	if rundir.Dir(s.Dir).Started() {
		return nil, fault.Inputf("%s holds a single run, not a sweep: choose another --out", s.Dir)
	}
	for _, name := range []string{bestFile, rankingFile, manifestFile} {
		if err := ownfile.Check(filepath.Join(s.Dir, name), ownfile.Summary); err != nil {
			return nil, err
		}
	}
	var pending []*Run
	for _, r := range s.Runs() {
		if err := cmp.Or(r.checkConfig(), s.checkInputs(r)); err != nil {
			return nil, err
		}
		if _, done := r.finished(); !done {
			pending = append(pending, r)
		}
	}
	return pending, nil
}

func (r *Run) begun() bool {
	_, err := os.Stat(rundir.Dir(r.Dir).Config())
	return err == nil
}

// checkConfig refuses to pass off a run of other settings as this one.
func (r *Run) checkConfig() error {
	if !r.begun() {
		return nil
	}
	saved, err := config.Load(rundir.Dir(r.Dir).Config())
	if err != nil {
		return err
	}
	changes, err := saved.Changes(r.config())
	if err != nil {
		return err
	}
	for _, change := range changes {
		advice := fmt.Sprintf("remove %s to run it again, or choose another --out", filepath.Dir(r.Dir))
		switch {
		case change.Under(freeKeys...):
			continue
		case !change.Under(budgetKeys...):
		case covers(r.config().Train.Budget, saved.Train.Budget):
			r.extending = rundir.Dir(r.Dir).HasCheckpoint()
			continue
		default:
			advice = "a budget can only grow, so " + advice
		}
		return fault.Inputf("%s was run with %s %s, which is now %s: %s", r.Dir, change.Key, change.Old, change.New, advice)
	}
	return nil
}

// covers reports whether no limit of a budget is tighter than in an old one.
func covers(budget, old config.Budget) bool {
	looser := func(limit, old int64) bool { return limit == 0 || old != 0 && limit >= old }
	return looser(budget.Episodes, old.Episodes) && looser(budget.Moves, old.Moves) && looser(int64(budget.Time), int64(old.Time))
}

// pacedByBudget reports whether a run's course, and not only its end, depends on the size of its budget.
func pacedByBudget(recipe *config.Recipe) bool {
	schedule := recipe.Plan[0].Train.Schedule
	return len(recipe.Plan) > 1 || schedule.Kind != "constant" && schedule.Moves == 0
}

// checkInputs refuses to pool runs that read different content under one name.
func (s *Sweep) checkInputs(r *Run) error {
	inputs := inputsOf(r.setting.recipe)
	s.digests.read(inputs)
	if len(inputs) == 0 || !r.begun() {
		return nil
	}
	recorded := r.lastJob().Inputs
	if in, agreed := s.digests.agree(recorded, inputs); !agreed {
		return fault.Inputf("%s was run when %s (%s) had other content: put that back, remove the runs that used it, or choose another --out", r.Dir, in.name, in.key)
	}
	if r.unrecorded = recorded == nil; r.unrecorded {
		s.note(fmt.Sprintf("Some runs did not record the content of %s (%s), so it is taken to be unchanged.", inputs[0].name, inputs[0].key))
	}
	return nil
}

func (s *Sweep) note(text string) {
	if !slices.Contains(s.Notes, text) {
		s.Notes = append(s.Notes, text)
	}
}

// Begin records in the folder what the sweep is about to do. It comes after [Sweep.Pending].
func (s *Sweep) Begin() error {
	for _, r := range s.Runs() {
		if r.unrecorded {
			if err := r.writeJob(); err != nil {
				return err
			}
		}
	}
	return s.writeManifest()
}
