package search

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// deepenAbove holds the risk above which a search of 1, 2 and 3 plies is followed by a deeper one.
var deepenAbove = [...]float32{0.0001, 0.0005, 0.003}

// With no goal ahead the risk is never small for long, so the third and the fourth ply also need a doubt: see [doubtOf].
const doubtAbove = 0.0004

// On an open board those plies cost much and gain little, so they then stop at these numbers of empty cells.
var emptyUpTo = [...]int{5, 3}

// A score model sees no risk, so it searches a third ply, and a fourth, up to these numbers of empty cells.
var (
	crowded           = []int{2}
	crowdedIfThorough = []int{3, 1}
)

// deepen refines the one-ply worths of a position for as long as it looks risky.
func (e *expectimax[B]) deepen(p *board.PositionOf[B], worths *agent.Worths) {
	if p.Legal.Len() == 1 {
		return
	}
	output := e.objective.Output()
	if !output.Logistic {
		limits, depth, empty := crowded, 2, e.engine.CountEmpty(p.Board)
		if e.Thorough {
			limits = crowdedIfThorough
		}
		for _, limit := range limits {
			if empty <= limit {
				depth++
			}
		}
		e.rate(p, depth, 1, worths)
		return
	}
	var shallower agent.Worths
	endless := e.goal == 0 || p.Board.Reached(e.goal)
	for i, limit := range deepenAbove {
		span := output.High - output.Low
		risk := (output.High - worths[agent.Best(worths)]) / span
		if risk <= limit {
			return
		}
		if i > 0 && endless && (e.engine.CountEmpty(p.Board) > emptyUpTo[i-1] || doubtOf(worths, &shallower)/span <= doubtAbove) {
			return
		}
		shallower = *worths
		e.rate(p, i+2, 1, worths)
	}
}

// doubtOf tells what another ply may gain: how far the last one moved the best move's lead over the next best, less half of that lead.
func doubtOf(worths, shallower *agent.Worths) float32 {
	best, next := agent.Best(worths), agent.RunnerUp(*worths)
	lead := worths[best] - worths[next]
	change := lead - (shallower[best] - shallower[next])
	return max(change, -change) - float32(lead/2)
}
