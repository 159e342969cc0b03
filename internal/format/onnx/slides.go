package onnx

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// moves has four rows for each board, one for each move.
type moves struct {
	before        string // the tiles of the board
	after         boards
	points, legal string // one column each
}

// slide makes all moves. It reads each as lines that slide to their first cell.
func (g game) slide(tiles string) moves {
	side := max(g.rules.Rows, g.rules.Columns)
	// The lines of an oblong board are made up to a square with an empty cell that follows the last.
	sources := slices.Repeat([]int{g.cells}, board.Moves*side*side)
	var targets, cells []int
	for move := range board.Moves {
		for cell := range g.cells {
			row, column := cell/g.rules.Columns, cell%g.rules.Columns
			place := move*side*side + [board.Moves]int{
				board.Up:    column*side + row,
				board.Right: row*side + g.rules.Columns - 1 - column,
				board.Down:  column*side + g.rules.Rows - 1 - row,
				board.Left:  row*side + column,
			}[move]
			sources[place], targets, cells = cell, append(targets, place), append(cells, cell)
		}
	}
	lines := g.rowsOf(g.columns(g.op("Pad", tiles, g.list(0, 0, 0, 1)), sources, len(sources)), side)

	packed := g.collect(lines, g.compare("Greater", lines, g.scalar(0)), side)
	absorbed := g.absorbed(packed, side)
	merged := g.op("Min", g.collect(packed, g.op("Sub", g.scalar(1), absorbed), side), g.scalar(board.MaxTile))

	before := g.rowsOf(g.columns(tiles, cells, len(cells)), g.cells)
	after := g.rowsOf(g.columns(g.rowsOf(merged, len(sources)), targets, len(targets)), g.cells)
	halves := g.sum(g.rowsOf(g.op("Mul", packed, absorbed), side*side), 1)
	return moves{before: before, after: g.ofTiles(after), points: g.op("Add", halves, halves), legal: g.differ(before, after)}
}

// collect splits each line into groups, which begin where begins is 1, and puts the sum of the nth group in the nth cell.
func (g game) collect(lines, begins string, side int) string {
	groups := g.unsqueeze(g.op("CumSum", begins, g.integer(1)), 2)
	belongs := g.compare("Equal", groups, g.series(side, func(cell int) float32 { return float32(cell + 1) }))
	return g.squeeze(g.sum(g.op("Mul", belongs, g.unsqueeze(lines, 2)), 1), 1)
}

// absorbed is 1 for each tile of a packed line that merges into the one before it: an equal one that is not absorbed itself.
func (g game) absorbed(packed string, side int) string {
	shift := make([]float32, side*side)
	for cell := range side - 1 {
		shift[cell*side+cell+1] = 1
	}
	previous := func(lines string) string { return g.op("MatMul", lines, g.floats(shift, side, side)) }
	equal := g.compare("Equal", packed, previous(packed))
	absorbed := equal
	for range side - 2 { // each round settles one more cell
		absorbed = g.op("Mul", equal, g.op("Sub", g.scalar(1), previous(absorbed)))
	}
	return absorbed
}
