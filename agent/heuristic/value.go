// Package heuristic holds the hand-made baselines: weighted sums of the
// measures of a board. docs/baselines.md defines them.
package heuristic

import (
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// Weights say what a strategy cares for. A measure whose weight is 0 is left out.
type Weights struct {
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
	Cells [board.Cells]float64
	// Danger is charged for the chance that the next tile ends the game.
	Danger float64
	// Win is paid for holding the goal tile.
	Win float64
}

// Gradient returns cell weights that fall by a ratio with each step from the top left corner.
func Gradient(rules board.Rules, ratio float64) [board.Cells]float64 {
	return falling(rules, ratio, func(row, column int) int { return row + column })
}

// Snake returns cell weights that fall by a ratio along the top row, back along the next, and so on.
func Snake(rules board.Rules, ratio float64) [board.Cells]float64 {
	return falling(rules, ratio, func(row, column int) int {
		if row%2 == 1 {
			column = rules.Columns - 1 - column
		}
		return row*rules.Columns + column
	})
}

func falling(rules board.Rules, ratio float64, steps func(row, column int) int) (weights [board.Cells]float64) {
	for cell := range weights {
		if rules.Contains(cell) {
			weights[cell] = 1
			for range steps(cell/board.Side, cell%board.Side) {
				weights[cell] *= ratio
			}
		}
	}
	return weights
}

type lineTable [1 << 16]float32

// value is the agent.ValueFunction of some weights. It is safe for concurrent use.
//
// Here and below, a conversion around a product keeps CPUs from fusing it into the sum.
type value struct {
	engine        *board.Engine
	rules         board.Rules
	rows, columns *lineTable
	// offBoard is what the tables give for the lines that a smaller board lacks.
	offBoard    float32
	cells       *[board.Cells][16]float32 // nil without cell weights
	corner      [16]float32
	danger, win float32
	linesAlone  bool
}

func newValue(w *Weights, engine *board.Engine) *value {
	scale, rules := feature.TileValues(), engine.Rules()
	if w.Power != 0 {
		scale = feature.Exponents(w.Power)
	}
	v := &value{engine: engine, rules: rules, danger: float32(w.Danger), win: float32(w.Win)}
	v.rows = w.table(rules.Columns, scale)
	if v.columns = v.rows; rules.Rows != rules.Columns {
		v.columns = w.table(rules.Rows, scale)
	}
	v.offBoard = float32(float32(board.Side-rules.Rows)*v.rows[0]) + float32(float32(board.Side-rules.Columns)*v.columns[0])
	if w.Cells != [board.Cells]float64{} {
		v.cells = new([board.Cells][16]float32)
	}
	for exponent, height := range scale {
		v.corner[exponent] = float32(w.Corner * height)
		for cell := 0; v.cells != nil && cell < board.Cells; cell++ {
			v.cells[cell][exponent] = float32(w.Cells[cell] * height)
		}
	}
	v.linesAlone = v.cells == nil && w.Corner == 0 && w.Danger == 0 && w.Win == 0
	return v
}

// table weighs every line of a length.
func (w *Weights) table(length int, scale *feature.Scale) *lineTable {
	table, line := new(lineTable), make(feature.Line, length)
	for cells := range 1 << (4 * length) {
		line.Read(board.Board(cells), scale)
		// Each merge empties a cell, and each cell lies in two lines.
		sum := (float64((w.Empty+w.Merges)*float64(line.Empty())) - float64(w.Bulk*line.Sum())) / 2
		sum = float64(sum) + float64(w.Pairs*float64(line.Pairs())) - float64(w.Monotonicity*line.Disorder())
		for i, weight := range w.Smoothness {
			if weight != 0 {
				sum -= float64(weight * line.Roughness(i+1))
			}
		}
		table[cells] = float32(sum)
	}
	return table
}

// Values implements agent.ValueFunction.
func (v *value) Values(afterstates []board.Board, out []float32) {
	rows, columns, out := v.rows, v.columns, out[:len(afterstates)]
	for i, b := range afterstates {
		out[i] = rows.sum(b) + columns.sum(b.Transpose()) - v.offBoard
	}
	if !v.linesAlone {
		for i, b := range afterstates {
			out[i] += v.wholeBoard(b)
		}
	}
}

func (t *lineTable) sum(b board.Board) float32 {
	return (t[uint16(b)] + t[uint16(b>>16)]) + (t[uint16(b>>32)] + t[b>>48])
}

// wholeBoard weighs the measures that no table of lines can hold.
func (v *value) wholeBoard(b board.Board) float32 {
	exponent, _ := feature.Cornered(&v.rules, b)
	sum := v.corner[exponent]
	if v.cells != nil {
		for cell := range board.Cells {
			sum += v.cells[cell][b.Exponent(cell)]
		}
	}
	if b.Reached(v.rules.Goal) {
		return sum + v.win // a game that is won is in no danger
	}
	if v.danger != 0 {
		sum -= float32(v.danger * v.chanceOfEnd(b))
	}
	return sum
}

// chanceOfEnd returns the chance that the new tile on an afterstate leaves no move.
func (v *value) chanceOfEnd(after board.Board) (chance float32) {
	empty := v.engine.Empty(after)
	if bits.OnesCount64(empty) != 1 {
		return 0
	}
	four := float32(v.rules.FourChance)
	var p board.Position
	for doubling, share := range [...]float32{1 - four, four} {
		if v.engine.Look(after|board.Board(empty<<doubling), &p); p.Legal == 0 {
			chance += share
		}
	}
	return chance
}
