package model

import (
	"errors"
	"math"
	"slices"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// ErrSize tells that a model cannot be saved in so few bytes.
var ErrSize = errors.New("the size is too small for the model")

// gradeShift sorts importances into grades, by their exponents and the first ten bits after those.
const gradeShift = 13

func gradeOf(importance float32) int { return int(math.Float32bits(importance) >> gradeShift) }

// SaveWithin is [Contents.Save] in at most size bytes. If all weights do not fit, it keeps
// as many as it can of the most important. weigh returns a network of their importances, and
// play the games by which tables that all fit are rounded to [I8].
func (m *Contents) SaveWithin(path string, dtype DType, size int64, weigh func() (NTuple, error), play func() (Games, error)) error {
	metadata, tensors, err := m.encode(dtype)
	if err != nil {
		return err
	}
	whole := safetensors.Size(metadata, tensors)
	if whole <= size && dtype == I8 && m.DType != I8 && m.Network.Kind() == KindNTuple {
		games, err := play()
		if err != nil {
			return err
		}
		defer games.Reads.Close()
		if tensors, err = m.roundForPlay(games); err != nil {
			return err
		}
	}
	if whole <= size {
		return safetensors.Write(atomicfile.At(path), metadata, tensors)
	}
	tooSmall := func(format string, args ...any) error {
		return fault.As(ErrSize, fault.Inputf("the model does not fit %s", human.Printer.Sprintf("%d bytes: "+format, append([]any{size}, args...)...)))
	}
	if m.Network.Kind() != KindNTuple || dtype == F32 {
		return tooSmall("as %s it takes %d, and only n-tuple networks in i8 or i16 can be pruned", dtype, whole)
	}
	untested := *m
	untested.Training.Validation = nil // it was of all the weights
	if metadata, err = untested.metadata(dtype, true); err != nil {
		return err
	}
	tables := m.Network.Tensors()
	fixed := prunedOverhead(metadata, tables, dtype)
	if size <= fixed {
		return tooSmall("its description and the list of its groups of weights take %d", fixed)
	}
	importance, err := weigh()
	if err != nil {
		return err
	}
	defer importance.Close()
	importances := importance.Tensors()
	least := leastGrade(importances, dtype, size-fixed)
	tensors = nil
	for i, table := range tables {
		kept, weights := keep(table, importances[i], least)
		tensors = append(tensors, dtype.encodePruned(table.Name, kept, weights)...)
	}
	return safetensors.Write(atomicfile.At(path), metadata, tensors)
}

// prunedOverhead returns an upper bound on the bytes that do not depend on how many weights are kept.
func prunedOverhead(metadata map[string]string, tables []Tensor, dtype DType) int64 {
	const growth = 3*10 + wordBytes // a tensor's three numbers in the header gain digits, and the last scale serves a partial block
	var tensors []safetensors.Tensor
	for _, t := range tables {
		tensors = append(tensors, dtype.encodePruned(t.Name, sparse.Kept{Groups: make([]uint32, sparse.GroupWords(t.Len()))}, nil)...)
	}
	return safetensors.Size(metadata, tensors) + growth*int64(len(tensors))
}

// leastGrade returns the lowest grade of importance from which all weights fit some room, with their masks and scales.
func leastGrade(importances []Tensor, dtype DType, room int64) int {
	cost := make([]float64, gradeOf(float32(math.Inf(1)))+1)
	perWeight := float64(dtype.stored().Size()) + float64(wordBytes)/ScaleBlock
	for _, t := range importances {
		for group := range t.Parts(sparse.GroupSize) {
			for _, importance := range group {
				cost[gradeOf(importance)] += perWeight
			}
			cost[gradeOf(slices.Max(group))] += wordBytes
		}
	}
	least := len(cost)
	for left := float64(room); least > 1 && cost[least-1] <= left; least-- {
		left -= cost[least-1]
	}
	return least
}

func keep(table, importances Tensor, least int) (kept sparse.Kept, weights []float32) {
	kept.Groups = make([]uint32, sparse.GroupWords(table.Len()))
	group, values := 0, make([]float32, sparse.GroupSize)
	for part := range importances.Parts(sparse.GroupSize) {
		if gradeOf(slices.Max(part)) >= least {
			table.Read(group*sparse.GroupSize, values[:len(part)])
			var mask uint32
			for i, importance := range part {
				if gradeOf(importance) >= least {
					mask, weights = mask|1<<i, append(weights, values[i])
				}
			}
			kept.Groups[group/32] |= 1 << (group % 32)
			kept.Masks = append(kept.Masks, mask)
		}
		group++
	}
	return kept, weights
}
