// Package grid is the wide board: up to 8x8 cells, with tiles up to 2^30. The
// games that [board.Rules.Wide] names need it. For the others it gives the same
// games as the 64-bit board, more slowly.
package grid

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strings"

	"github.com/rl2048/rl2048/env/board"
)

const (
	byteOnes = 0x0101010101010101
	byteTops = 0x80 * byteOnes
)

// Grid holds the exponent of each cell's tile. A cell's number is its row times
// [board.Rules.Stride], plus its column. Cells that are not on the board hold 0.
type Grid [board.MaxCells]uint8

// Position is a grid together with what each move would do to it.
type Position = board.PositionOf[Grid]

// From returns the grid with the tiles of a 64-bit board.
func From(b board.Board) (g Grid) {
	for cell := range board.Cells {
		g[cell] = uint8(b.Exponent(cell))
	}
	return g
}

// Narrow is the inverse of [From]. It reports whether the tiles fit.
func (g Grid) Narrow() (b board.Board, fits bool) {
	for cell := range board.Cells {
		b = b.With(cell, int(g[cell]))
	}
	return b, From(b) == g
}

// Exponent returns the exponent of the tile in a cell, or 0 if it is empty.
func (g Grid) Exponent(cell int) int { return int(g[cell]) }

// With returns the grid with one cell set to an exponent, from 0 to 30.
func (g Grid) With(cell, exponent int) Grid {
	g[cell] = uint8(exponent)
	return g
}

// Largest returns the value of the largest tile.
func (g Grid) Largest() int {
	var largest uint8
	for _, exponent := range &g {
		largest = max(largest, exponent)
	}
	return 1 << largest &^ 1
}

// Sum returns the sum of the tiles.
func (g Grid) Sum() (sum int) {
	for _, exponent := range &g {
		sum += 1 << exponent &^ 1
	}
	return sum
}

// DistinctSum returns the sum of the tiles, with each value counted once.
func (g Grid) DistinctSum() (sum int) {
	for _, exponent := range &g {
		sum |= 1 << exponent
	}
	return sum &^ 1
}

// Reached reports whether the grid holds the given tile or a larger one.
func (g Grid) Reached(tile int) bool {
	// Adding 128 minus the exponent sets the top bit of exactly the cells that reach it.
	add, sums := uint64(128-bits.Len(uint(tile-1)))*byteOnes, uint64(0)
	for i := range board.MaxSide {
		sums |= g.word(i) + add
	}
	return sums&byteTops != 0
}

// Key returns a number for the grid: see [board.Either].
func (g Grid) Key() (key uint64) {
	const nibbles = 15 * byteOnes
	for i := board.MaxSide - 1; i >= 0; i-- {
		beyond := g.word(i) // what a 64-bit board could not hold
		if i < 2 {
			beyond &^= nibbles
		}
		key = bits.RotateLeft64((key^beyond)*0x9e3779b97f4a7c15, 29)
	}
	return key ^ pack(g.word(0)&nibbles) ^ pack(g.word(1)&nibbles)<<32
}

// pack joins the low halves of eight bytes.
func pack(word uint64) uint64 {
	word = (word | word>>4) & 0x00ff00ff00ff00ff
	word = (word | word>>8) & 0x0000ffff0000ffff
	return (word | word>>16) & 0xffffffff
}

func (g *Grid) word(i int) uint64 { return binary.LittleEndian.Uint64(g[8*i:]) }

// The text of a grid has one of these digits for each cell.
const digits = "0123456789abcdefghijklmnopqrstu"

// MarshalText writes a digit of base 36 for each cell, up to the last tile.
func (g Grid) MarshalText() ([]byte, error) {
	text, used := make([]byte, len(g)), 0
	for cell, exponent := range g {
		if int(exponent) >= len(digits) {
			return nil, errText
		}
		if text[cell] = digits[exponent]; exponent != 0 {
			used = cell + 1
		}
	}
	return text[:used], nil
}

var errText = errors.New("a grid has up to 64 exponents, each from 0 to 30")

// UnmarshalText reads what MarshalText writes.
func (g *Grid) UnmarshalText(text []byte) error {
	*g = Grid{}
	for cell, digit := range text {
		exponent := strings.IndexByte(digits, digit)
		if exponent < 0 || cell >= len(g) {
			return errText
		}
		g[cell] = uint8(exponent)
	}
	return nil
}
