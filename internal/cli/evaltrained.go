package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/roster"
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
	trained, err := roster.LoadModel(path)
	if err != nil {
		return err
	}
	defer trained.Close()
	baselines, err := openField([]string{"winfirst", "snake", "corner", "smoothness", "greedy", "random"})
	if err != nil {
		return err
	}
	players, err := append(field{{Name: string(dir), Model: trained}}, baselines...).players(trained.Rules, search.Options{})
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(cmd.Context(), closingTime)
	defer cancel()
	result, err := compareInView(ctx, players, eval.Options{Seed: defaultSeed, Purpose: rng.Test, Games: defaultGames, Workers: workers})
	if cause := context.Cause(cmd.Context()); cause != nil {
		return cause
	} else if err != nil && !interrupted(ctx, err) {
		return err
	}
	report := result.Report()
	report.Interrupted = result.Games() < defaultGames
	return report.WriteBriefTable(cmd.OutOrStdout())
}
