package search

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// deepenAbove holds the risk above which a search of 1, 2 and 3 plies is followed by a deeper one.
var deepenAbove = [...]float32{0.0001, 0.0005, 0.003}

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
	for i, limit := range deepenAbove {
		if risk := (output.High - worths[agent.Best(worths)]) / (output.High - output.Low); risk <= limit {
			return
		}
		e.rate(p, i+2, 1, worths)
	}
}
