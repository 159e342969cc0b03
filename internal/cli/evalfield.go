package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/roster"
)

// field is the agents of one evaluation.
type field []*roster.Agent

func openField(names []string) (field, error) {
	var f field
	for _, name := range names {
		agent, err := roster.Open(name)
		if err != nil {
			f.close()
			return nil, err
		}
		f = append(f, agent)
	}
	return f, nil
}

func (f field) close() {
	for _, agent := range f {
		agent.Close()
	}
}

// rules returns those of the first model, or else the standard ones.
func (f field) rules() board.Rules {
	for _, agent := range f {
		if agent.Model != nil {
			return agent.Rules()
		}
	}
	return board.Standard()
}

// noteOtherRules names the models that play under rules that they were not trained for.
func (f field) noteOtherRules(cmd *cobra.Command, rules board.Rules) {
	for _, agent := range f {
		if own := agent.Rules(); agent.Model != nil && own != rules {
			cmd.PrintErrf("Note: %s was trained for goal %d with a chance of a 4 of %v; these games have %d and %v.\n",
				agent.Name, own.Goal, own.FourChance, rules.Goal, rules.FourChance)
		}
	}
}

func (f field) players(rules board.Rules, options search.Options) ([]eval.Player, error) {
	players := make([]eval.Player, len(f))
	for i, agent := range f {
		var err error
		if players[i], err = agent.Player(rules, options); err != nil {
			return nil, err
		}
	}
	return players, nil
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
			meter.show(float64(done)/float64(options.Games), people.Sprintf("%d of %d games", done, options.Games))
		}
		if each == nil {
			return nil
		}
		return each(game)
	}
	return eval.Compare(ctx, players, options)
}
