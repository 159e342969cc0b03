package model

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// DType is a way to store weights.
type DType string

// Integer weights are multiplied by a float32 scale, one for each block of them.
const (
	F32 DType = "f32"
	I16 DType = "i16"
	I8  DType = "i8"
)

const (
	// ScaleBlock is the number of weights that share a scale.
	ScaleBlock  = 128
	scaleSuffix = ".scale"
)

// ParseDType checks the name of a way to store weights.
func ParseDType(name string) (DType, error) {
	if d := DType(name); d == F32 || d == I16 || d == I8 {
		return d, nil
	}
	return "", fmt.Errorf("dtype %.20q is not one of f32, i16 and i8", name)
}

func (d DType) stored() safetensors.DType {
	return map[DType]safetensors.DType{F32: safetensors.F32, I16: safetensors.I16, I8: safetensors.I8}[d]
}

// encode returns the tensors that store t.
func (d DType) encode(t Tensor) []safetensors.Tensor {
	switch d {
	case I16:
		return quantise[int16](t, d, math.MaxInt16)
	case I8:
		return quantise[int8](t, d, math.MaxInt8)
	}
	return []safetensors.Tensor{{Name: t.Name, DType: safetensors.F32, Count: t.Len(), Fill: t.Store}}
}

// fittedScale returns the scale, from the least that holds a block to a quarter more, that rounds it with the least error
// in play. A few weights of a block get most of its reads, and some scale nearly divides them all.
func fittedScale(least float32, block, reads []float32) float32 {
	const candidates = 64
	var errs [candidates]float64
	scale := func(candidate int) float32 { return least * (1 + float32(candidate)/(4*candidates)) }
	for i, weight := range block {
		for c := 0; c < candidates && reads[i] > 0; c++ {
			miss := float64(weight) - float64(math.Round(float64(weight/scale(c)))*float64(scale(c)))
			errs[c] += float64(float64(reads[i]) * float64(miss*miss))
		}
	}
	return scale(slices.Index(errs[:], slices.Min(errs[:])))
}

func quantise[T int16 | int8](t Tensor, d DType, top float32) []safetensors.Tensor {
	var scales []float32
	var reads [ScaleBlock]float32
	for block := range t.Parts(ScaleBlock) {
		scale := max(slices.Max(block), -slices.Min(block)) / top
		if t.reads != nil && scale > 0 {
			t.reads.Read(len(scales)*ScaleBlock, reads[:len(block)])
			scale = fittedScale(scale, block, reads[:])
		}
		scales = append(scales, scale)
	}
	fill := func(w io.Writer) error {
		var levels [ScaleBlock]T
		left := scales
		for block := range t.Parts(ScaleBlock) {
			clear(levels[:])
			if scale := left[0]; scale > 0 {
				for i, weight := range block {
					levels[i] = T(math.Round(float64(max(-top, min(top, weight/scale)))))
				}
			}
			if _, err := w.Write(safetensors.Bytes(levels[:len(block)])); err != nil {
				return err
			}
			left = left[1:]
		}
		return nil
	}
	return []safetensors.Tensor{
		safetensors.Raw(t.Name+scaleSuffix, safetensors.F32, safetensors.Bytes(scales)),
		{Name: t.Name, DType: d.stored(), Count: t.Len(), Fill: fill},
	}
}
