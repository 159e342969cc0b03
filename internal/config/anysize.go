package config

import (
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

const lineLength = 4

// on returns the tuples for a board. Where a preset's own cells do not fit, it stands for every
// block and line of the board. What this gives must not change: saved runs name only the preset.
func (t Tuples) on(rules board.Rules, symmetric bool) [][]int {
	own := t.Cells()
	outside := func(cell int) bool { return !rules.Contains(cell) }
	if t.Preset == "" || rules.Validate() != nil || !rules.Large() && !slices.ContainsFunc(slices.Concat(own...), outside) {
		return own
	}
	// Large boards have many tiles to tell apart, and small tables learn them far sooner.
	cells := rules.Rows * rules.Columns
	return covering(rules, len(own[0]) > lineLength && cells > 4 && cells <= board.Cells, true, symmetric)
}

// covering returns every 2x2 square of a board, or else every 2x3 block, and perhaps every straight line.
func covering(rules board.Rules, blocks, lines, symmetric bool) [][]int {
	shapes := [][2]int{{2, 2}}
	if blocks {
		shapes = [][2]int{{2, 3}, {3, 2}}
	}
	if lines && rules.Columns > 2 {
		shapes = append(shapes, [2]int{1, min(lineLength, rules.Columns)})
	}
	if lines && rules.Rows > 2 {
		shapes = append(shapes, [2]int{min(lineLength, rules.Rows), 1})
	}
	var tuples [][]int
	for _, shape := range shapes {
		tuples = append(tuples, rectangles(rules, shape[0], shape[1])...)
	}
	if symmetric {
		return withoutImages(rules, tuples)
	}
	return tuples
}

// rectangles returns the cells of a rectangle in each place that it fits.
func rectangles(rules board.Rules, height, width int) (tuples [][]int) {
	for top := range rules.Rows - height + 1 {
		for left := range rules.Columns - width + 1 {
			var cells []int
			for i := range height * width {
				cells = append(cells, (top+i/width)*rules.Stride()+left+i%width)
			}
			tuples = append(tuples, cells)
		}
	}
	return tuples
}

// withoutImages drops each tuple that is a rotation or a reflection of an earlier one.
func withoutImages(rules board.Rules, tuples [][]int) [][]int {
	seen, images := map[string]bool{}, rules.Images()
	return slices.DeleteFunc(tuples, func(cells []int) bool {
		known := seen[fmt.Sprint(cells)]
		for _, image := range images {
			moved := make([]int, len(cells))
			for i, cell := range cells {
				moved[i] = image[cell]
			}
			slices.Sort(moved)
			seen[fmt.Sprint(moved)] = true
		}
		return known
	})
}
