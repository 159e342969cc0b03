// Package heuristic holds the baselines: agents that need no training, most of them
// weighted sums of the measures of a board. [Find] gives one by its name, and
// docs/baselines.md defines them.
package heuristic

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// weights say what a strategy cares for. A measure whose weight is 0 is left out.
type weights struct {
	// Power picks the tiles' heights: their values if it is 0, and otherwise their exponents to that power.
	Power float64
	// Points is paid for each point that a move makes, and Merges for each merge.
	Points, Merges float64
	// Smoothness is charged for the differences between occupied cells 1, 2 and 3 apart.
	Smoothness [board.Side - 1]float64
	// Monotonicity is charged for the disorder of each row and column.
	Monotonicity float64
	// Empty is paid for each empty cell, and Pairs for each pair of tiles that could merge.
	Empty, Pairs float64
	// Bulk is charged for the height of each tile, which favours merging the large ones.
	Bulk float64
	// Corner is paid for the height of the largest tile, if it is in a corner.
	Corner float64
	// Cells is paid for the height of the tile in each cell.
	Cells [board.MaxCells]float64
	// Danger is charged for the chance that the next tile ends the game.
	Danger float64
	// Win is paid for holding the goal tile.
	Win float64
}

// gradient returns cell weights that fall by a ratio with each step from the top left corner.
func gradient(rules board.Rules, ratio float64) [board.MaxCells]float64 {
	return falling(rules, ratio, func(row, column int) int { return row + column })
}

// snake returns cell weights that fall by a ratio along the top row, back along the next, and so on.
func snake(rules board.Rules, ratio float64) [board.MaxCells]float64 {
	return falling(rules, ratio, func(row, column int) int {
		if row%2 == 1 {
			column = rules.Columns - 1 - column
		}
		return row*rules.Columns + column
	})
}

func falling(rules board.Rules, ratio float64, steps func(row, column int) int) (weights [board.MaxCells]float64) {
	for cell := range weights {
		if rules.Contains(cell) {
			weights[cell] = 1
			for range steps(cell/rules.Stride(), cell%rules.Stride()) {
				weights[cell] *= ratio
			}
		}
	}
	return weights
}

// value is the value function of some weights. It is safe for concurrent use.
//
// Here and below, a conversion around a product keeps CPUs from fusing it into the sum.
type value[B board.Either[B]] struct {
	engine board.EngineOf[B]
	rules  board.Rules
	tiles  board.NewTiles
	// lines sets each board's value to the weight of its rows and columns.
	lines       func(boards []B, out []float32)
	cells       [][len(feature.Scale{})]float32 // nil without cell weights
	corner      [len(feature.Scale{})]float32
	danger, win float32
	linesAlone  bool
}

func newValue[B board.Either[B]](w *weights, engine board.EngineOf[B]) agent.ValueFunctionOf[B] {
	scale, rules := feature.TileValues(), engine.Rules()
	if w.Power != 0 {
		scale = feature.Exponents(w.Power)
	}
	v := &value[B]{engine: engine, rules: rules, tiles: rules.NewTiles(), lines: lineWeigher[B](w, rules, scale), danger: float32(w.Danger), win: float32(w.Win)}
	if w.Cells != [board.MaxCells]float64{} {
		v.cells = make([][len(scale)]float32, rules.Rows*rules.Stride())
	}
	for exponent, height := range scale {
		v.corner[exponent] = float32(w.Corner * height)
		for cell := range v.cells {
			v.cells[cell][exponent] = float32(w.Cells[cell] * height)
		}
	}
	v.linesAlone = v.cells == nil && w.Corner == 0 && w.Danger == 0 && w.Win == 0
	return v
}

// Values implements agent.ValueFunction.
func (v *value[B]) Values(afterstates []B, out []float32) {
	v.lines(afterstates, out)
	if !v.linesAlone {
		for i, b := range afterstates {
			out[i] += v.wholeBoard(b)
		}
	}
}

// wholeBoard weighs the measures that belong to no line.
func (v *value[B]) wholeBoard(b B) float32 {
	exponent, _ := feature.Cornered(&v.rules, b)
	sum := v.corner[exponent]
	for cell := range v.cells {
		sum += v.cells[cell][b.Exponent(cell)]
	}
	if b.Reached(v.rules.Goal) {
		return sum + v.win // a game that is won is in no danger
	}
	if v.danger != 0 && v.engine.CountEmpty(b) == 1 {
		sum -= float32(v.danger * v.chanceOfEnd(b))
	}
	return sum
}

// chanceOfEnd returns the chance that the tile in an afterstate's last empty cell leaves no move.
func (v *value[B]) chanceOfEnd(after B) (chance float32) {
	following := make([]board.PositionOf[B], len(v.tiles))
	for i := range v.engine.Follow(after, following) {
		if following[i].Legal == 0 {
			chance += float32(v.tiles[i].Chance)
		}
	}
	return chance
}
