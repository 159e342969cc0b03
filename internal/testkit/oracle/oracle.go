// Package oracle solves the smallest boards by brute force, for any objective.
// It shares no code with agent/exact, so that tests can hold each against the other.
package oracle

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Solver holds the values of best play for one objective. It is an
// agent.ValueFunction, for one goroutine.
type Solver struct {
	Engine    *board.Engine
	Objective *reward.Objective
	values    map[board.Board]float64
}

// New returns the solver of a game.
func New(t testing.TB, rules board.Rules, spec reward.Spec) *Solver {
	t.Helper()
	engine, err := board.NewEngine(rules)
	if err != nil {
		t.Fatal(err)
	}
	objective, err := reward.New(spec, rules)
	if err != nil {
		t.Fatal(err)
	}
	return &Solver{engine, objective, map[board.Board]float64{}}
}

// Small returns the standard rules on a smaller board.
func Small(rows, columns, goal int) board.Rules {
	rules := board.Standard()
	rules.Rows, rules.Columns, rules.Goal = rows, columns, goal
	return rules
}

// Value returns the value of an afterstate under best play.
func (s *Solver) Value(after board.Board) float64 {
	value, known := s.values[after]
	if !known {
		value = s.average(after, func(p *board.Position) float64 {
			if p.Legal == 0 {
				return float64(s.Objective.Loss(after))
			}
			worths := s.Worths(p)
			return slices.Max(worths[:])
		}) - float64(s.Objective.Owed(after))
		s.values[after] = value
	}
	return value
}

// Worths returns what each move is worth under best play, with minus infinity for an illegal one.
func (s *Solver) Worths(p *board.Position) (worths [board.Moves]float64) {
	for m := range board.Move(board.Moves) {
		worths[m] = math.Inf(-1)
		if p.Legal.Has(m) {
			gain, discount := s.Objective.Earn(p.Board, p.After[m], p.Points[m])
			if worths[m] = float64(gain); discount != 0 {
				worths[m] += float64(discount) * s.Value(p.After[m])
			}
		}
	}
	return worths
}

// Values implements agent.ValueFunction, so it gives logits for a risk objective.
func (s *Solver) Values(afterstates []board.Board, out []float32) {
	const certain = 30 // a logit that stands for infinity
	output := s.Objective.Output()
	for i, after := range afterstates {
		value := s.Value(after)
		if output.Logistic {
			odds := max(0, value-float64(output.Low)) / max(0, float64(output.High)-value)
			value = max(-certain, min(certain, math.Log(odds)))
		}
		out[i] = float32(value)
	}
}

// Best returns the mean worth of a new game under best play.
func (s *Solver) Best() float64 {
	return s.overStarts(func(p *board.Position) float64 {
		worths := s.Worths(p)
		return slices.Max(worths[:])
	})
}

// Positions returns every position that play can reach and that has a move, in a fixed order.
func (s *Solver) Positions() []board.Position {
	seen := map[board.Board]board.Position{}
	var visit func(p *board.Position) float64
	visit = func(p *board.Position) float64 {
		if _, again := seen[p.Board]; !again && p.Legal != 0 {
			seen[p.Board] = *p
			for m := range board.Move(board.Moves) {
				if _, discount := s.Objective.Earn(p.Board, p.After[m], p.Points[m]); p.Legal.Has(m) && discount != 0 {
					s.average(p.After[m], visit)
				}
			}
		}
		return 0
	}
	s.overStarts(visit)
	var positions []board.Position
	for _, b := range slices.Sorted(maps.Keys(seen)) {
		positions = append(positions, seen[b])
	}
	return positions
}

// Play returns a policy's exact mean score, and its chance of reaching the goal of the rules.
func (s *Solver) Play(policy agent.Policy) (meanScore, winChance float64) {
	goal := s.Engine.Rules().Goal
	meanScore = s.total(policy, func(p *board.Position, m board.Move) float64 { return float64(p.Points[m]) })
	winChance = s.total(policy, func(p *board.Position, m board.Move) float64 {
		if p.After[m].Reached(goal) && !p.Board.Reached(goal) {
			return 1
		}
		return 0
	})
	return meanScore, winChance
}

// total returns the mean sum of what a policy's moves pay in a game.
func (s *Solver) total(policy agent.Policy, pay func(*board.Position, board.Move) float64) float64 {
	totals := map[board.Board]float64{}
	var from func(p *board.Position) float64
	from = func(p *board.Position) float64 {
		total, known := totals[p.Board]
		if !known && p.Legal != 0 {
			var worths [1]agent.Worths
			policy.Rate([]board.Position{*p}, []uint64{0}, worths[:])
			m := agent.Best(&worths[0])
			total = pay(p, m) + s.average(p.After[m], from)
			totals[p.Board] = total
		}
		return total
	}
	return s.overStarts(from)
}

func (s *Solver) overStarts(of func(*board.Position) float64) float64 {
	return s.average(0, func(first *board.Position) float64 { return s.average(first.Board, of) })
}

// average returns the mean of a function over the positions that a new tile can make.
func (s *Solver) average(after board.Board, of func(*board.Position) float64) float64 {
	rules := s.Engine.Rules()
	var sum, cells float64
	for cell := range board.Cells {
		if !rules.Contains(cell) || after.Exponent(cell) != 0 {
			continue
		}
		cells++
		for _, tile := range rules.NewTiles() {
			if tile.Chance > 0 {
				var p board.Position
				s.Engine.Look(after.With(cell, tile.Exponent), &p)
				sum += tile.Chance * of(&p)
			}
		}
	}
	return sum / cells
}
