// Package search looks ahead of the next move.
package search

import (
	"cmp"
	"math"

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
	// Depth counts the agent's own moves, so 1, like 0, is no search. It may be Auto.
	Depth int
	// Cutoff is the probability below which a line is not searched further: see DefaultCutoff.
	Cutoff float32
	// Downgrade is the tile from which large tiles are halved before the search. 0 leaves that to the objective.
	Downgrade int
	// Thorough makes Auto search deeper under score, which pays where the function is fast. Models of tables set it.
	Thorough bool
	// Stop, if set, is asked now and then whether to give up. The worths are then of no use.
	Stop func() bool
}

// expectimax is a policy that averages over new tiles and maximises over moves.
type expectimax[B board.Either[B]] struct {
	Options
	engine    board.EngineOf[B]
	objective *reward.ObjectiveOf[B]
	root      *agent.GreedyOf[B] // for the positions that are asked about, which share no afterstates
	greedy    *agent.GreedyOf[B] // for those that follow, through the memo
	chances   []float32          // of each new tile
	memo      *memo[B]
	known     transpositions[B]
	images    []board.PositionOf[B] // room for downgraded positions
	// smallestGap is the objective's, for downgrading.
	smallestGap int
	// goal is the objective's, or 0.
	goal int
	// lossMargin lowers the worth of losing for a function whose values lie below it.
	lossMargin float32
	// perPoint is the least that the objective pays for a point.
	perPoint float32

	// plies holds room for the positions that follow afterstates, by the depth that is left.
	plies []ply[B]
	room  int // the most positions that can follow one afterstate
}

type ply[B board.Either[B]] struct {
	positions []board.PositionOf[B]
	worths    []agent.Worths
}

// New returns the policy that searches over a value function, for one goroutine.
// Under risk it plays for the goal of the engine's rules.
func New(function agent.ValueFunction, objective *reward.Objective, engine *board.Engine, options Options) agent.Policy {
	return NewOf[board.Board](function, objective, engine, options)
}

// NewOf is [New] for either kind of board.
func NewOf[B board.Either[B]](function agent.ValueFunctionOf[B], objective *reward.ObjectiveOf[B], engine board.EngineOf[B], options Options) agent.PolicyOf[B] {
	rules := engine.Rules()
	objective = objective.PlayingFor(rules.Goal)
	options.Downgrade = cmp.Or(options.Downgrade, objective.Spec().Downgrade)
	if options.Depth = cmp.Or(options.Depth, 1); options.Depth == 1 && options.Downgrade == 0 {
		return agent.NewGreedyOf(function, objective)
	}
	e := &expectimax[B]{Options: options, engine: engine, objective: objective, memo: &memo[B]{function: function}, perPoint: math.MaxFloat32}
	e.root, e.greedy = agent.NewGreedyOf(function, objective), agent.NewGreedyOf(e.memo, objective)
	e.smallestGap, e.goal = objective.Spec().DowngradeGap, objective.Spec().Goal
	for _, terms := range objective.Spec().Terms {
		e.perPoint = min(e.perPoint, terms.Score)
	}
	// The smallest tile takes what the others leave, so that the chances add up in float32.
	e.chances = []float32{1}
	for _, tile := range rules.NewTiles()[1:] {
		e.chances = append(e.chances, float32(tile.Chance))
		e.chances[0] -= float32(tile.Chance)
	}
	e.room = rules.Rows * rules.Columns * len(e.chances)
	return e
}

// ply returns the room of a depth, which holds what can follow each of four afterstates.
func (e *expectimax[B]) ply(depth int) ply[B] {
	for len(e.plies) <= depth-2 {
		e.plies = append(e.plies, ply[B]{make([]board.PositionOf[B], board.Moves*e.room), make([]agent.Worths, board.Moves*e.room)})
	}
	return e.plies[depth-2]
}

// Rate implements agent.Policy.
func (e *expectimax[B]) Rate(positions []board.PositionOf[B], _ []uint64, worths []agent.Worths) {
	if e.Downgrade != 0 {
		positions = e.downgraded(positions)
	}
	e.memo.forget() // the function may have learned since
	e.root.Rate(positions, nil, worths)
	for i := range positions {
		p, worth := &positions[i], &worths[i]
		if p.Legal == 0 || e.Depth == 1 {
			continue
		}
		e.lossMargin = e.lossMarginOf(p, worth)
		e.known.forget()
		if e.Depth == Auto {
			e.deepen(p, worth)
		} else {
			e.rate(p, e.Depth, 1, worth)
		}
	}
}

// lossMarginOf keeps a function with negative values from preferring to die: losing
// is put well below the lowest worth that it gives here, less the move's points,
// which could hide a negative value. Bounded values need no such help.
func (e *expectimax[B]) lossMarginOf(p *board.PositionOf[B], worths *agent.Worths) float32 {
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

// rate sets the worths of the moves of a position that is reached with
// some probability, by a search of at least two plies.
func (e *expectimax[B]) rate(p *board.PositionOf[B], depth int, probability float32, worths *agent.Worths) {
	var gains, discounts, values [board.Moves]float32
	var ends [board.Moves]int // where each move's leaves end; 0 if it has none
	leaves, count := e.ply(2), 0
	for m := range board.Move(board.Moves) {
		if !p.Legal.Has(m) {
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
		count += e.engine.Follow(after, leaves.positions[count:])
		ends[m] = count
	}
	if count > 0 {
		e.greedy.Rate(leaves.positions[:count], nil, leaves.worths)
	}
	begin := 0
	for m := range board.Move(board.Moves) {
		if ends[m] != 0 {
			values[m] = e.average(p.After[m], leaves.worths[begin:ends[m]])
			e.known.store(p.After[m], depth, values[m])
			begin = ends[m]
		}
		worths[m] = float32(math.Inf(-1))
		if p.Legal.Has(m) {
			worths[m] = gains[m] + float32(discounts[m]*values[m])
		}
	}
	e.objective.PreferWin(p, worths)
}

// expand returns an afterstate's value by searching each position that can follow it.
func (e *expectimax[B]) expand(after B, depth int, probability float32) float32 {
	if e.Stop != nil && e.Stop() {
		return 0
	}
	children := e.ply(depth)
	count := e.engine.Follow(after, children.positions)
	cells := float32(count / len(e.chances))
	for i := range count {
		reached := float32(probability*e.chances[i%len(e.chances)]) / cells
		switch {
		case reached <= 0: // these rules never spawn that tile
			children.worths[i] = agent.Worths{}
		case reached < e.Cutoff:
			e.greedy.Rate(children.positions[i:i+1], nil, children.worths[i:i+1])
		default:
			e.rate(&children.positions[i], depth-1, reached, &children.worths[i])
		}
	}
	return e.average(after, children.worths[:count])
}

// average returns an afterstate's value from the worths of the positions that can follow it.
func (e *expectimax[B]) average(after B, children []agent.Worths) float32 {
	// A lost position has only illegal moves, so this floor is its worth.
	lost := e.objective.Loss(after) - e.lossMargin
	var mean float32
	for tile, chance := range e.chances {
		var sum float32
		for i := tile; i < len(children); i += len(e.chances) {
			sum += bestOf(&children[i], lost)
		}
		mean += float32(chance * sum)
	}
	return mean/float32(len(children)/len(e.chances)) - e.objective.Owed(after)
}

func bestOf(w *agent.Worths, floor float32) float32 { return max(w[0], w[1], w[2], w[3], floor) }
