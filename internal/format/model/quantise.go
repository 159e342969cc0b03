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

// levelTensors returns the tensors that store a table which is already rounded.
func levelTensors[L int8 | int16](name string, d DType, levels []L, scales []float32) []safetensors.Tensor {
	return []safetensors.Tensor{
		safetensors.Raw(name+scaleSuffix, safetensors.F32, safetensors.Bytes(scales)), safetensors.Raw(name, d.stored(), safetensors.Bytes(levels)),
	}
}

// leastScale returns the scale at which the largest weight of a block has the level top.
func leastScale(block []float32, top float32) float32 {
	return max(slices.Max(block), -slices.Min(block)) / top
}

// level returns the whole number, from -top to top, that stands for a weight.
func level(weight, scale, top float32) float32 {
	if scale == 0 {
		return 0
	}
	return float32(math.Round(float64(max(-top, min(top, weight/scale)))))
}

func quantise[T int16 | int8](t Tensor, d DType, top float32) []safetensors.Tensor {
	var scales []float32
	for block := range t.Parts(ScaleBlock) {
		scales = append(scales, leastScale(block, top))
	}
	fill := func(w io.Writer) error {
		var levels [ScaleBlock]T
		left := scales
		for block := range t.Parts(ScaleBlock) {
			for i, weight := range block {
				levels[i] = T(level(weight, left[0], top))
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
