// Package feature measures the qualities of a board that hand-made strategies
// and reward shaping have in common.
package feature

import (
	"sync"

	"github.com/rl2048/rl2048/env/board"
)

// Features are the measures of one board, on tile exponents. Larger is better.
type Features struct {
	// Smoothness is minus the sum of the differences between adjacent occupied cells.
	Smoothness int
	// Monotonicity is minus the sum, over rows and columns, of the smaller of
	// the line's total rise and its total fall.
	Monotonicity int
	// Empty is the number of empty cells.
	Empty int
	// Corner is 1 if a largest tile is in a corner, and otherwise 0.
	Corner int
}

// Bounds returns the worst and the best of each measure on any board of the rules.
func Bounds(rules board.Rules) (worst, best Features) {
	rows, columns, top := board.Side, board.Side, 15
	if rules.Wide() {
		rows, columns, top = rules.Rows, rules.Columns, board.MaxExponent
	}
	neighbours := rows*(columns-1) + columns*(rows-1)
	// A line of n cells rises, or else falls, at most (n-1)/2 times.
	turns := rows*((columns-1)/2) + columns*((rows-1)/2)
	return Features{Smoothness: -neighbours * (top - 1), Monotonicity: -turns * top}, Features{Empty: rows * columns, Corner: 1}
}

// Measurer returns the function that measures boards of valid rules. It is safe for concurrent use.
func Measurer[B board.Either[B]](rules board.Rules) func(B) Features {
	if !rules.Wide() {
		if measure, fits := any(NewMeter(rules).Measure).(func(B) Features); fits {
			return measure
		}
	}
	scale := Exponents(1)
	return func(b B) (f Features) {
		var heights [board.MaxSide]float64
		for i := range rules.Rows + rules.Columns {
			line := ReadLine(&heights, &rules, b, i, scale)
			f.Smoothness -= int(line.Roughness(1))
			f.Monotonicity -= int(line.Disorder())
			if i < rules.Rows {
				f.Empty += line.Empty()
			}
		}
		if _, found := Cornered(&rules, b); found {
			f.Corner = 1
		}
		return f
	}
}

type measured struct{ roughness, disorder, empty, _ uint8 }

// lineTables holds a table of all lines for each length, built on first use.
var lineTables = [board.Side + 1]func() *[1 << 16]measured{2: lazyTable(2), 3: lazyTable(3), 4: lazyTable(4)}

func lazyTable(length int) func() *[1 << 16]measured {
	return sync.OnceValue(func() *[1 << 16]measured {
		table, line, scale := new([1 << 16]measured), make(Line, length), Exponents(1)
		for cells := range table {
			line.Read(board.Board(cells), scale)
			table[cells] = measured{roughness: uint8(line.Roughness(1)), disorder: uint8(line.Disorder()), empty: uint8(line.Empty())}
		}
		return table
	})
}

// Meter measures 64-bit boards of one size, by tables of their lines. It is safe for concurrent use.
type Meter struct {
	rules         board.Rules
	rows, columns *[1 << 16]measured
}

// NewMeter returns the meter for valid rules.
func NewMeter(rules board.Rules) *Meter {
	return &Meter{rules: rules, rows: lineTables[rules.Columns](), columns: lineTables[rules.Rows]()}
}

// Measure returns the features of a board.
func (m *Meter) Measure(b board.Board) Features {
	var f Features
	for i := range m.rules.Rows {
		row := m.rows[uint16(b>>(16*i))]
		f.Smoothness -= int(row.roughness)
		f.Monotonicity -= int(row.disorder)
		f.Empty += int(row.empty)
	}
	transposed := b.Transpose()
	for i := range m.rules.Columns {
		column := m.columns[uint16(transposed>>(16*i))]
		f.Smoothness -= int(column.roughness)
		f.Monotonicity -= int(column.disorder)
	}
	if _, found := Cornered(&m.rules, b); found {
		f.Corner = 1
	}
	return f
}

// Cornered reports whether a largest tile is in a corner, and if so its exponent.
func Cornered[B board.Either[B]](rules *board.Rules, b B) (exponent int, found bool) {
	right, bottom := rules.Columns-1, (rules.Rows-1)*rules.Stride()
	exponent = max(b.Exponent(0), b.Exponent(right), b.Exponent(bottom), b.Exponent(bottom+right))
	if exponent < board.MaxExponent && b.Reached(2<<exponent) {
		return 0, false
	}
	return exponent, true
}
