package bridge

import (
	"context"
	"math"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
)

// role is what an agent is asked as. Any other than these two is an adviser.
type role string

const (
	alone role = "alone"
	judge role = "judge"
)

type adviserAt struct {
	*player.Adviser
	depth string
}

func (a *openedAgent) adviser(ctx context.Context, as role, depth string) (*player.Adviser, error) {
	kept := a.advisers[as == judge]
	if kept.Adviser == nil || kept.depth != depth {
		options, err := searchTo(ctx, depth)
		if err != nil {
			return nil, err
		}
		newAdviser := player.NewAdviser
		if as == judge {
			newAdviser = player.NewJudge
		}
		if kept.Adviser, err = newAdviser(a.Agent, a.rules, options); err != nil {
			return nil, err
		}
		a.advisers[as == judge] = adviserAt{kept.Adviser, depth}
	}
	if as == alone {
		return kept.Alone(), nil
	}
	return kept.Adviser, nil
}

// rate gives the four worths of each board, as float32. Unless the agent is alone, [describe] adds to them.
func (a *openedAgent) rate(ctx context.Context, request message) (reply message, err error) {
	var asked struct {
		Depth string
		Seed  uint64
		Role  role
	}
	if err := decode(request, &asked); err != nil {
		return reply, err
	}
	adviser, err := a.adviser(ctx, asked.Role, asked.Depth)
	if err != nil {
		return reply, err
	}
	var boards []grid.Grid
	for cells := range slices.Chunk(request.data, a.rules.Cells()) {
		boards = append(boards, gridOf(cells))
	}
	ratings, err := adviser.RateAll(ctx, boards, asked.Seed)
	if err != nil {
		return reply, err
	} else if asked.Role != alone {
		return describe(a.engine, boards, ratings)
	}
	for i := range ratings {
		reply.data = appendFloats(reply.data, ratings[i].Worths)
	}
	return reply, nil
}

// speakerFacts say who rated a board.
type speakerFacts struct {
	By   string      `json:"by"`
	Unit player.Unit `json:"unit"`
	Note string      `json:"note"`
}

// describe lists the speakers. For each board it gives the worths, the regrets, and a byte for its speaker's place in that list.
func describe(engine *grid.Engine, boards []grid.Grid, ratings []player.Rating) (message, error) {
	var data []byte
	var p grid.Position
	speakers, placeOf := []speakerFacts{}, map[player.Rating]byte{}
	for i, rating := range ratings {
		engine.Look(boards[i], &p)
		regrets := agent.Worths{1, 1, 1, 1}
		for m, regret := range review.Regrets(&p, &rating) {
			if !math.IsNaN(regret) {
				regrets[m] = float32(regret)
			}
		}
		data = appendFloats(appendFloats(data, rating.Worths), regrets)
		rating.Worths = agent.Worths{}
		if _, listed := placeOf[rating]; !listed {
			placeOf[rating], speakers = byte(len(speakers)), append(speakers, speakerFacts{rating.By.Name, rating.Unit, rating.Note()})
		}
		data = append(data, placeOf[rating])
	}
	reply, err := withJSON(done, speakers)
	reply.data = data
	return reply, err
}

func appendFloats(data []byte, numbers agent.Worths) []byte {
	for _, number := range numbers {
		data = wire.AppendUint32(data, math.Float32bits(number))
	}
	return data
}
