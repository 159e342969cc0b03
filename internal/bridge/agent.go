package bridge

import (
	"context"
	"math"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
)

// openedAgent lives as long as the process: Python gives each agent a process of its own.
type openedAgent struct {
	*eval.Agent
	rules board.Rules
	// adviser is that of the latest depth. A search keeps tables that are slow to make.
	adviser *player.Adviser
	depth   string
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
		Rules  player.RuleChanges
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
	if a.rules, err = asked.Rules.Over(a.Rules()); err != nil {
		return message{}, err
	}
	if _, err := a.Player(a.rules, search.Options{}); err != nil {
		return message{}, err
	}
	facts := agentFacts{Rules: a.rules, Kind: "baseline"}
	if len(a.Legs()) > 1 {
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

// speakerFacts say who rated a board.
type speakerFacts struct {
	By   string      `json:"by"`
	Unit player.Unit `json:"unit"`
	Note string      `json:"note"`
}

// rate gives the four worths of each board, as float32. Advice adds a byte for each board: its place in the list of speakers.
func (a *openedAgent) rate(ctx context.Context, request message) (message, error) {
	var asked struct {
		Depth  string
		Seed   uint64
		Advice bool
	}
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	if a.adviser == nil || a.depth != asked.Depth {
		options, err := searchTo(ctx, asked.Depth)
		if err != nil {
			return message{}, err
		}
		if a.adviser, err = player.NewAdviser(a.Agent, a.rules, options); err != nil {
			return message{}, err
		}
		a.depth = asked.Depth
	}
	adviser := a.adviser
	if !asked.Advice {
		adviser = adviser.Alone()
	}
	var boards []grid.Grid
	for cells := range slices.Chunk(request.data, grid.Cells(a.rules)) {
		boards = append(boards, gridOf(cells))
	}
	ratings, err := adviser.RateAll(ctx, boards, asked.Seed)
	if err != nil {
		return message{}, err
	}
	var worths, places []byte
	speakers, placeOf := []speakerFacts{}, map[player.Rating]byte{}
	for _, rating := range ratings {
		for _, worth := range rating.Worths {
			worths = wire.AppendUint32(worths, math.Float32bits(worth))
		}
		if rating.Worths = (agent.Worths{}); asked.Advice {
			if _, listed := placeOf[rating]; !listed {
				placeOf[rating], speakers = byte(len(speakers)), append(speakers, speakerFacts{rating.By.Name, rating.Unit, rating.Note()})
			}
			places = append(places, placeOf[rating])
		}
	}
	reply, err := withJSON(done, map[string][]speakerFacts{"speakers": speakers})
	reply.data = slices.Concat(worths, places)
	return reply, err
}
