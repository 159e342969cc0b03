package search

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// deepenAbove holds the risk above which a search of 1, 2 and 3 plies is followed by a deeper one.
var deepenAbove = [...]float32{0.0001, 0.0005, 0.003}

// Without a goal the risk is never small for long, so the third and the fourth ply also need a doubt: see [doubtOf].
// It must be above their limit here, or above a share of the risk. On an open board they cost much and gain little.
var (
	doubtAbove = [...]float32{0.001, 0.003}
	emptyUpTo  = [...]int{5, 3}
)

const doubtShare = 0.05

// calmRisk is what a strong model without a goal sees on a safe board. It searches nothing up to that.
const calmRisk = 0.0004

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
	for i, limit := range deepenAbove {
		span := output.High - output.Low
		risk := (output.High - worths[agent.Best(worths)]) / span
		if risk <= limit || e.endless && risk <= calmRisk {
			return
		}
		if i > 0 && e.endless && (e.engine.CountEmpty(p.Board) > emptyUpTo[i-1] || doubtOf(worths, &shallower)/span <= min(doubtAbove[i-1], doubtShare*risk)) {
			return
		}
		shallower = *worths
		e.rate(p, i+2, 1, worths)
	}
}

// doubtOf tells what another ply may gain: how far the last one moved the best move's lead over the next best, less a quarter of that lead.
func doubtOf(worths, shallower *agent.Worths) float32 {
	best, next := agent.Best(worths), agent.RunnerUp(*worths)
	lead := worths[best] - worths[next]
	change := lead - (shallower[best] - shallower[next])
	return max(change, -change) - float32(lead/4)
}
