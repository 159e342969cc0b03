package exact

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Policy plays best from a solution, on the boards that it covers; on others its worths
// mean nothing. It is an [agent.PolicyOf] either kind of board, and safe for concurrent use.
type Policy[B board.Either[B]] struct {
	Solution *Solution
	// Goal is the tile to play for, which must be larger than any new tile. A move
	// is then worth minus the chance of never making it. Otherwise it is worth
	// its points and those to come: see [Policy.ForScore].
	Goal int
}

// ForScore reports whether the worths on a board are points, and not risks:
// without a goal, once it is made, and if the rules cannot make it.
func (p Policy[B]) ForScore(b B) bool {
	return p.Goal == 0 || b.Reached(p.Goal) || p.Goal > p.Solution.game.rules.LargestPossible()
}

// Rate implements [agent.PolicyOf]. Among moves of equal risk, as when the goal
// is certain, the one that scores most is ahead by the least amount that a worth can show.
func (p Policy[B]) Rate(positions []board.PositionOf[B], _ []uint64, worths []agent.Worths) {
	for i := range positions {
		var scores, risks agent.Worths
		forScore := p.ForScore(positions[i].Board)
		for m := range board.Move(board.Moves) {
			scores[m], risks[m] = illegal, illegal
			if positions[i].Legal.Has(m) {
				after := gridOf(positions[i].After[m])
				values := p.Solution.outlookOf(&after)
				if scores[m] = float32(float64(positions[i].Points[m]) + values[0]); !forScore {
					risks[m] = float32(0 - p.Solution.game.risk(values, p.Goal))
				}
			}
		}
		if worths[i] = scores; !forScore {
			worths[i] = breakTies(risks, scores)
		}
	}
}

var illegal = float32(math.Inf(-1))

// breakTies keeps the worths within -1 and 0.
func breakTies(worths, scores agent.Worths) agent.Worths {
	best := worths[agent.Best(&worths)]
	for m := range worths {
		if worths[m] != best {
			scores[m] = illegal
		}
	}
	winner := agent.Best(&scores)
	for m := range worths {
		switch {
		case scores[m] == illegal || scores[m] == scores[winner]:
		case best == -1:
			worths[winner] = math.Nextafter32(best, 0)
		default:
			worths[m] = math.Nextafter32(best, -1)
		}
	}
	return worths
}

func gridOf[B board.Either[B]](b B) (g grid.Grid) {
	for cell := range board.Cells { // no board that can be solved has a cell past these
		g[cell] = uint8(b.Exponent(cell))
	}
	return g
}
