//go:build !purego

package grid

import (
	"golang.org/x/sys/cpu"

	"github.com/rl2048/rl2048/env/board"
)

// sourceCells is the number of cells that one shuffle can pick from.
const sourceCells = 16

// shuffles lets AVX2 slide all lines in all directions at once, a byte each.
// The assembly depends on its layout and on that of Position.
type shuffles struct {
	// gather[source][k] picks, for each move and line, the cell that lies k from the edge that the tiles slide to.
	gather [board.MaxCells / sourceCells][board.MaxSide][board.Moves * board.MaxSide]byte
	// scatter[k][move] picks the line of each of those cells.
	scatter       [board.MaxSide][board.Moves]Grid
	sources, side int // how many of each are in use
}

func newShuffles(rules board.Rules) shuffles {
	const absent = 0x80 // gives an empty cell
	s := shuffles{sources: (rules.Rows*rules.Stride() + sourceCells - 1) / sourceCells, side: max(rules.Rows, rules.Columns)}
	for k := range board.MaxSide {
		for i := range board.Moves * board.MaxCells {
			s.gather[i%len(s.gather)][k][i/len(s.gather)%len(s.gather[0][0])] = absent
			s.scatter[k][i/board.MaxCells][i%board.MaxCells] = absent
		}
	}
	for row := range rules.Rows {
		for column := range rules.Columns {
			cell := row*rules.Stride() + column
			for move, at := range [board.Moves]struct{ line, k int }{
				board.Up: {column, row}, board.Right: {row, rules.Columns - 1 - column},
				board.Down: {column, rules.Rows - 1 - row}, board.Left: {row, column},
			} {
				s.gather[cell/sourceCells][at.k][move*board.MaxSide+at.line] = byte(cell % sourceCells)
				s.scatter[at.k][move][cell] = byte(at.line)
			}
		}
	}
	return s
}

// look is [Engine.Look], and reports whether it could do that: it leaves tiles
// from 2^26 alone, whose points might not fit.
func (s *shuffles) look(g *Grid, p *Position) bool { return cpu.X86.HasAVX2 && lookAVX2(s, g, p) }

//go:noescape
func lookAVX2(s *shuffles, from *Grid, p *Position) bool
