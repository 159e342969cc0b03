package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/models"
)

// closingTime keeps a slow model from holding up the end of training.
const closingTime = 5 * time.Second

// compareWithBaselines prints a short table of a run's model and baselines that, like it, do not search.
func compareWithBaselines(cmd *cobra.Command, dir rundir.Dir, workers int) error {
	// By its path, since a run folder may have a baseline's name.
	path, err := dir.Model()
	if err != nil {
		return err
	}
	trained, err := models.Load(path)
	if err != nil {
		return err
	}
	defer trained.Close()
	baselines, err := eval.OpenAll("winfirst", "snake", "corner", "smoothness", "greedy", "random")
	if err != nil {
		return err
	}
	players, err := append(eval.Agents{{Name: string(dir), Model: trained}}, baselines...).Players(trained.Rules(), search.Options{})
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeoutCause(cmd.Context(), closingTime,
		fmt.Errorf("the evaluation after training is limited to %v; rl2048 eval has no limit", closingTime))
	defer cancel()
	// On a large board, hardly a game would end in that time unless the goal ends it.
	untilWin := grid.Large(trained.Rules()) && trained.Objective().Spec().Kind == reward.KindRisk
	result, err := compareInView(ctx, players, eval.Options{Seed: defaultSeed, Games: defaultGames, Workers: workers, UntilWin: untilWin})
	if cause := context.Cause(cmd.Context()); cause != nil {
		return cause
	} else if result == nil {
		return err
	}
	return result.Report().WriteBriefTable(cmd.OutOrStdout())
}
