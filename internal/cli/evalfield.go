package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
)

// noteOtherRules names the models that play under rules that they were not trained for.
func noteOtherRules(cmd *cobra.Command, agents eval.Agents, rules board.Rules) {
	for _, agent := range agents {
		if own := agent.Rules(); agent.Model != nil && own != rules {
			cmd.PrintErrf("Note: %s was trained for goal %d with a chance of a 4 of %v; these games have %d and %v.\n",
				agent.Name, own.Goal, own.FourChance, rules.Goal, rules.FourChance)
		}
	}
}

// compareInView is eval.Compare with its progress shown.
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
	return eval.Compare(ctx, players, options)
}
