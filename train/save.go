package train

import (
	"encoding/json"

	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

func (s *session) model() *model.Contents {
	return &model.Contents{
		Rules: s.recipe.Rules.Board(), Objective: s.objective, Network: s.trainable.network(), Config: s.yaml, DType: model.F32,
		Training: model.Training{Episodes: s.Episodes, Moves: s.Moves, Seconds: s.Seconds, Validation: s.validated},
	}
}

// save writes the checkpoint.
func (s *session) save() (err error) {
	if err := s.logTraining(0); err != nil {
		return err
	}
	if s.MetricsMark, err = s.log.Mark(); err != nil {
		return err
	}
	if err := s.snapshot(); err != nil {
		return err
	}
	state := s.trainable.state()
	if s.replicas != nil {
		state = append(state, s.replicas.state()...)
	}
	record, err := json.Marshal(s.progress)
	if err != nil {
		return err
	}
	if err := s.write(rundir.LatestName, func(target atomicfile.Target) error {
		return s.model().SaveCheckpoint(target, model.Resume{Progress: record, Tensors: state})
	}); err != nil {
		return err
	}
	if s.recipe.Validation.Games == 0 { // nothing chooses, so the latest is the best
		return s.saveBest()
	}
	return nil
}
