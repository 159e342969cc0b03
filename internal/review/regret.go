package review

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
)

// clients/js/src/grade.js has the same numbers and arithmetic.
const (
	// baselineLoss is what a lost game costs the expectimax baseline.
	baselineLoss = 1e4
	// A judge's own error is about these shares of the scale. That of a risk grows with the risk.
	doubtOfRisk, doubtOfPoints, doubtOfBaseline = 0.5, 0.05, 0.01
)

// yardstick puts a judge's values on the one scale of regret.
type yardstick struct {
	// kind is how the values behave, which under reward shaping is not what they may be called.
	kind player.Unit
	// lost is the value of a lost game, and safe that of a game without risk.
	lost, safe float64
	// perTile is the least scale of a score, for each unit of the sum of the tiles.
	perTile float64
}

var yardstickOfUnit = map[player.Unit]yardstick{
	player.UnitRisk:   {kind: player.UnitRisk, lost: -1},
	player.UnitPoints: {kind: player.UnitPoints, perTile: 1},
	player.UnitValue:  {kind: player.UnitValue, lost: -baselineLoss},
}

func yardstickOf(rating *player.Rating) yardstick {
	if rating.By.Model == nil {
		return yardstickOfUnit[rating.Unit]
	}
	objective := rating.By.Model.Objective()
	if output := objective.Output(); output.Logistic {
		return yardstick{kind: player.UnitRisk, lost: float64(output.Low), safe: float64(output.High)}
	}
	terms := objective.Spec().Terms[0]
	y := yardstick{kind: player.UnitPoints, lost: -float64(terms.LossPenalty)}
	if terms.Discount == 1 { // discounted points do not grow with the tiles
		y.perTile = float64(terms.Score)
	}
	return y
}

// stakes are what can be lost on one board.
type stakes struct {
	scale float64
	// doubt is the share of the scale below which a cost is likely to be the judge's own error.
	doubt float64
}

// stakesAt returns those of a board, given its best value. The scale has a
// floor, since in a game that is all but over any gap would be most of what is left.
func (y yardstick) stakesAt(best float64, tileSum int) stakes {
	switch left := math.Abs(best - y.lost); y.kind {
	case player.UnitRisk:
		span := y.safe - y.lost
		return stakes{max(left, span/4), doubtOfRisk * max(0, y.safe-best) / span}
	case player.UnitPoints:
		return stakes{max(left, float64(y.perTile*float64(tileSum)), 1), doubtOfPoints}
	default:
		return stakes{max(left, baselineLoss/4), doubtOfBaseline}
	}
}

// regret is the fourth root of the share of the scale that a cost is, with doubtful costs shrunk.
// The root spreads the tiny costs of safe boards over the scale, and is exact in every language.
func (s stakes) regret(cost float64) float64 {
	if cost <= 0 {
		return 0
	}
	share := min(1, cost/s.scale)
	return math.Sqrt(math.Sqrt(share * share * (1 + s.doubt) / (share + s.doubt)))
}

// Regrets returns the regret of each move of a position, from 0 to 1, and NaN for an illegal one.
func Regrets(p *grid.Position, rating *player.Rating) (regrets [board.Moves]float64) {
	best := float64(max(rating.Worths[0], rating.Worths[1], rating.Worths[2], rating.Worths[3]))
	stakes := yardstickOf(rating).stakesAt(best, p.Board.Sum())
	for m, worth := range rating.Worths {
		if regrets[m] = math.NaN(); p.Legal.Has(board.Move(m)) {
			regrets[m] = stakes.regret(best - float64(worth))
		}
	}
	return regrets
}
