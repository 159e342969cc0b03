package player

import (
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
)

// Agents are agents that are to play the same games.
type Agents []*Agent

// OpenAll is [Open] for each name.
func OpenAll(names ...string) (Agents, error) {
	var all Agents
	for _, name := range names {
		agent, err := Open(name)
		if err != nil {
			all.Close()
			return nil, err
		}
		all = append(all, agent)
	}
	return all, nil
}

// Close frees the weights of the models.
func (all Agents) Close() {
	for _, agent := range all {
		agent.Close()
	}
}

// Rules returns those of the first model, or else the standard ones.
func (all Agents) Rules() board.Rules {
	for _, agent := range all {
		if agent.Trained() {
			return agent.Rules()
		}
	}
	return board.Standard()
}

// Players is [Agent.Player] for each agent.
func (all Agents) Players(rules board.Rules, options search.Options) ([]Player, error) {
	players := make([]Player, len(all))
	for i, agent := range all {
		var err error
		if players[i], err = agent.Player(rules, options); err != nil {
			return nil, err
		}
	}
	return players, nil
}
