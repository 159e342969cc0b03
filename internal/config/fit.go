package config

import (
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple"
)

// weightLimit returns the most weights of a network that takes the place of one with so many.
func weightLimit(own int) int {
	// At a byte each, with their scales and the file's header, the most make less than 4 MB.
	const least, small, most = 400_000, 600_000, 3_700_000
	if own < small { // being small is the point of such a recipe
		return max(own, least)
	}
	return most
}

// tuplesFor returns tuples that read every cell of a board, and others that are worth having as room allows, the best first.
func tuplesFor(rules board.Rules, symmetric bool) (needed, wanted [][]int) {
	const mostCellsWithoutLines = 9
	cells := rules.Rows * rules.Columns
	blocks := cells > 4 && cells <= board.Cells
	needed = covering(rules, blocks, cells > mostCellsWithoutLines, symmetric)
	// These lie in the top left corner, and are written for a board that is at least as wide as it is tall.
	words := []string{"01245", "01234", "12356"}
	if blocks {
		words = []string{"012458", "012459", "014569", "012345", "012356"}
	}
	for _, word := range words {
		tuple, _ := hexCells(word) // they are tested
		for i, cell := range tuple {
			row, column := cell/board.Side, cell%board.Side
			if rules.Rows > rules.Columns {
				row, column = column, row
			}
			if tuple[i] = row*rules.Stride() + column; row >= rules.Rows || column >= rules.Columns {
				tuple[i] = -1
			}
		}
		if !slices.Contains(tuple, -1) {
			wanted = append(wanted, tuple)
		}
	}
	return needed, wanted
}

// fit gives the network tuples for a board, which tell apart all tiles up to the largest, within a number of weights.
// Where tables with a symbol for each tile would be too large, each tuple is read through several narrower views.
func (n *Network) fit(rules board.Rules, largest int, symmetric bool, limit int) {
	smallest, _ := rules.NewTileRange()
	tiles := ntuple.Between(smallest, largest)
	tuples, wanted := tuplesFor(rules, symmetric)
	views := []ntuple.View{tiles}
	const narrowest = 3
	for width := len(tiles) - 1; weightsOf(tuples, views) > limit && width >= narrowest; width-- {
		views = windows(tiles, width)
	}
	for _, tuple := range wanted {
		if more := append(slices.Clip(tuples), tuple); weightsOf(more, views) <= limit {
			tuples = more
		}
	}
	if len(views) == 1 && smallest == 2 {
		n.Tuples, n.Radix = Tuples{Lists: tuples}, tiles.Symbols()
		return
	}
	n.Tuples, n.Views = Tuples{}, Views{}
	for _, view := range views {
		name := fmt.Sprint("up_to_", view[len(view)-1])
		n.Tuples.Groups, n.Views[name] = append(n.Tuples.Groups, Group{name, Tuples{Lists: tuples}}), view
	}
}

// windows divides the tiles among views that list so many each. All of them tell an empty cell from a full one.
func windows(tiles ntuple.View, width int) (views []ntuple.View) {
	for from := 1; from < len(tiles); from += width - 1 {
		start := min(from, len(tiles)-(width-1))
		views = append(views, slices.Concat(tiles[:1], tiles[start:start+width-1]))
	}
	return views
}

// weightsOf returns the size of tables for each tuple under each view, or a size past any limit.
func weightsOf(tuples [][]int, views []ntuple.View) int {
	var weights int64
	for _, tuple := range tuples {
		size := int64(len(views))
		for range tuple {
			size *= int64(views[0].Symbols())
		}
		weights += size
	}
	return int(min(weights, 1<<30))
}
