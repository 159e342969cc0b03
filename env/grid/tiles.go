package grid

import (
	"fmt"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// Large reports whether a board has more than four rows or columns.
func Large(rules board.Rules) bool { return rules.Rows > board.Side || rules.Columns > board.Side }

// Cells returns the length of a list of tiles: 16 on boards up to 4x4, and rows times columns on larger ones.
func Cells(rules board.Rules) int {
	if Large(rules) {
		return rules.Rows * rules.Columns
	}
	return board.Cells
}

// FromTiles builds a grid from the values of its [Cells] tiles, row by row, with 0 for an empty cell.
func FromTiles(rules board.Rules, tiles []int) (g Grid, err error) {
	if err := rules.Validate(); err != nil {
		return g, err
	}
	if len(tiles) != Cells(rules) {
		return g, fmt.Errorf("it has %d cells, not %d", len(tiles), Cells(rules))
	}
	for cell, tile := range tiles {
		switch {
		case tile == 0:
		case !rules.Contains(cell):
			return Grid{}, fmt.Errorf("cell %d is outside a %dx%d board", cell, rules.Rows, rules.Columns)
		case !board.IsTile(tile):
			return Grid{}, fmt.Errorf("row %d, column %d: %d is not a tile (a power of two from 2 to %d, or 0 for empty)",
				cell/rules.Stride()+1, cell%rules.Stride()+1, tile, board.MaxTile)
		default:
			g[cell] = uint8(bits.TrailingZeros(uint(tile)))
		}
	}
	return g, nil
}

// Tiles is the inverse of [FromTiles].
func (g Grid) Tiles(rules board.Rules) []int {
	tiles := make([]int, Cells(rules))
	for cell := range tiles {
		tiles[cell] = 1 << g[cell] &^ 1
	}
	return tiles
}

// Outgrown reports whether a 64-bit board has tiles enough to make one that it cannot hold. Its game then belongs on a grid.
func Outgrown(b board.Board) bool {
	return b.Reached(board.LargestTile) && b.Sum() >= 2*board.LargestTile
}
