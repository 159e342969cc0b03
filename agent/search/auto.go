package search

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

// deepenAbove holds the risk above which a search of 1, 2 and 3 plies is followed by a deeper one.
var deepenAbove = [...]float32{0.001, 0.004, 0.015}

// crowded is the number of empty cells up to which a score model, which sees
// no risk, searches three plies instead of two.
const crowded = 2

// deepen refines the one-ply worths of a position for as long as it looks risky.
func (e *expectimax[B]) deepen(p *board.PositionOf[B], worths *agent.Worths) {
	if p.Legal.Len() == 1 {
		return
	}
	output := e.objective.Output()
	if !output.Logistic {
		depth := 2
		if e.engine.CountEmpty(p.Board) <= crowded {
			depth = 3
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
