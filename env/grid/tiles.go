package grid

import (
	"fmt"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// FromTiles builds a grid from the values of its [board.Rules.Cells] tiles, row by row, with 0 for an empty cell.
func FromTiles(rules board.Rules, tiles []int) (g Grid, err error) {
	if err := rules.Validate(); err != nil {
		return g, err
	}
	if len(tiles) != rules.Cells() {
		return g, fmt.Errorf("it has %d cells, not %d", len(tiles), rules.Cells())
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
	tiles := make([]int, rules.Cells())
	for cell := range tiles {
		tiles[cell] = 1 << g[cell] &^ 1
	}
	return tiles
}

// Outgrown reports whether a 64-bit board has tiles enough to make one that it cannot hold. Its game then belongs on a grid.
func Outgrown(b board.Board) bool {
	return b.Reached(board.LargestTile) && b.Sum() >= 2*board.LargestTile
}
