package ntuple

import (
	"fmt"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// AfterGoal divides a network's tuples into two parts: one plays up to a goal, and the other plays on. With weights in
// common, the large errors of a long game would drown the tiny ones of a win that is nearly sure. The zero value is one part.
//
// The parts' values are on different scales, so the objective must have the same goal: the move that makes it then needs neither.
type AfterGoal struct {
	// Goal is a tile. The second part alone rates the boards that hold it, or a larger one.
	Goal int `json:"goal"`
	// First is the first tuple of that part, counting from 0.
	First int `json:"first"`
}

func (a AfterGoal) validate(tuples int) error {
	switch {
	case a == AfterGoal{}:
	case !board.IsTile(a.Goal):
		return fmt.Errorf("some tuples play after a goal of %d, which is not a tile", a.Goal)
	case a.First < 1 || a.First >= tuples:
		return fmt.Errorf("%d of the %d tuples play up to the goal: at least one must, and at least one after it", a.First, tuples)
	}
	return nil
}

// Part is the tuples from First to before End.
type Part struct{ First, End int }

// Parts returns the tuples that begin a game, and then any that play after the goal.
func (s *Shape) Parts() []Part {
	if s.AfterGoal == (AfterGoal{}) {
		return []Part{{0, len(s.Tuples)}}
	}
	return []Part{{0, s.AfterGoal.First}, {s.AfterGoal.First, len(s.Tuples)}}
}

// partOf returns the place in [Shape.Parts] of the tuples that rate a board.
func partOf[B board.Either[B]](a AfterGoal, b B) int {
	if a.Goal != 0 && b.Reached(a.Goal) {
		return 1
	}
	return 0
}

// eachPart makes something for each part of the tables.
func eachPart[T any](t *tables, build func(*part) T) (all []T) {
	for i := range t.parts {
		all = append(all, build(&t.parts[i]))
	}
	return all
}

// joinParts returns the value function that hands each board to that of its part.
func joinParts[B board.Either[B], F agent.ValueFunctionOf[B]](a AfterGoal, parts []F) agent.ValueFunctionOf[B] {
	if len(parts) == 1 {
		return parts[0]
	}
	return &joined[B]{a, [2]agent.ValueFunctionOf[B]{parts[0], parts[1]}}
}

type joined[B board.Either[B]] struct {
	AfterGoal
	parts [2]agent.ValueFunctionOf[B]
}

func (j *joined[B]) Values(afterstates []B, out []float32) {
	for len(afterstates) > 0 {
		part, count := partOf(j.AfterGoal, afterstates[0]), 1
		for count < len(afterstates) && partOf(j.AfterGoal, afterstates[count]) == part {
			count++
		}
		j.parts[part].Values(afterstates[:count], out[:count])
		afterstates, out = afterstates[count:], out[count:]
	}
}
