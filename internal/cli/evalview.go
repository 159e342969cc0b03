package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
)

// printNotes shows remarks on standard error, apart from the results.
func printNotes(cmd *cobra.Command, notes ...string) {
	for _, note := range notes {
		if note != "" {
			cmd.PrintErrln("Note:", note)
		}
	}
}

// compareInView is eval.Compare with its progress shown. After a failure, unlike an interruption, there is no result.
func compareInView(ctx context.Context, players []eval.Player, options eval.Options) (*eval.Result, error) {
	defer outliveReaders()()
	meter := newMeter()
	defer meter.close()
	options.Progress = func(games, moves int64) {
		meter.show(float64(games)/float64(options.Games), human.Printer.Sprintf("%d of %d games, %s moves", games, options.Games, human.Compact(float64(moves))))
	}
	result, err := eval.Compare(ctx, players, options)
	if err != nil && !interrupted(ctx, err) {
		return nil, err
	}
	return result, err
}
