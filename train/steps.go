package train

import (
	"fmt"
	"runtime"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
)

// nextStep goes on to the recipe's next step. It keeps the boards for drills, and drops the games in progress.
func (s *session) nextStep() error {
	if err := s.snapshot(); err != nil {
		return err
	}
	s.Step, s.StepMoves, s.Games = s.Step+1, s.Moves, nil
	return s.beginStep(nil)
}

// beginStep sets up the current step's objective and workers. checkpoint is nil unless the run is being resumed.
func (s *session) beginStep(checkpoint *model.File) error {
	step := &s.step().Config
	settings, err := settingsOf(step)
	if err != nil {
		return err
	}
	s.objective = settings.Objective
	if err := s.trainee.beginStep(step, checkpoint); err != nil {
		return err
	}
	s.workers = make([]worker, step.Learners(runtime.GOMAXPROCS(0)))
	for i := range s.workers {
		if s.workers[i], err = s.trainee.newWorker(settings); err != nil {
			return err
		}
		var saved td.Snapshot
		if i < len(s.Games) {
			saved.Episodes = s.Games[i]
		}
		if i < len(s.Drills) {
			saved.Drills = s.Drills[i]
		}
		if err := s.workers[i].Restore(saved); err != nil {
			return fmt.Errorf("%s: %w", s.dir.Latest(), err)
		}
	}
	return nil
}

// snapshot brings the workers' part of the progress up to date.
func (s *session) snapshot() error {
	s.Games, s.Drills = nil, nil
	for _, w := range s.workers {
		saved, err := w.Snapshot()
		if err != nil {
			return err
		}
		if s.Games = append(s.Games, saved.Episodes); saved.Drills != nil {
			s.Drills = append(s.Drills, saved.Drills)
		}
	}
	return nil
}

func settingsOf(step *config.Config) (td.Settings, error) {
	rules, train := step.Rules.Board(), &step.Train
	objective, err := reward.New(step.Objective.Spec(rules), rules)
	if err != nil {
		return td.Settings{}, err
	}
	starts, err := loadStarts(step)
	return td.Settings{
		Seed: uint64(step.Seed), Rules: rules, Objective: objective, Lambda: float32(train.Lambda),
		Interleave: train.Interleave, MoveLimit: train.StepLimit,
		Starts: starts, Drills: td.Drills(train.Drills), Practice: train.Learning(rules.Goal),
	}, err
}
