// Package board holds the rules of 2048 on a 64-bit bitboard.
//
// Cells are numbered 0 to 15, row by row from the top left. Boards smaller
// than 4x4 use the top left corner of the same grid. Package grid has the board
// for larger games, under the same [Rules].
package board

import "math/bits"

const (
	// Side is the number of rows and columns that a Board has room for.
	Side = 4
	// Cells is the number of cells that a Board has room for.
	Cells = Side * Side
	// LargestTile is the largest tile that a cell can hold.
	LargestTile = 1 << 15

	nibbleOnes = 0x1111111111111111
	byteOnes   = 0x0101010101010101
)

// Board holds the exponent of each cell's tile in four bits, cell 0 lowest.
// An empty cell is 0, a 2 is 1, and a 2048 is 11.
type Board uint64

// Exponent returns the exponent of the tile in a cell, or 0 if it is empty.
func (b Board) Exponent(cell int) int { return int(b >> (4 * uint(cell)) & 15) }

// With returns the board with one cell set to an exponent.
func (b Board) With(cell, exponent int) Board {
	shift := 4 * uint(cell)
	return b&^(15<<shift) | Board(exponent&15)<<shift
}

// Tiles returns the tile values, with 0 for an empty cell.
func (b Board) Tiles() [Cells]int {
	var tiles [Cells]int
	for cell := range tiles {
		tiles[cell] = tileOf(b.Exponent(cell))
	}
	return tiles
}

// Largest returns the value of the largest tile.
func (b Board) Largest() int {
	exponent := 0
	for ; b != 0; b >>= 4 {
		exponent = max(exponent, int(b&15))
	}
	return tileOf(exponent)
}

// Sum returns the sum of the tiles.
func (b Board) Sum() int {
	sum := 0
	for ; b != 0; b >>= 4 {
		sum += tileOf(int(b & 15))
	}
	return sum
}

// DistinctSum returns the sum of the tiles, with each value counted once.
func (b Board) DistinctSum() (sum int) {
	for ; b != 0; b >>= 4 {
		sum |= 1 << (b & 15)
	}
	return sum &^ 1
}

// Reached reports whether the board holds the given tile or a larger one.
func (b Board) Reached(tile int) bool {
	// Adding 16 minus the exponent carries out of exactly the cells that reach it.
	const low = 15 * byteOnes
	add := Board(16-min(16, bits.Len(uint(tile-1)))) * byteOnes
	return ((b&low+add)|(b>>4&low+add))&(16*byteOnes) != 0
}

// Key returns the board as a number: see [Either].
func (b Board) Key() uint64 { return uint64(b) }

// Transpose swaps rows and columns.
func (b Board) Transpose() Board {
	t := (b ^ b>>12) & 0x0000f0f00000f0f0
	b ^= t ^ t<<12
	t = (b ^ b>>24) & 0x00000000ff00ff00
	return b ^ t ^ t<<24
}

// zeros has bit 4c set for each cell c that holds zero.
func (b Board) zeros() uint64 {
	b |= b >> 2
	b |= b >> 1
	return ^uint64(b) & nibbleOnes
}

func tileOf(exponent int) int { return 1 << uint(exponent) &^ 1 }
func exponentOf(tile int) int { return bits.TrailingZeros64(uint64(tile) | 1<<32) }
