// Package neural is a small value net and its forward pass. Package learn trains it.
//
// The board is turned to a standard orientation. The tiles in each of a few
// small tuples of cells pick one row of an embedding table, the rows are
// summed, and dense layers with rectifiers lead from the sum to one output.
package neural

import (
	"fmt"
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/neural/internal/kernel"
	"github.com/rl2048/rl2048/ntuple"
)

const (
	maxWeights = 1_000_000
	maxLayers  = 8
	maxWidth   = 4096
)

// Shape describes a net.
type Shape struct {
	// Inputs lists the cells of each tuple. The first cell is the lowest digit of its row's number.
	Inputs [][]int `json:"inputs"`
	// Symmetric turns each board to a standard orientation first.
	Symmetric bool `json:"symmetric"`
	// Radix is the number of values that a cell can take. Larger tiles count as the largest.
	Radix int `json:"radix"`
	// Hidden lists the widths of the hidden layers. The first is that of the embedding.
	Hidden []int `json:"hidden"`
	// Scale multiplies the output, so that the net itself works with numbers near 1.
	Scale float32 `json:"scale"`
}

// Cells returns each cell of the board as a tuple of its own: a one-hot input.
func Cells(rules board.Rules) [][]int {
	var inputs [][]int
	for cell := range board.Cells {
		if rules.Contains(cell) {
			inputs = append(inputs, []int{cell})
		}
	}
	return inputs
}

// Pairs returns each two cells that share an edge.
func Pairs(rules board.Rules) [][]int {
	var inputs [][]int
	for cell := range board.Cells {
		if right := cell + 1; right%board.Side != 0 && rules.Contains(right) {
			inputs = append(inputs, []int{cell, right})
		}
		if below := cell + board.Side; rules.Contains(below) {
			inputs = append(inputs, []int{cell, below})
		}
	}
	return inputs
}

// ScaleFor returns a rough size of the outputs that an objective calls for.
func ScaleFor(spec reward.Spec, rules board.Rules) float32 {
	const pointsPerMove = 16
	if spec.Kind == reward.KindRisk {
		return 1
	}
	var size float32
	for _, t := range spec.Terms {
		moves := min(float32(rules.Goal/4), 1/(1-t.Discount))
		p := t.Potential
		earned := float32(moves * (float32(pointsPerMove*t.Score) + t.Survival))
		size = max(size, earned, t.Milestone, t.LossPenalty, p.Smoothness+p.Monotonicity+p.Empty+p.Corner)
	}
	if size == 0 {
		return 1
	}
	return size
}

// Validate reports what is wrong with the shape on a board of the given rules.
func (s *Shape) Validate(rules board.Rules) error {
	if err := s.ValidateInputs(rules); err != nil {
		return err
	}
	if len(s.Hidden) == 0 || len(s.Hidden) > maxLayers {
		return fmt.Errorf("there are %d hidden layers: a net has from 1 to %d", len(s.Hidden), maxLayers)
	}
	for i, width := range s.Hidden {
		if width < kernel.Block || width > maxWidth || width%kernel.Block != 0 {
			return fmt.Errorf("hidden layer %d is %d wide: a width must be a multiple of %d, up to %d", i+1, width, kernel.Block, maxWidth)
		}
	}
	if s.Weights() > maxWeights {
		return fmt.Errorf("the net has %d weights, and the limit is %d: use narrower layers, shorter or fewer inputs, or a smaller radix",
			s.Weights(), maxWeights)
	}
	if !(s.Scale > 0 && s.Scale <= math.MaxFloat32) {
		return fmt.Errorf("the scale is %v: it must be a number above 0", s.Scale)
	}
	return nil
}

// ValidateInputs is the part of Validate that concerns the tuples.
func (s *Shape) ValidateInputs(rules board.Rules) error {
	const maxRadix = 16 // a net reads the 64-bit board
	if rules.Wide() {
		return fmt.Errorf("a neural net cannot play a %dx%d game with a goal of %d, which %w", rules.Rows, rules.Columns, rules.Goal, board.ErrWide)
	}
	if s.Radix < 2 || s.Radix > maxRadix {
		return fmt.Errorf("radix is %d: it must be from 2 to %d", s.Radix, maxRadix)
	}
	return s.tables().Validate(rules)
}

// tables returns the embedding as n-tuple tables whose entries are rows.
func (s *Shape) tables() *ntuple.Shape { return &ntuple.Shape{Tuples: s.Inputs, Radix: s.Radix} }

// Rows returns the number of inputs of a layer, which is that of the rows of its weights.
func (s *Shape) Rows(layer int) int {
	if layer == 0 {
		return s.tables().Weights()
	}
	return s.Hidden[layer-1]
}

// Width returns the number of outputs of a layer. The layer after the hidden ones has one.
func (s *Shape) Width(layer int) int {
	if layer == len(s.Hidden) {
		return 1
	}
	return s.Hidden[layer]
}

// Weights returns the number of weights, biases included.
func (s *Shape) Weights() int {
	count := 0
	for layer := range len(s.Hidden) + 1 {
		count += (s.Rows(layer) + 1) * s.Width(layer)
	}
	return count
}
