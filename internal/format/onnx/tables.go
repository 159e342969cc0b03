package onnx

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple"
)

// tuple is some cells of a board, in the numbering of package board, and the view through which they are read.
type tuple struct {
	cells []int
	view  ntuple.View
}

// tables returns an n-tuple network.
func (g game) tables(shape *ntuple.Shape, w *weights) network {
	images := g.rules.Images()
	if !shape.Symmetric {
		images = images[:1]
	}
	var placed []tuple
	for t, cells := range shape.Tuples {
		for _, image := range images {
			placed = append(placed, tuple{view: shape.View(t)})
			for _, cell := range cells {
				placed[len(placed)-1].cells = append(placed[len(placed)-1].cells, image[cell])
			}
		}
	}
	var starts []int
	for _, start := range w.starts {
		starts = append(starts, slices.Repeat([]int{start}, len(images))...)
	}
	return func(afterstates boards) string {
		start := g.byPhase(shape.Stages, afterstates)(g.ints(starts, shape.Stages.Len(), len(placed)))
		read := w.at(g.op("Add", g.indices(afterstates.exponents, placed), start))
		if after := shape.AfterGoal; after.Goal != 0 {
			first, rest := after.First*len(images), (len(shape.Tuples)-after.First)*len(images)
			one, zero := []float32{1}, []float32{0}
			counted := slices.Concat(slices.Repeat(one, first), slices.Repeat(zero, rest+first), slices.Repeat(one, rest))
			read = g.op("Mul", read, g.byPhase(board.PhasesByPresence([]int{after.Goal}), afterstates)(g.floats(counted, 2, len(placed))))
		}
		return g.sum(read, 1)
	}
}

// indices has a column for each tuple, with the index that its symbols spell. Floats could not hold every index.
func (g game) indices(cellExponents string, tuples []tuple) string {
	var views []ntuple.View
	longest := 0
	for _, t := range tuples {
		longest = max(longest, len(t.cells))
		views = append(views, t.view)
	}
	slices.SortFunc(views, slices.Compare)
	views = slices.CompactFunc(views, slices.Equal)

	symbols := make([]int, len(views), exponents*len(views))
	for exponent := 1; exponent < exponents; exponent++ {
		for _, view := range views {
			symbols = append(symbols, view.Symbol(1<<exponent))
		}
	}
	// Each cell has a column for each view.
	seen := g.rowsOf(g.op("Gather", g.ints(symbols, exponents, len(views)), g.cast(cellExponents, asInt)), g.cells*len(views))

	digits, places := make([]int, len(tuples)*longest), make([]int, len(tuples)*longest)
	for i, t := range tuples {
		view, _ := slices.BinarySearchFunc(views, t.view, slices.Compare)
		place := 1
		for digit, cell := range t.cells {
			digits[i*longest+digit], places[i*longest+digit] = g.column(cell)*len(views)+view, place
			place *= t.view.Symbols()
		}
	}
	return g.squeeze(g.sum(g.op("Mul", g.columns(seen, digits, len(tuples), longest), g.ints(places, len(tuples), longest)), 2), 2)
}
