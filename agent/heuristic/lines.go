package heuristic

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// weigh returns the weight of one row or column.
func (w *weights) weigh(line feature.Line) float32 {
	// Each merge empties a cell, and each cell lies in two lines.
	sum := (float64((w.Empty+w.Merges)*float64(line.Empty())) - float64(w.Bulk*line.Sum())) / 2
	sum = float64(sum) + float64(w.Pairs*float64(line.Pairs())) - float64(w.Monotonicity*line.Disorder())
	for i, weight := range w.Smoothness {
		if weight != 0 {
			sum -= float64(weight * line.Roughness(i+1))
		}
	}
	return float32(sum)
}

// lineWeigher returns the function that adds up the weights of each board's rows and then its columns.
func lineWeigher[B board.Either[B]](w *weights, rules board.Rules, scale *feature.Scale) func(boards []B, out []float32) {
	tables := new(lineTables)
	if byTables, fits := any(tables.weigh).(func([]B, []float32)); fits {
		tables.fill(w, rules, scale)
		return byTables
	}
	return func(boards []B, out []float32) {
		var room [board.MaxSide]float64
		for at, b := range boards {
			out[at] = 0
			for i := range rules.Rows + rules.Columns {
				out[at] += w.weigh(feature.ReadLine(&room, &rules, b, i, scale))
			}
		}
	}
}

// lineTables holds the weight of every line of a 64-bit board.
type lineTables struct {
	rows, columns *lineTable
	// offBoard is what the tables give for the lines that a smaller board lacks.
	offBoard float32
}

type lineTable [1 << 16]float32

func (t *lineTables) fill(w *weights, rules board.Rules, scale *feature.Scale) {
	t.rows = newLineTable(w, rules.Columns, scale)
	if t.columns = t.rows; rules.Rows != rules.Columns {
		t.columns = newLineTable(w, rules.Rows, scale)
	}
	t.offBoard = float32(float32(board.Side-rules.Rows)*t.rows[0]) + float32(float32(board.Side-rules.Columns)*t.columns[0])
}

func newLineTable(w *weights, length int, scale *feature.Scale) *lineTable {
	table, line := new(lineTable), make(feature.Line, length)
	for cells := range 1 << (4 * length) {
		line.Read(board.Board(cells), scale)
		table[cells] = w.weigh(line)
	}
	return table
}

func (t *lineTables) weigh(boards []board.Board, out []float32) {
	rows, columns, out := t.rows, t.columns, out[:len(boards)]
	for i, b := range boards {
		out[i] = rows.sum(b) + columns.sum(b.Transpose()) - t.offBoard
	}
}

func (t *lineTable) sum(b board.Board) float32 {
	return (t[uint16(b)] + t[uint16(b>>16)]) + (t[uint16(b>>32)] + t[b>>48])
}
