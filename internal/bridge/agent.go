package bridge

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
)

// openedAgent lives as long as the process: Python gives each agent a process of its own.
type openedAgent struct {
	*eval.Agent
	rules  board.Rules
	engine *grid.Engine
	// policies are those of the latest depth, one for each core. A search keeps tables that are slow to make.
	policies []agent.PolicyOf[grid.Grid]
	depth    string
}

type agentFacts struct {
	Rules     board.Rules  `json:"rules"`
	Kind      string       `json:"kind"`
	Objective *reward.Spec `json:"objective"`
}

func (s *server) openAgent(request message) (message, error) {
	var asked struct {
		Name   string
		Folder folder
		Rules  ruleChanges
	}
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	asked.Folder.enter()
	opened, err := eval.Open(asked.Name)
	if err != nil {
		return message{}, err
	}
	a := &openedAgent{Agent: opened}
	if a.rules, err = asked.Rules.over(a.Rules()); err != nil {
		return message{}, err
	}
	if _, err := a.Player(a.rules, search.Options{}); err != nil {
		return message{}, err
	}
	if a.engine, err = grid.NewEngine(a.rules); err != nil {
		return message{}, err
	}
	facts := agentFacts{Rules: a.rules, Kind: "baseline"}
	if a.Legs() != nil {
		facts.Kind = "relay"
	} else if a.Model != nil {
		facts.Kind, facts.Objective = a.Model.Kind(), new(a.Model.Objective().Spec())
	}
	reply, err := withJSON(done, facts)
	reply.handle, s.agents = uint32(len(s.agents)), append(s.agents, a)
	return reply, err
}

// searchTo returns the program's usual search at a depth. No depth is the agent's own.
func searchTo(ctx context.Context, depth string) (options search.Options, err error) {
	if options = eval.DefaultSearch(ctx); depth != "" {
		options.Depth, err = search.ParseDepth(depth)
	}
	return options, fault.Input(err)
}

func (a *openedAgent) prepare(ctx context.Context, depth string) error {
	if a.policies != nil && a.depth == depth {
		return nil
	}
	options, err := searchTo(ctx, depth)
	if err != nil {
		return err
	}
	player, err := a.Player(a.rules, options)
	if err != nil {
		return err
	}
	policies := make([]agent.PolicyOf[grid.Grid], runtime.GOMAXPROCS(0))
	for i := range policies {
		if policies[i], err = player.GridPolicy(); err != nil {
			return err
		}
	}
	a.policies, a.depth = policies, depth
	return nil
}

// rate gives the four worths of each board, as float32.
func (a *openedAgent) rate(ctx context.Context, request message) (message, error) {
	var asked struct {
		Depth string
		Seed  uint64
	}
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	if err := a.prepare(ctx, asked.Depth); err != nil {
		return message{}, err
	}
	cells := grid.Cells(a.rules)
	worths := make([]agent.Worths, len(request.data)/cells)
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, policy := range a.policies[:min(len(a.policies), len(worths))] {
		group.Go(func() {
			position, seed := make([]grid.Position, 1), []uint64{asked.Seed}
			for i := int(taken.Add(1)) - 1; i < len(worths) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				a.engine.Look(gridOf(request.data[i*cells:][:cells]), &position[0])
				policy.Rate(position, seed, worths[i:i+1])
			}
		})
	}
	group.Wait()
	var reply message
	for i := range worths {
		for _, worth := range worths[i] {
			reply.data = wire.AppendUint32(reply.data, math.Float32bits(worth))
		}
	}
	return reply, context.Cause(ctx)
}
