package ntuple

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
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
	// Tuples lists the cells of each table, up to eight. The first cell is the
	// lowest digit of the index.
	Tuples [][]int `json:"tuples"`
	// Symmetric also reads each table through the board's rotations and reflections.
	Symmetric bool `json:"symmetric"`
	// Views holds the view through which each tuple reads tiles. Without them, all take that of Radix.
	Views []View `json:"views,omitempty"`
	// Radix, from 2 to 31, stands for the view with that many symbols in which each tile is
	// itself, and larger ones count as the largest: 12 tells tiles apart up to 2048.
	Radix int `json:"radix,omitzero"`
	// Stages gives each phase of the game its own tables.
	Stages board.Phases `json:"stages"`
	// AfterGoal sets the last tuples apart, to play on after the goal.
	AfterGoal AfterGoal `json:"after_goal,omitzero"`
}

// Validate reports what is wrong with the shape on a board of the given rules.
func (s *Shape) Validate(rules board.Rules) error {
	if err := errors.Join(rules.Validate(), s.Stages.Validate()); err != nil {
		return err
	}
	if len(s.Views) == 0 && (s.Radix < 2 || s.Radix > maxRadix) {
		return fmt.Errorf("radix is %d: it must be from 2 to %d", s.Radix, maxRadix)
	}
	if len(s.Tuples) == 0 || len(s.Tuples) > maxTuples {
		return fmt.Errorf("there are %d tuples: a network has from 1 to %d", len(s.Tuples), maxTuples)
	}
	if len(s.Views) != 0 && len(s.Views) != len(s.Tuples) {
		return fmt.Errorf("there are %d tuples and %d views: each tuple needs one", len(s.Tuples), len(s.Views))
	}
	if err := s.AfterGoal.validate(len(s.Tuples)); err != nil {
		return err
	}
	for i, cells := range s.Tuples {
		if err := s.View(i).Validate(); err != nil {
			return fmt.Errorf("the view of tuple %d: %w", i+1, err)
		}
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
		if size := s.tableSize(i); size > maxWeights {
			return fmt.Errorf("tuple %d has %d cells of %d symbols, which make %d weights, and the limit is %d: use a shorter tuple, or a view or radix with fewer symbols",
				i+1, len(cells), s.View(i).Symbols(), size, maxWeights)
		}
	}
	if s.weights() > maxWeights {
		return fmt.Errorf("the tables have %d weights, and the limit is %d: use shorter or fewer tuples, or a view or radix with fewer symbols",
			s.weights(), maxWeights)
	}
	return nil
}

// View returns the view of a tuple.
func (s *Shape) View(tuple int) View {
	if len(s.Views) == 0 {
		return Between(2, 1<<(s.Radix-1))
	}
	return s.Views[tuple]
}

// LargestTile returns the tile up to which the network tells every tile from every other. It is 1 if that holds for none.
func (s *Shape) LargestTile() (largest int) {
	for _, part := range s.Parts() {
		begins := 1 // a bit for each tile at which some view begins a symbol
		for tuple := part.First; tuple < part.End; tuple++ {
			for _, tile := range s.View(tuple) {
				begins |= tile
			}
		}
		if largest = 1 << (bits.TrailingZeros(^uint(begins)) - 1); largest < s.AfterGoal.Goal/2 {
			break
		}
	}
	return largest
}

// Extends reports whether a network of this shape can hold one of the old shape, stages aside:
// it begins with the same tuples, and their views tell apart all that the old ones do. Each tuple stays in its part.
func (s *Shape) Extends(old *Shape) bool {
	for tuple, cells := range old.Tuples {
		if tuple >= len(s.Tuples) || !slices.Equal(cells, s.Tuples[tuple]) ||
			slices.ContainsFunc(old.View(tuple), func(tile int) bool { return !slices.Contains(s.View(tuple), tile) }) {
			return false
		}
	}
	return s.Symmetric == old.Symmetric && (s.AfterGoal.First == old.AfterGoal.First || old.AfterGoal.First == 0 && s.AfterGoal.First >= len(old.Tuples))
}

// SameViews reports whether the tuples that two shapes both have read tiles alike.
func (s *Shape) SameViews(other *Shape) bool {
	for tuple := range min(len(s.Tuples), len(other.Tuples)) {
		if !slices.Equal(s.View(tuple), other.View(tuple)) {
			return false
		}
	}
	return true
}

// TableSize returns the number of weights in one stage's table for a tuple.
func (s *Shape) TableSize(tuple int) int { return int(s.tableSize(tuple)) }

// Weights returns the number of weights in all tables of all stages.
func (s *Shape) Weights() int { return int(s.weights()) }

// tableSize and weights hold the sizes of shapes that are too large for a 32-bit int.
func (s *Shape) tableSize(tuple int) int64 {
	size, symbols := int64(1), s.View(tuple).Symbols()
	for range s.Tuples[tuple] {
		size *= int64(symbols)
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
func (s *Shape) features(rules board.Rules, offsets []int, split splitter) []kernel.Feature {
	symmetries := rules.Images()
	if !s.Symmetric {
		symmetries = symmetries[:1]
	}
	var features []kernel.Feature
	for tuple, cells := range s.Tuples {
		digits := split(s.View(tuple).symbols(), len(cells))
		for _, image := range symmetries {
			placed := make([]int, len(cells))
			for i, cell := range cells {
				placed[i] = image[cell]
			}
			features = append(features, kernel.Feature{Cells: placed, Offset: uint32(offsets[tuple]), Digits: digits})
		}
	}
	return features
}
