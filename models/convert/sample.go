package convert

import (
	"context"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/models"
)

const (
	sampleSize = 20_000
	sampleSeed = 1
	// thinning is the moves for each position taken on a large board, where one game could fill the sample.
	thinning = 16
)

// sample is positions in the order of play, the last of each game included, as one model rates them.
type sample struct {
	rules     board.Rules
	positions []grid.Position
	worths    []agent.Worths
}

// Comparison counts the positions in which an export moves otherwise than its source, without search.
type Comparison struct {
	Positions int     `json:"positions"`
	Different int     `json:"different_moves"`
	Rate      float64 `json:"different_move_rate"`
}

func greedy(m *models.Model) agent.PolicyOf[grid.Grid] {
	newPolicy, _ := models.PoliciesOf[grid.Grid](m, m.Rules(), search.Options{}) // a model plays by its own rules
	return newPolicy()
}

// playSample plays the games that eval plays by default.
func playSample(ctx context.Context, name string, m *models.Model) (*sample, error) {
	game, err := env.NewOf[grid.Grid](m.Rules())
	if err != nil {
		return nil, err
	}
	s := &sample{m.Rules(), make([]grid.Position, sampleSize), make([]agent.Worths, sampleSize)}
	policy := greedy(m)
	var step env.StepOf[grid.Grid]
	for i, number, over := 0, uint64(0), true; i < sampleSize; {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if over {
			step = game.Reset(rng.Seed(sampleSeed, rng.Test, number))
			number++
		}
		s.positions[i] = game.Position()
		policy.Rate(s.positions[i:i+1], nil, s.worths[i:i+1])
		move := agent.Best(&s.worths[i])
		if over = step.Done(); over || !m.Rules().Large() || step.Moves%thinning == 0 {
			i++
		}
		if over {
			continue
		}
		if step = game.Step(move); step.Illegal {
			return nil, fault.Inputf("%s gives a value that is not a finite number: its weights are too large", name)
		}
	}
	return s, nil
}

// ratedBy returns the same positions as another model rates them.
func (s *sample) ratedBy(m *models.Model) *sample {
	const batch = 64
	other := &sample{s.rules, s.positions, make([]agent.Worths, len(s.positions))}
	policy := greedy(m)
	for at := 0; at < len(s.positions); at += batch {
		end := min(at+batch, len(s.positions))
		policy.Rate(s.positions[at:end], nil, other.worths[at:end])
	}
	return other
}

func (s *sample) compare(other *sample) *Comparison {
	var c Comparison
	for i := range s.positions {
		if s.positions[i].Legal == 0 {
			continue
		}
		c.Positions++
		if agent.Best(&s.worths[i]) != agent.Best(&other.worths[i]) {
			c.Different++
		}
	}
	c.Rate = float64(c.Different) / float64(c.Positions)
	return &c
}
