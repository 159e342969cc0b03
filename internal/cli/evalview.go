package cli

import (
	"context"
	"time"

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

// noteTiles names the players that met tiles which they cannot tell apart.
func noteTiles(cmd *cobra.Command, players []eval.Player, result *eval.Result) {
	for i, entry := range result.Entries {
		largest := 0
		for tile := range entry.Tally.Largest {
			largest = max(largest, tile)
		}
		printNotes(cmd, players[i].TileNote(largest))
	}
}

// compareInView is eval.Compare with its progress shown. After a failure, unlike an interruption, there is no result.
func compareInView(ctx context.Context, players []eval.Player, options eval.Options) (*eval.Result, error) {
	const showEvery = 100 * time.Millisecond
	defer outliveReaders()()
	meter, each, shown := newMeter(), options.Each, time.Time{}
	defer meter.close()
	options.Each = func(game *eval.Game) error {
		if done := game.Number - options.First + 1; time.Since(shown) >= showEvery {
			shown = time.Now()
			meter.show(float64(done)/float64(options.Games), human.Printer.Sprintf("%d of %d games", done, options.Games))
		}
		if each == nil {
			return nil
		}
		return each(game)
	}
	result, err := eval.Compare(ctx, players, options)
	if err != nil && !interrupted(ctx, err) {
		return nil, err
	}
	return result, err
}
