package model

import (
	"math"
	"slices"

	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/ntuple"
)

// Games is what rounding needs to know of an n-tuple model's play.
type Games struct {
	// Reads holds how often each weight was read.
	Reads NTuple
	// Balance is [ntuple.Balance] for the afterstates of the best two moves of each position. An error ends the rounding.
	Balance func(errors *ntuple.Network, first int) error
}

// roundForPlay returns the tensors of an n-tuple network as [I8], rounded so that few moves change. It rounds
// one tuple at a time, and lets the remaining ones make up for its errors.
func (m *Contents) roundForPlay(games Games) ([]safetensors.Tensor, error) {
	shape := m.Network.(NTupleNetwork).Shape()
	network, err := ntuple.New(shape, m.Rules)
	if err != nil {
		return nil, err
	}
	defer network.Close()
	tables, changes, reads := m.Network.Tensors(), NTuple{network}.Tensors(), games.Reads.Tensors()
	tensors := make([][]safetensors.Tensor, len(tables))
	for tuple := range shape.Tuples {
		for i := tuple; i < len(tables); i += len(shape.Tuples) {
			if tensors[i], err = roundChanged(tables[i], changes[i], reads[i]); err != nil {
				return nil, err
			}
		}
		if tuple+1 < len(shape.Tuples) {
			if err := games.Balance(network, tuple+1); err != nil {
				return nil, err
			}
		}
	}
	return slices.Concat(tensors...), nil
}

// roundChanged returns the tensors that store a table with its changes, and adds the errors of rounding to those.
func roundChanged(table, changes, reads Tensor) ([]safetensors.Tensor, error) {
	levels, scales := make([]int8, table.Len()), []float32(nil)
	var weights, counts [ScaleBlock]float32
	err := changes.Fill(func(at int, part []float32) error {
		changes.Read(at, part)
		for block := range slices.Chunk(part, ScaleBlock) {
			table.Read(at, weights[:len(block)])
			reads.Read(at, counts[:len(block)])
			for i := range block {
				block[i] += weights[i]
			}
			scale := fittedScale(leastScale(block, math.MaxInt8), block, counts[:])
			for i, weight := range block {
				levels[at+i] = int8(level(weight, scale, math.MaxInt8))
				block[i] = float32(float32(levels[at+i])*scale) - weights[i]
			}
			scales, at = append(scales, scale), at+len(block)
		}
		return nil
	})
	return levelTensors(table.Name, I8, levels, scales), err
}

// fittedScale returns the scale, from the least that holds a block to a quarter more, that rounds it with the least error
// in play. A few weights of a block get most of its reads, and some scale nearly divides them all.
func fittedScale(least float32, block, reads []float32) float32 {
	const candidates = 64
	var errs [candidates]float64
	scale := func(candidate int) float32 { return least * (1 + float32(candidate)/(4*candidates)) }
	for i, weight := range block {
		for c := 0; c < candidates && reads[i] > 0; c++ {
			miss := float64(weight) - float64(float64(level(weight, scale(c), math.MaxInt8))*float64(scale(c)))
			errs[c] += float64(float64(reads[i]) * float64(miss*miss))
		}
	}
	return scale(slices.Index(errs[:], slices.Min(errs[:])))
}
