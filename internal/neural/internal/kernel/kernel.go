// Package kernel holds the inner loops of the neural net: plain Go, and AVX2
// assembly that gives the same bits. Sums run in one order, and the float32
// conversions keep the compiler from fusing a product into them.
package kernel

import "math"

// The assembly takes widths that are multiples of Block, and products whose
// rows are a multiple of TileRows. Other sizes run in Go.
const (
	Block    = 16
	TileRows = 4

	// termsAtOnce keeps the part of a long product that is in use within the first-level cache.
	termsAtOnce = 64
)

// Matrix views numbers as rows and columns.
type Matrix struct {
	Values              []float32
	Rows, Columns       int
	RowStep, ColumnStep int
}

// Dense views numbers as a matrix, row by row.
func Dense(values []float32, rows, columns int) Matrix {
	return Matrix{values[:rows*columns], rows, columns, columns, 1}
}

// Transposed swaps rows and columns without moving the numbers.
func (m Matrix) Transposed() Matrix {
	return Matrix{m.Values, m.Columns, m.Rows, m.ColumnStep, m.RowStep}
}

// Multiply sets c to a times b. Both c and b lie row by row, with rows of the given width.
func Multiply(c []float32, a Matrix, b []float32, width int) {
	c, b = c[:a.Rows*width], b[:a.Columns*width]
	if !vector || width%Block != 0 || a.Rows%TileRows != 0 {
		multiplyGo(c, a, b, width)
		return
	}
	clear(c)
	for k := 0; k < a.Columns; k += termsAtOnce {
		count := min(termsAtOnce, a.Columns-k)
		for i := 0; i < a.Rows; i += TileRows {
			for j := 0; j < width; j += Block {
				tileAVX2(&c[i*width+j], &a.Values[i*a.RowStep+k*a.ColumnStep], &b[k*width+j], count, 4*width, 4*a.RowStep, 4*a.ColumnStep)
			}
		}
	}
}

func multiplyGo(c []float32, a Matrix, b []float32, width int) {
	for i := range a.Rows {
		left := a.Values[i*a.RowStep:]
		if width == 1 {
			var sum float32
			for k, y := range b {
				sum += float32(left[k*a.ColumnStep] * y)
			}
			c[i] = sum
			continue
		}
		sums := c[i*width:][:width]
		clear(sums)
		for k := range a.Columns {
			x := left[k*a.ColumnStep]
			for j, y := range b[k*width:][:width] {
				sums[j] += float32(x * y)
			}
		}
	}
}

// Gather sets sum to the total of the table's rows that begin at starts. The
// assembly does not check that they lie within the table.
func Gather(sum, table []float32, starts []int32) {
	if vector && len(sum)%Block == 0 {
		gatherAVX2(&sum[0], len(sum), &table[0], &starts[0], len(starts))
		return
	}
	clear(sum)
	for _, start := range starts {
		for j, x := range table[start:][:len(sum)] {
			sum[j] += x
		}
	}
}

// Scatter adds term to each of the rows that [Gather] would read.
func Scatter(term, table []float32, starts []int32) {
	if vector && len(term)%Block == 0 {
		scatterAVX2(&term[0], len(term), &table[0], &starts[0], len(starts))
		return
	}
	for _, start := range starts {
		row := table[start:][:len(term)]
		for j, x := range term {
			row[j] += x
		}
	}
}

// Rectify adds bias to each row of in, and writes the result with 0 for what is negative.
func Rectify(out, in, bias []float32) {
	out = out[:len(in)]
	for at := 0; at < len(in); at += len(bias) {
		if vector && len(bias)%Block == 0 {
			rectifyAVX2(&out[at], &in[at], &bias[0], len(bias))
			continue
		}
		for j, b := range bias {
			x := in[at+j] + b
			out[at+j] = where(x > 0, x)
		}
	}
}

// Mask copies in where gate is positive, and writes 0 elsewhere.
func Mask(out, in, gate []float32) {
	out, gate = out[:len(in)], gate[:len(in)]
	if vector && len(in)%Block == 0 {
		maskAVX2(&out[0], &in[0], &gate[0], len(in))
		return
	}
	for i, x := range in {
		out[i] = where(gate[i] > 0, x)
	}
}

func where(keep bool, x float32) float32 {
	if keep {
		return x
	}
	return 0
}

// AdamStep is one step of Adam. The assembly depends on its layout.
type AdamStep struct {
	Rate float32
	// These rates are 1 minus Adam's betas.
	MeanRate, SquareRate float32
	Epsilon              float32
	// Floor is added to the gradient, so that the averages of a weight that is
	// not in use never decay into slow subnormal numbers.
	Floor float32
}

// Apply updates the running averages of the gradient and of its square, and then the weights.
func (s *AdamStep) Apply(weights, means, squares, gradient []float32) {
	means, squares, gradient = means[:len(weights)], squares[:len(weights)], gradient[:len(weights)]
	if vector && len(weights)%Block == 0 {
		adamAVX2(s, &weights[0], &means[0], &squares[0], &gradient[0], len(weights))
		return
	}
	for i, g := range gradient {
		g += s.Floor
		mean := means[i] + float32(s.MeanRate*(g-means[i]))
		square := squares[i] + float32(s.SquareRate*(float32(g*g)-squares[i]))
		means[i], squares[i] = mean, square
		weights[i] -= float32(s.Rate*mean) / (float32(math.Sqrt(float64(square))) + s.Epsilon)
	}
}
