package train

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
)

// nextStep goes on to the recipe's next step. It keeps the pools of boards, and drops the games in progress.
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
	s.dropReplicas()
	if err := s.trainable.beginStep(step, checkpoint); err != nil {
		return err
	}
	s.workers = make([]worker, step.Learners(runtime.GOMAXPROCS(0)))
	trainables := s.replicate(step)
	if s.replicas != nil && checkpoint != nil && checkpoint.Has(s.replicas.state()[0].Name) {
		if err := checkpoint.ReadWeights(s.replicas.state()); err != nil {
			return err
		}
	}
	for i := range s.workers {
		if s.workers[i], err = trainables[i].newWorker(settings); err != nil {
			return err
		}
		var saved td.Snapshot
		if i < len(s.Games) {
			saved.Episodes = s.Games[i]
		}
		if i < len(s.Drills) {
			saved.Drills = s.Drills[i]
		}
		if i < len(s.Stages) {
			saved.Stages = s.Stages[i]
		}
		if err := s.workers[i].Restore(saved); err != nil {
			return fmt.Errorf("%s: %w", s.dir.Latest(), err)
		}
	}
	return nil
}

// replicate returns whom each worker trains: a copy of its own if the step asks for merges, and if they can be had.
func (s *session) replicate(step *config.Config) []trainable {
	trainables := slices.Repeat([]trainable{s.trainable}, len(s.workers))
	original, isTables := s.trainable.(*trainableTables)
	if !isTables || step.Train.MergeEvery == 0 || len(trainables) == 1 {
		return trainables
	}
	err := fmt.Errorf("there are more than %d", config.MostReplicas)
	if original.Promotes() {
		err = errors.New("weights that are promoted cannot be merged (network.stages)")
	} else if len(trainables) <= config.MostReplicas {
		s.replicas, err = newReplicas(original, len(trainables))
	}
	if err != nil {
		s.note(fmt.Sprintf("The workers share one set of tables, and train.merge_every has no effect: %v.", err))
		return trainables
	}
	for i, network := range s.replicas.copies {
		replica := *original
		replica.Network = network
		trainables[i] = &replica
	}
	return trainables
}

func (s *session) dropReplicas() {
	if s.replicas != nil {
		s.replicas.close()
		s.replicas = nil
	}
}

// snapshot brings the workers' part of the progress up to date.
func (s *session) snapshot() error {
	s.Games, s.Drills, s.Stages = nil, nil, nil
	for _, w := range s.workers {
		saved, err := w.Snapshot()
		if err != nil {
			return err
		}
		if s.Games = append(s.Games, saved.Episodes); saved.Drills != nil {
			s.Drills = append(s.Drills, saved.Drills)
		}
		if train := &s.step().Train; train.Starts.Cycle != 0 || train.Stretches.Share > 0 {
			s.Stages = append(s.Stages, saved.Stages)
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
	var drills td.Drills
	if step.CanDrill() {
		drills = td.Drills(train.Drills)
	}
	drills.Pool = max(1, drills.Pool/step.Learners(runtime.GOMAXPROCS(0))) // so that boards grow no older with more workers
	starts, err := loadStarts(step)
	return td.Settings{
		Seed: uint64(step.Seed), Rules: rules, Objective: objective, Lambda: float32(train.Lambda), NStep: train.NStep,
		Sample: step.Samples(), Interleave: train.Interleave, MoveLimit: train.StepLimit, PastGoal: step.TrainsAfterGoal(),
		Starts: starts, Drills: drills, Stretches: td.Stretches(train.Stretches), Practice: train.Learning(rules.Goal),
	}, err
}
