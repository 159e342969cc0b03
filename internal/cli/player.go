package cli

import (
	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/eval"
)

// openPlayer opens an agent, to play as the flags say. The caller closes it.
func openPlayer(cmd *cobra.Command, name string, searching *searchFlags, ruling *ruleFlags) (
	agent *eval.Agent, player eval.Player, options search.Options, err error,
) {
	if options, err = searching.options(cmd); err != nil {
		return nil, player, options, err
	}
	if agent, err = eval.Open(name); err != nil {
		return nil, player, options, err
	}
	rules, err := ruling.over(cmd, agent.Rules())
	if err == nil {
		player, err = agent.Player(rules, options)
	}
	if err != nil {
		agent.Close()
	}
	return agent, player, options, err
}
