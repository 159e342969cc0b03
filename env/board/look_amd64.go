//go:build !purego

package board

import "golang.org/x/sys/cpu"

// shuffles lets AVX2 slide all lines in all directions at once, a byte each, with
// no table to miss the cache. The assembly depends on its layout and on that of Position.
type shuffles struct {
	// gather[k] picks, for each move and line, the cell that lies k from the edge that the tiles slide to.
	gather [Side][Moves * Side]byte
	// scatter picks a move's cells from its places, k*Side+line. The moves are up, down, right and left.
	scatter [Moves][Cells]byte
}

var hasAVX2 = cpu.X86.HasAVX2

func newShuffles(rules Rules) (s shuffles) {
	const absent = 0x80 // gives an empty cell
	for i := range Side * Cells {
		s.gather[i/Cells][i%Cells], s.scatter[i/Cells][i%Cells] = absent, absent
	}
	for row := range rules.Rows {
		for column := range rules.Columns {
			for i, at := range [Moves]struct {
				move    Move
				line, k int
			}{{Up, column, row}, {Down, column, rules.Rows - 1 - row}, {Right, row, rules.Columns - 1 - column}, {Left, row, column}} {
				s.gather[at.k][int(at.move)*Side+at.line] = byte(row*Side + column)
				s.scatter[i][row*Side+column] = byte(at.k*Side + at.line)
			}
		}
	}
	return s
}

//go:noescape
func lookAVX2(s *shuffles, b Board, p *Position)
