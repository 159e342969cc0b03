package sweep

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/train"
)

// Work carries out the job in a run's folder, from wherever it last stopped:
// it trains, evaluates and writes the result. If ctx ends first, it saves and
// returns the cause.
func Work(ctx context.Context, folder string) error {
	path := filepath.Join(folder, jobFile)
	job, err := readJSON[job](path)
	if err != nil {
		return fault.Input(err)
	}
	recipe, err := train.ParseRecipe(path, job.Config)
	if err != nil {
		return err
	}
	dir, resultPath := rundir.Dir(folder), filepath.Join(folder, resultFile)
	planned, err := config.Parse(path, job.Config)
	if err != nil {
		return err
	}
	r, err := readJSON[result](resultPath)
	if err != nil || !r.spends(planned.Train.Budget) {
		if err := job.checkInputs(folder, inputsOf(planned)); err != nil {
			return err
		}
		// The result of a smaller budget is about to describe weights that are gone.
		if err := removeIfThere(resultPath); err != nil {
			return err
		}
		trained, err := train.Run(ctx, recipe, train.Options{Dir: folder, Resume: dir.Started()})
		if err != nil {
			return err
		}
		if trained.Dir == "" {
			return fmt.Errorf("%s was moved during the run", folder)
		}
		r = &result{Train: trained.Totals}
	}
	if r.Eval != job.Eval {
		r.Eval, r.Partial, r.Summary = job.Eval, nil, nil
	}
	if r.Summary != nil {
		return nil
	}
	return cmp.Or(r.evaluate(ctx, dir, recipe), writeJSON(resultPath, r))
}

// evaluate plays the games that are still missing. They are test games, which neither training nor validation has seen.
func (r *result) evaluate(ctx context.Context, dir rundir.Dir, recipe *train.Recipe) error {
	name := string(dir)
	if r.Eval.Model == "latest" {
		name = dir.Latest()
	}
	agent, err := eval.Open(name)
	if err != nil {
		return err
	}
	defer agent.Close()
	searching := eval.DefaultSearch(ctx)
	if searching.Depth, err = search.ParseDepth(r.Eval.Depth); err != nil {
		return err
	}
	player, err := agent.Player(agent.Rules(), searching)
	if err != nil {
		return err
	}
	tally := cmp.Or(r.Partial, eval.NewTally(player.Rules.Goal))
	r.Partial = tally
	played, err := eval.Play(ctx, player, eval.Options{
		Seed: uint64(r.Eval.Seed), First: tally.Games, Games: r.Eval.Games - tally.Games,
		Workers: recipe.Workers(), UntilWin: r.Eval.UntilWin,
		Each: func(game *eval.Game) error {
			if ctx.Err() == nil { // a search that is told to stop plays badly
				tally.Add(game)
			}
			return context.Cause(ctx)
		},
	})
	if played == nil {
		return err
	}
	tally.Seconds += played.Seconds
	tally.WorkerSeconds += played.WorkerSeconds
	if err != nil {
		return err
	}
	summary := eval.Summarise(recipe.Name(), tally)
	r.Partial, r.Summary = nil, &summary
	return nil
}
