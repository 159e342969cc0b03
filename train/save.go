package train

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/models"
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

// validateSource validates the weights of network.from as their own file plays
// them, so that the run's best model is no worse than the one that it began with.
func (s *session) validateSource(ctx context.Context) error {
	if s.sourceObjective == nil {
		return nil
	}
	own := s.objective
	s.objective = s.sourceObjective
	err := s.validate(ctx)
	s.objective, s.sourceObjective, s.validated = own, nil, nil
	return err
}

func (s *session) saveBest() error {
	return s.write(rundir.BestName, func(target atomicfile.Target) error { return s.model().SaveTo(target, model.F32) })
}

// validate plays the validation games, and saves the model if it is the best
// so far. If ctx ends meanwhile, it does nothing.
func (s *session) validate(ctx context.Context) error {
	if s.recipe.Validation.Games == 0 || s.validated != nil || ctx.Err() != nil {
		return nil //nolint:nilerr // as below
	}
	if err := s.logTraining(0); err != nil {
		return err
	}
	forWins := s.recipe.Objective.Kind == reward.KindRisk
	tally, err := s.playValidation(ctx, forWins)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // the caller saves, and then reports the signal
	} else if err != nil {
		return err
	}
	point, _ := s.point(metrics.Validation)
	point.SetGames(tally)
	if err := s.log.Add(point); err != nil {
		return err
	}
	s.validated = &model.Validation{Games: tally.Games, WinRate: point.WinRate, MeanScore: point.MeanScore}
	// A tie goes to the later model, which has learned more.
	if s.best != nil && (forWins && point.WinRate < s.best.WinRate || !forWins && point.MeanScore < s.best.MeanScore) {
		return nil
	}
	s.best = s.validated
	return s.saveBest()
}

// playValidation plays the validation games, or the first of them whose moves add up to the limit.
func (s *session) playValidation(ctx context.Context, untilWin bool) (tally *eval.Tally, err error) {
	m := s.model()
	const name = "the model in training"
	player, err := (&eval.Agent{Name: name, Model: models.FromContents(name, m)}).Player(m.Rules, search.Options{})
	if err != nil {
		return nil, err
	}
	inAll, eachGame := s.recipe.Validation.MoveLimits(m.Rules)
	moves, enough := int64(0), errors.New("the validation has had its moves")
	tally, err = eval.Play(ctx, player, eval.Options{
		Seed: uint64(s.recipe.Seed), Validation: true, Games: s.recipe.Validation.Games,
		Workers: s.recipe.Workers, UntilWin: untilWin, MoveLimit: eachGame,
		Each: func(game *eval.Game) error {
			if moves += game.Moves; inAll > 0 && moves >= inAll {
				return enough
			}
			return nil
		},
	})
	if errors.Is(err, enough) {
		return tally, nil
	}
	return tally, err
}
