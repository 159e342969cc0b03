package board

import (
	"fmt"

	"github.com/rl2048/rl2048/internal/format/boardtext"
)

// String draws the board as a 4x4 grid, with a dot for an empty cell.
func (b Board) String() string { return Standard().Render(b) }

// Render draws a board one row a line, with a dot for an empty cell.
func (r Rules) Render(b Board) string { return Draw(r, b) }

// Parse reads a board as people write and paste it: tile values in rows or in
// one list, in a frame of any style, as a program prints them, as the original
// game saves them, or as a position code. docs/boards.md has the details. A
// smaller board is given either by its own cells or on the whole 4x4 grid.
func (r Rules) Parse(text string) (Board, error) { return r.parse(text, false) }

// ParseExponents is [Rules.Parse] for cells that hold 1 for a 2, and 11 for a 2048.
func (r Rules) ParseExponents(text string) (Board, error) { return r.parse(text, true) }

func (r Rules) parse(text string, exponents bool) (b Board, err error) {
	if r.Large() {
		return 0, fmt.Errorf("a %dx%d board %w", r.Rows, r.Columns, ErrWide)
	}
	format := boardtext.Format{Rows: r.Rows, Columns: r.Columns, Exponents: exponents, LargestExponent: exponentOf(LargestTile)}
	cells, err := format.Read(text)
	for cell, exponent := range cells {
		b = b.With(cell, int(exponent))
	}
	return b, err
}
