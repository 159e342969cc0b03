package train

import (
	"context"
	"errors"
	"time"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/models"
)

// stopValidation is how long a run that was told to stop may still validate.
const stopValidation = 2 * time.Second

// validate plays the validation games, logs them, and offers the model as the best. If ctx ends meanwhile, it does nothing.
func (s *session) validate(ctx context.Context) error {
	if s.recipe.Validation.Games == 0 || s.validated != nil || ctx.Err() != nil {
		return nil //nolint:nilerr // as below
	}
	if err := s.logTraining(0); err != nil {
		return err
	}
	tally, err := s.playValidation(ctx)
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
	return s.offerBest(tally)
}

// validateSource validates the weights of network.from as their own file plays them.
func (s *session) validateSource(ctx context.Context) error {
	if s.recipe.Network.From == "" || s.Moves > 0 || s.Source != nil {
		return nil
	}
	own := s.objective
	if s.sourceObjective != nil {
		s.objective = s.sourceObjective
	}
	err := s.validate(ctx)
	s.objective, s.Source, s.validated = own, s.validated, nil
	return err
}

// validateOnStop keeps the folder of a stopped run from standing for an older model than it need.
// It follows the checkpoint and is not logged, so that a resumed run goes on as an unbroken one.
func (s *session) validateOnStop(ctx context.Context) error {
	if s.recipe.Validation.Games == 0 || s.validated != nil || s.Moves == 0 || !s.folder.Has(rundir.BestName) {
		return nil
	}
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopValidation)
	defer cancel()
	tally, err := s.playValidation(brief)
	if err != nil && brief.Err() == nil {
		return err
	}
	return s.offerBest(tally)
}

// playValidation plays the validation games, or the first of them whose moves add up to the limit.
func (s *session) playValidation(ctx context.Context) (tally *eval.Tally, err error) {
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
		Workers: s.recipe.Workers, UntilWin: s.recipe.ByWins(), MoveLimit: eachGame,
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
