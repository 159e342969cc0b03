package neural

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
)

// Network holds the weights. Any number of goroutines may read it at once,
// each through its own [Evaluator].
type Network struct {
	// Layers begins with the embedding, and ends with the layer of one output.
	Layers []Layer

	shape  Shape
	rules  board.Rules
	digits []digit
	firsts []int32 // where each input's rows begin in the embedding
	block  *bigmem.Block
}

// Layer holds one row of weights for each of its inputs, and one row of biases.
type Layer struct{ Weights, Bias []float32 }

// digit is one cell of an input, and how far one step of its exponent moves in the embedding.
type digit struct {
	input, cell uint8
	step        int32
}

// New returns a net of zero weights. Close it to free them.
func New(shape Shape, rules board.Rules) (*Network, error) {
	if err := shape.Validate(rules); err != nil {
		return nil, err
	}
	block, err := bigmem.Floats(shape.Weights())
	if err != nil {
		return nil, err
	}
	n := &Network{shape: shape, rules: rules, block: block}
	rest := block.Floats
	for layer := range len(shape.Hidden) + 1 {
		width := shape.Width(layer)
		size := shape.Rows(layer) * width
		n.Layers = append(n.Layers, Layer{rest[:size], rest[size:][:width]})
		rest = rest[size+width:]
	}
	var first int32
	for input, cells := range shape.Inputs {
		step := int32(shape.Hidden[0])
		for _, cell := range cells {
			n.digits = append(n.digits, digit{uint8(input), uint8(cell), step})
			step *= int32(shape.Radix)
		}
		n.firsts = append(n.firsts, first)
		first += step
	}
	return n, nil
}

// Close frees the weights. Nothing may use the net or its slices afterwards.
func (n *Network) Close() { n.block.Free() }

// Shape returns the net's shape, which must not be changed.
func (n *Network) Shape() Shape { return n.shape }

// Rules returns the rules that the net was made for.
func (n *Network) Rules() board.Rules { return n.rules }

// Weights returns all layers' weights and biases in one slice.
func (n *Network) Weights() []float32 { return n.block.Floats }

// Randomise gives the net the weights that training starts from, with all outputs near the given one.
func (n *Network) Randomise(seed uint64, output float32) {
	// A row of the embedding that training seldom meets keeps its first weights, so they are small.
	const embeddingVariance, hiddenVariance, outputVariance = 0.1, 2, 0.1
	stream, last := rng.Stream(seed), len(n.Layers)-1
	for i, layer := range n.Layers {
		variance := hiddenVariance / float64(n.shape.Rows(i))
		switch i {
		case 0:
			variance = embeddingVariance / float64(len(n.shape.Inputs))
		case last:
			variance = outputVariance / float64(n.shape.Rows(i))
		}
		span := math.Sqrt(12 * variance)
		for at := range layer.Weights {
			layer.Weights[at] = float32((float64(stream.Float()) - 0.5) * span)
		}
		clear(layer.Bias)
	}
	n.Layers[last].Bias[0] = output / n.shape.Scale
}

// Locate sets starts[i] to where the row that input i picks for a board begins in the embedding.
func (n *Network) Locate(b board.Board, starts []int32) {
	if n.shape.Symmetric {
		b = orient(b, &n.rules)
	}
	var exponents [board.Cells]int32
	largest := int32(n.shape.Radix - 1)
	for cell := range exponents {
		exponents[cell] = min(int32(b&15), largest)
		b >>= 4
	}
	copy(starts, n.firsts)
	for _, d := range n.digits {
		starts[d.input] += exponents[d.cell%board.Cells] * d.step
	}
}
