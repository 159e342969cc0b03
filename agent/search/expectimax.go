// Package search looks ahead of the next move.
package search

import (
	"math"
	"math/bits"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

const (
	// Auto as a depth searches deeper only where the position is risky.
	Auto = -1
	// MaxDepth is the deepest search that users may ask for.
	MaxDepth = 8
	// DefaultCutoff leaves searches of up to three plies whole.
	DefaultCutoff = 1e-5
)

// Options say how to search.
type Options struct {
	// Depth counts the agent's own moves, so 1 is no search. It may be Auto.
	Depth int
	// Cutoff is the probability below which a line is not searched further.
	Cutoff float32
	// Downgrade is the tile from which large tiles are halved before the search, or 0 for never.
	Downgrade int
	// Stop, if set, is asked now and then whether to give up. The worths are then of no use.
	Stop func() bool
}

// Expectimax is an agent.Policy that averages over new tiles and maximises over moves.
type Expectimax struct {
	Options
	engine    *board.Engine
	objective *reward.Objective
	greedy    *agent.Greedy
	chances   [2]float32 // of a 2 and of a 4
	known     transpositions
	// dread lowers the worth of losing for a function whose values lie below it.
	dread float32
	// perPoint is the least that the objective pays for a point.
	perPoint float32

	leaves []board.Position
	worths []agent.Worths
}

// New returns the policy that searches over a value function. At depth 1 it is agent.Greedy.
func New(function agent.ValueFunction, objective *reward.Objective, engine *board.Engine, options Options) agent.Policy {
	greedy := agent.NewGreedy(function, objective)
	if options.Depth == 1 && options.Downgrade == 0 {
		return greedy
	}
	four := float32(engine.Rules().FourChance)
	perPoint := float32(math.MaxFloat32)
	for _, terms := range objective.Spec().Terms {
		perPoint = min(perPoint, terms.Score)
	}
	return &Expectimax{
		Options: options, engine: engine, objective: objective, greedy: greedy, chances: [2]float32{1 - four, four}, perPoint: perPoint,
		leaves: make([]board.Position, board.Moves*2*board.Cells),
		worths: make([]agent.Worths, board.Moves*2*board.Cells),
	}
}

// Rate implements agent.Policy.
func (e *Expectimax) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	if e.Downgrade != 0 {
		positions = e.downgraded(positions)
	}
	e.greedy.Rate(positions, nil, worths)
	for i := range positions {
		p, worth := &positions[i], &worths[i]
		if p.Legal == 0 || e.Depth == 1 {
			continue
		}
		e.dread = e.dreadOf(p, worth)
		e.known.forget()
		if e.Depth == Auto {
			e.deepen(p, worth)
		} else {
			e.rate(p, p.Legal, e.Depth, 1, worth)
		}
	}
}

// dreadOf keeps a function with negative values from preferring to die: losing
// is put well below the lowest worth that it gives here, less the move's points,
// which could hide a negative value. Bounded values need no such help.
func (e *Expectimax) dreadOf(p *board.Position, worths *agent.Worths) float32 {
	const margin = 16
	var below float32
	if !e.objective.Output().Logistic {
		for m := range board.Move(board.Moves) {
			if p.Legal.Has(m) {
				below = max(below, e.objective.Loss(p.After[m])-worths[m]+float32(e.perPoint*float32(p.Points[m])))
			}
		}
	}
	return margin * below
}

// rate sets the worths of the given moves of a position that is reached with
// some probability, by a search of at least two plies.
func (e *Expectimax) rate(p *board.Position, moves board.MoveSet, depth int, probability float32, worths *agent.Worths) {
	var gains, discounts, values [board.Moves]float32
	var ends [board.Moves]int // where each move's leaves end; 0 if it has none
	count := 0
	for m := range board.Move(board.Moves) {
		if !moves.Has(m) {
			continue
		}
		after := p.After[m]
		if gains[m], discounts[m] = e.objective.Earn(p.Board, after, p.Points[m]); discounts[m] == 0 {
			continue
		}
		var found bool
		if values[m], found = e.known.find(after, depth); found {
			continue
		}
		if depth > 2 {
			values[m] = e.expand(after, depth, probability)
			e.known.store(after, depth, values[m])
			continue
		}
		count = e.addLeaves(after, count)
		ends[m] = count
	}
	if count > 0 {
		e.greedy.Rate(e.leaves[:count], nil, e.worths)
	}
	begin := 0
	for m := range board.Move(board.Moves) {
		if ends[m] != 0 {
			values[m] = e.average(p.After[m], e.worths[begin:ends[m]])
			e.known.store(p.After[m], depth, values[m])
			begin = ends[m]
		}
		worths[m] = float32(math.Inf(-1))
		if moves.Has(m) {
			worths[m] = gains[m] + float32(discounts[m]*values[m])
		}
	}
}

// addLeaves appends the positions that can follow an afterstate: cell by cell, a 2 and then a 4.
func (e *Expectimax) addLeaves(after board.Board, count int) int {
	for empty := e.engine.Empty(after); empty != 0; empty &= empty - 1 {
		two := board.Board(empty & -empty)
		e.engine.Look(after|two, &e.leaves[count])
		e.engine.Look(after|two<<1, &e.leaves[count+1])
		count += 2
	}
	return count
}

// expand returns an afterstate's value by searching each position that can follow it.
func (e *Expectimax) expand(after board.Board, depth int, probability float32) float32 {
	if e.Stop != nil && e.Stop() {
		return 0
	}
	var children [2 * board.Cells]board.Position
	var worths [2 * board.Cells]agent.Worths
	count := copy(children[:], e.leaves[:e.addLeaves(after, 0)])
	for i := range count {
		reached := float32(probability*e.chances[i%2]) / float32(count/2)
		switch {
		case reached == 0: // these rules never spawn that tile
		case reached < e.Cutoff:
			e.leaves[0] = children[i]
			e.greedy.Rate(e.leaves[:1], nil, e.worths)
			worths[i] = e.worths[0]
		default:
			e.rate(&children[i], children[i].Legal, depth-1, reached, &worths[i])
		}
	}
	return e.average(after, worths[:count])
}

// average returns an afterstate's value from the worths of the positions that can follow it.
func (e *Expectimax) average(after board.Board, children []agent.Worths) float32 {
	// A lost position has only illegal moves, so this floor is its worth.
	lost := e.objective.Loss(after) - e.dread
	var twos, fours float32
	for ; len(children) >= 2; children = children[2:] {
		twos += bestOf(&children[0], lost)
		fours += bestOf(&children[1], lost)
	}
	cells := float32(bits.OnesCount64(e.engine.Empty(after)))
	return (float32(e.chances[0]*twos)+float32(e.chances[1]*fours))/cells - e.objective.Owed(after)
}

func bestOf(w *agent.Worths, floor float32) float32 { return max(w[0], w[1], w[2], w[3], floor) }
