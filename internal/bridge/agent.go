package bridge

import (
	"context"
	"os"
	"slices"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/models"
)

// openedAgent lives as long as the process: Python gives each agent a process of its own.
type openedAgent struct {
	// Agent is nil for the best one at hand, which only advises and judges.
	*eval.Agent
	rules  board.Rules
	engine *grid.Engine
	// advisers holds that of the latest depth, and of whether it judges. A search keeps tables that are slow to make.
	advisers map[bool]adviserAt
}

type agentFacts struct {
	Rules     board.Rules  `json:"rules"`
	Kind      string       `json:"kind"`
	Objective *reward.Spec `json:"objective"`
	// Files names the models that are not shipped.
	Files []string `json:"files"`
}

func (s *server) openAgent(request message) (message, error) {
	var asked struct {
		Name   *string
		Folder folder
		Copies player.Copies
		Rules  player.RuleChanges
	}
	err := decode(request, &asked)
	if err != nil {
		return message{}, err
	}
	asked.Folder.enter()
	a := &openedAgent{advisers: map[bool]adviserAt{}}
	if asked.Name != nil {
		err = a.open(*asked.Name, asked.Copies, &asked.Rules)
	} else {
		a.rules, err = asked.Rules.ForAdvice(nil)
	}
	if err != nil {
		return message{}, err
	}
	if a.engine, err = grid.NewEngine(a.rules); err != nil {
		return message{}, err
	}
	reply, err := withJSON(done, a.facts())
	reply.handle, s.agents = uint32(len(s.agents)), append(s.agents, a)
	return reply, err
}

func (a *openedAgent) open(name string, copies player.Copies, changes *player.RuleChanges) (err error) {
	if a.Agent, err = player.OpenFrom(name, copies); err != nil {
		return err
	}
	if a.rules, err = changes.Over(a.Rules()); err != nil {
		return err
	}
	_, err = a.Player(a.rules, search.Options{})
	return err
}

func (a *openedAgent) facts() agentFacts {
	facts := agentFacts{Rules: a.rules, Kind: "baseline"}
	if !a.Trained() {
		return facts
	}
	if facts.Kind = "relay"; a.Model != nil {
		facts.Kind, facts.Objective = a.Model.Kind(), new(a.Model.Objective().Spec())
	}
	for _, leg := range a.Legs() {
		if _, err := os.Stat(leg.Name); err == nil || !slices.Contains(models.Names(), leg.Name) {
			facts.Files = append(facts.Files, leg.Name)
		}
	}
	return facts
}

// copyModel writes the very weights that one of the agent's models was loaded with.
func (a *openedAgent) copyModel(request message) error {
	var asked struct{ Name, Path string }
	if err := decode(request, &asked); err != nil {
		return err
	}
	for _, leg := range a.Legs() {
		if leg.Name == asked.Name {
			return leg.Model.Save(asked.Path, "")
		}
	}
	return fault.Inputf("%s has no model %s", a.Name, asked.Name)
}

// searchTo returns the program's usual search at a depth. No depth is the agent's own.
func searchTo(ctx context.Context, depth string) (options search.Options, err error) {
	if options = eval.DefaultSearch(ctx); depth != "" {
		options.Depth, err = search.ParseDepth(depth)
	}
	return options, fault.Input(err)
}
