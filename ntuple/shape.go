package ntuple

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

const (
	maxTuples  = 256
	maxWeights = min(1<<31, math.MaxInt/16) // on 32 bits, the bytes of weights and coherence sums must fit an int
	maxRadix   = board.MaxExponent + 1
)

// Shape describes a network.
type Shape struct {
	// Tuples lists the cells of each table, up to seven. The first cell is the
	// lowest digit of the index.
	Tuples [][]int `json:"tuples"`
	// Symmetric also reads each table through the board's rotations and reflections.
	Symmetric bool `json:"symmetric"`
	// Radix is the number of values that a cell can take, from 2 to 31. Larger
	// tiles count as the largest: 12 tells tiles apart up to 2048.
	Radix int `json:"radix"`
	// Stages gives each phase of the game its own tables.
	Stages board.Phases `json:"stages"`
}

// Validate reports what is wrong with the shape on a board of the given rules.
func (s *Shape) Validate(rules board.Rules) error {
	if err := errors.Join(rules.Validate(), s.Stages.Validate()); err != nil {
		return err
	}
	if s.Radix < 2 || s.Radix > maxRadix {
		return fmt.Errorf("radix is %d: it must be from 2 to %d", s.Radix, maxRadix)
	}
	if len(s.Tuples) == 0 || len(s.Tuples) > maxTuples {
		return fmt.Errorf("there are %d tuples: a network has from 1 to %d", len(s.Tuples), maxTuples)
	}
	for i, cells := range s.Tuples {
		if len(cells) == 0 || len(cells) > kernel.MaxCells {
			return fmt.Errorf("tuple %d has %d cells: it must have from 1 to %d", i+1, len(cells), kernel.MaxCells)
		}
		for at, cell := range cells {
			if !rules.Contains(cell) {
				return fmt.Errorf("tuple %d: cell %d is not on a %dx%d board (rows begin at cells 0, %d, %d and so on)",
					i+1, cell, rules.Rows, rules.Columns, rules.Stride(), 2*rules.Stride())
			}
			if slices.Contains(cells[:at], cell) {
				return fmt.Errorf("tuple %d has cell %d twice", i+1, cell)
			}
		}
	}
	if s.weights() > maxWeights {
		return fmt.Errorf("the tables have %d weights, and the limit is %d: use shorter or fewer tuples, or a smaller radix",
			s.weights(), maxWeights)
	}
	return nil
}

// TableSize returns the number of weights in one stage's table for a tuple.
func (s *Shape) TableSize(tuple int) int { return int(s.tableSize(tuple)) }

// Weights returns the number of weights in all tables of all stages.
func (s *Shape) Weights() int { return int(s.weights()) }

// tableSize and weights hold the sizes of shapes that are too large for a 32-bit int.
func (s *Shape) tableSize(tuple int) int64 {
	size := int64(1)
	for range s.Tuples[tuple] {
		size *= int64(s.Radix)
	}
	return size
}

func (s *Shape) weights() (count int64) {
	for tuple := range s.Tuples {
		count += s.tableSize(tuple)
	}
	return count * int64(s.Stages.Len())
}

// features places each tuple on the board, tuple by tuple and then symmetry by symmetry.
func (s *Shape) features(rules board.Rules, offsets []int) []kernel.Feature {
	symmetries := rules.Images()
	if !s.Symmetric {
		symmetries = symmetries[:1]
	}
	var features []kernel.Feature
	for tuple, cells := range s.Tuples {
		for _, image := range symmetries {
			placed := make([]int, len(cells))
			for i, cell := range cells {
				placed[i] = image[cell]
			}
			features = append(features, kernel.Feature{Cells: placed, Offset: uint32(offsets[tuple])})
		}
	}
	return features
}
