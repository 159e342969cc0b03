// Package train carries out a recipe: it trains a network within a budget,
// validates it, and keeps checkpoints, the best model and the learning curves in
// a run folder, from which [github.com/rl2048/rl2048/models.Load] takes the model.
//
// To train a network of your own without a recipe or a folder, see package
// [github.com/rl2048/rl2048/agent/td].
package train

import (
	"context"
	"errors"
	"fmt"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// Options say where a run lives and who watches it.
type Options struct {
	// Dir is the run folder. Without one, a new run takes the first free one of runs/NAME,
	// runs/NAME-2 and so on, and a resumed run the folder of its recipe or else the last of those.
	Dir string
	// Resume continues the run in the folder from the config that it stored. Only what a recipe's own file and settings state changes that.
	Resume bool
	// Progress, if set, is called several times a second, on the goroutine that called [Run].
	Progress func(Progress)
	// Note, if set, takes remarks for the user, such as that a setting has no effect.
	Note func(text string)
}

// Result is what a run has come to.
type Result struct {
	// Dir is the run folder. It is empty if the folder was moved during the run, whose files went with it.
	Dir string
	// ByWins tells that the run ranks its models by wins, and not by their mean score.
	ByWins bool
	Totals
}

// Totals count training alone, over all of a run's resumes.
type Totals struct {
	Episodes       int64   `json:"episodes"`
	Moves          int64   `json:"moves"`
	Seconds        float64 `json:"train_seconds"`
	MovesPerSecond float64 `json:"moves_per_second"`
}

// session is a run while this process has it.
type session struct {
	options Options
	dir     rundir.Dir // the path by which folder was locked
	folder  *rundir.Locked
	*supervisor
	yaml      string
	trainable trainable
	objective *reward.Objective
	workers   []worker
	replicas  *replicas // nil while the workers share the tables
	log       *metrics.Log
	recent    *metrics.Point
	// sourceObjective is the objective of the model in network.from. A resumed run has none.
	sourceObjective *reward.Objective
	// best describes the folder's best model.
	best model.Training
	// validated is the result of the weights as they are now, or nil.
	validated *model.Validation
}

// Run trains to the end of a recipe's budget. If ctx ends first, it saves a
// checkpoint and returns the cause along with the result so far.
func Run(ctx context.Context, recipe *Recipe, options Options) (Result, error) {
	s, err := newSession(recipe, options)
	if err != nil {
		return Result{}, err
	}
	closeAll, err := s.open()
	defer closeAll()
	if err != nil {
		return Result{}, err
	}
	if err := s.train(ctx); err != nil {
		return s.result(), s.explain(err)
	}
	return s.result(), context.Cause(ctx)
}

func newSession(recipe *Recipe, options Options) (*session, error) {
	s := &session{options: options, dir: recipe.folder(recipe.Name(), options), supervisor: newSupervisor(recipe.config)}
	if !options.Resume {
		return s, nil
	}
	stored, err := recipe.resumed(s.dir, recipe.Name())
	if stored == nil {
		return s, err
	}
	s.recipe = stored.config
	changes, err := s.recipe.Changes(&recipe.config.Config)
	if len(changes) > 0 {
		s.note("The run goes on with the config that it stored. A new run would differ in " + config.List(changes) + ".")
	}
	return s, err
}

// explain adds to a failure in training what to change, and what is kept.
func (s *session) explain(err error) error {
	if errors.Is(err, td.ErrDiverged) || errors.Is(err, model.ErrNotFinite) {
		rate, key := s.step().Rate()
		err = fmt.Errorf("%w after %d games: lower %s (it is %g)", td.ErrDiverged, s.Episodes, key, rate)
	}
	if s.folder.Check() != nil { // the checkpoint is gone, or is another run's
		return err
	}
	if !s.folder.Has(rundir.LatestName) {
		return fmt.Errorf("%w; no checkpoint had been saved yet", err)
	}
	if s.folder.Moved() {
		return fmt.Errorf("%w; the folder was moved, and holds the last good checkpoint", err)
	}
	return fmt.Errorf("%w; %s is the last good checkpoint", err, s.dir.Latest())
}

func (s *session) note(text string) {
	if s.options.Note != nil {
		s.options.Note(text)
	}
}

func (s *session) train(ctx context.Context) error {
	validation := newTimer(s.recipe.Validation.Every, s.Seconds)
	checkpoint := newTimer(s.recipe.Checkpoint.Every, s.Seconds)
	if err := s.validateSource(ctx); err != nil {
		return err
	}
	s.pauseAt = s.recipe.Validation.Next(s.Moves)
	for s.spent() < 1 && ctx.Err() == nil {
		if s.spent() >= s.step().Until {
			if err := s.nextStep(); err != nil {
				return err
			}
			continue
		}
		if err := s.play(ctx, min(validation.due, checkpoint.due)); err != nil {
			return err
		}
		if s.spent() >= 1 {
			break
		}
		if validation.rings(s.Seconds) || s.Moves >= s.pauseAt {
			s.pauseAt = s.recipe.Validation.Next(s.Moves)
			if err := s.validate(ctx); err != nil {
				return err
			}
		}
		if ctx.Err() == nil && checkpoint.rings(s.Seconds) {
			if err := s.save(); err != nil {
				return err
			}
		}
	}
	if err := s.validate(ctx); err != nil {
		return err
	}
	if err := s.save(); err != nil {
		return err
	}
	if err := s.validateOnStop(ctx); err != nil {
		return err
	}
	s.noteBest()
	return nil
}
