package bridge

import (
	"context"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/train"
)

// recipeRequest names a recipe as `rl2048 train` does. A game needs no source.
type recipeRequest struct {
	Source   string
	Settings []string
	Folder   folder
}

// describeRecipe spells a recipe out, so that a pickled game needs no file.
func describeRecipe(request message) (message, error) {
	var asked recipeRequest
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	asked.Folder.enter()
	overlays, err := config.Assignments(asked.Settings)
	if err != nil {
		return message{}, err
	}
	recipe, err := config.LoadGame(asked.Source, overlays...)
	if err != nil {
		return message{}, err
	}
	yaml, err := recipe.YAML()
	if err != nil {
		return message{}, err
	}
	return withJSON(done, struct {
		YAML  string      `json:"yaml"`
		Rules board.Rules `json:"rules"`
	}{yaml, recipe.Rules.Board()})
}

type trainingReport struct {
	Folder string `json:"folder"`
	train.Totals
}

func (s *server) train(ctx context.Context, request message) (message, error) {
	var asked struct {
		recipeRequest
		Out    string
		Resume bool
	}
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	asked.Folder.enter()
	recipe, err := train.LoadRecipe(asked.Source, asked.Settings...)
	if err != nil {
		return message{}, err
	}
	s.watch()
	result, err := train.Run(ctx, recipe, train.Options{Dir: asked.Out, Resume: asked.Resume, Note: s.note, Progress: func(p train.Progress) {
		if m, err := withJSON(progress, trainingReport{p.Dir, p.Totals}); err == nil {
			s.send(m)
		}
	}})
	if err != nil {
		return message{}, err
	}
	return withJSON(done, trainingReport{result.Dir, result.Totals})
}
