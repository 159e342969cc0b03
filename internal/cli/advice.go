package cli

import (
	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/player"
)

// adviceRequest is whom a command is to ask for moves, and under what rules. Close its agents.
type adviceRequest struct {
	agents  player.Agents
	named   *player.Agent // nil if the user named none
	options search.Options
	changes player.RuleChanges
	rules   board.Rules
}

// openAdvice opens the agent that names holds, if any.
func openAdvice(cmd *cobra.Command, names []string, searching *searchFlags, rules *ruleFlags) (r adviceRequest, err error) {
	if r.options, err = searching.options(cmd); err != nil {
		return r, err
	}
	if r.changes, err = rules.changes(cmd); err != nil {
		return r, err
	}
	if r.agents, err = player.OpenAll(names...); err != nil {
		return r, err
	}
	r.named = append(r.agents, nil)[0]
	if r.rules, err = r.changes.ForAdvice(r.named); err != nil {
		r.agents.Close()
	}
	return r, err
}
