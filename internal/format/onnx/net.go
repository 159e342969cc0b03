package onnx

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/ntuple"
)

// net returns a neural net, whose tensors are the weights and then the bias of each layer.
func (g game) net(shape *neural.Shape, w *weights) network {
	// Runtimes compute these once, when they load the graph.
	tensor := func(number, rows, width int) string {
		start := w.starts[number]
		return g.rowsOf(w.at(g.op("Range", g.integer(start), g.integer(start+rows*width), g.integer(1))), width)
	}
	var layers [][2]string
	for i := range len(shape.Hidden) + 1 {
		layers = append(layers, [2]string{tensor(2*i, shape.Rows(i), shape.Width(i)), tensor(2*i+1, 1, shape.Width(i))})
	}
	var inputs []tuple
	firsts := []int{0} // each input's first row of the embedding
	for i, cells := range shape.Inputs {
		inputs = append(inputs, tuple{cells, ntuple.Between(2, 1<<(shape.Radix-1))})
		firsts = append(firsts, firsts[i]+int(math.Pow(float64(shape.Radix), float64(len(cells)))))
	}
	return func(afterstates boards) string {
		exponents := afterstates.exponents
		if shape.Symmetric {
			exponents = g.orient(g.ofTiles(g.op("Min", afterstates.tiles, g.scalar(board.LargestTile))))
		}
		rows := g.op("Add", g.indices(exponents, inputs), g.ints(firsts[:len(inputs)], len(inputs)))
		x := g.op("Add", g.squeeze(g.sum(g.op("Gather", layers[0][0], rows), 1), 1), layers[0][1])
		for _, layer := range layers[1:] {
			x = g.op("Add", g.op("MatMul", g.op("Relu", x), layer[0]), layer[1])
		}
		return g.op("Mul", x, g.scalar(shape.Scale))
	}
}

// orient returns the exponents of each board's standard orientation. It picks that by keys
// that float32 holds exactly: how far down and right the tiles lie, and then each row from the last.
func (g game) orient(b boards) string {
	images := g.rules.Images()
	count, one := len(images), g.scalar(1)
	sources := make([]int, count*g.cells)
	for s, image := range images {
		for cell, to := range image {
			if g.rules.Contains(cell) {
				sources[s*g.cells+g.column(to)] = g.column(cell)
			}
		}
	}

	leading := one // 1 for each image that has the largest keys so far, and otherwise 0
	narrow := func(cells string, weight func(row, column int) int) {
		weights := make([]float32, g.cells*count)
		for i, source := range sources {
			s, to := i/g.cells, i%g.cells
			weights[source*count+s] = float32(weight(to/g.rules.Columns, to%g.rules.Columns))
		}
		key := g.op("Mul", g.op("Add", g.op("MatMul", cells, g.floats(weights, g.cells, count)), one), leading)
		leading = g.compare("Equal", key, g.largest(key))
	}
	narrow(b.tiles, func(row, column int) int { return 2*row + column })
	for deciding := g.rules.Rows - 1; deciding >= 0; deciding-- {
		narrow(b.exponents, func(row, column int) int {
			if row != deciding {
				return 0
			}
			return 1 << (4 * column)
		})
	}
	// The images that still lead are all the same board.
	kept := g.op("Mul", g.columns(b.exponents, sources, count, g.cells), g.unsqueeze(leading, 2))
	return g.squeeze(g.largest(kept), 1)
}
