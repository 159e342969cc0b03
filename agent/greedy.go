package agent

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Greedy rates a move by its gain plus the discounted value of its afterstate.
type Greedy = GreedyOf[board.Board]

// GreedyOf is [Greedy] for either kind of board.
type GreedyOf[B board.Either[B]] struct {
	function    ValueFunctionOf[B]
	objective   *reward.ObjectiveOf[B]
	afterstates []B
	values      []float32
	first       []int // where each position's afterstates begin
}

// NewGreedy returns the policy that plays a value function for the objective that it estimates.
func NewGreedy(function ValueFunction, objective *reward.Objective) *Greedy {
	return NewGreedyOf(function, objective)
}

// NewGreedyOf is [NewGreedy] for either kind of board.
func NewGreedyOf[B board.Either[B]](function ValueFunctionOf[B], objective *reward.ObjectiveOf[B]) *GreedyOf[B] {
	return &GreedyOf[B]{function: function, objective: objective}
}

// Rate implements [Policy]. It needs no seeds.
func (g *GreedyOf[B]) Rate(positions []board.PositionOf[B], _ []uint64, worths []Worths) {
	if len(positions) >= len(g.first) {
		room := 2*len(positions) + 1
		g.first = make([]int, room)
		g.afterstates = make([]B, room*board.Moves)
		g.values = make([]float32, room*board.Moves)
	}
	afterstates, first := g.afterstates, g.first[:len(positions)]
	count := 0
	for i := range positions {
		// Each afterstate is written, and an illegal one is then overwritten.
		p := &positions[i]
		first[i] = count
		afterstates[count] = p.After[0]
		count += int(p.Legal & 1)
		afterstates[count] = p.After[1]
		count += int(p.Legal >> 1 & 1)
		afterstates[count] = p.After[2]
		count += int(p.Legal >> 2 & 1)
		afterstates[count] = p.After[3]
		count += int(p.Legal >> 3 & 1)
	}
	g.function.Values(afterstates[:count], g.values[:count])
	g.objective.Output().Apply(g.values[:count])
	g.values[count] = 0
	g.objective.Worths(positions, g.values[:count+1], worths)
}

// Value returns the value that the latest Rate found for the afterstate of a
// legal move of position i, whose legal moves are given.
func (g *GreedyOf[B]) Value(i int, legal board.MoveSet, move board.Move) float32 {
	earlier := legal & (1<<(move%board.Moves) - 1)
	return g.values[g.first[i]+earlier.Len()]
}
