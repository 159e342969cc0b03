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

func quantise[T int16 | int8](t Tensor, d DType, top float32) []safetensors.Tensor {
	var scales []float32
	for block := range t.Parts(ScaleBlock) {
		scales = append(scales, max(slices.Max(block), -slices.Min(block))/top)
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

// decode fills t from the file.
func (d DType) decode(file *safetensors.File, t Tensor) error {
	data, err := file.Tensor(t.Name, d.stored(), len(t.Values))
	if err != nil {
		return err
	}
	switch d {
	case I16:
		return dequantise[int16](file, data, t)
	case I8:
		return dequantise[int8](file, data, t)
	}
	return t.Fill(func(_ int, part []float32) error {
		_, err := io.ReadFull(data, safetensors.Bytes(part))
		return err
	})
}

func dequantise[T int16 | int8](file *safetensors.File, data io.Reader, t Tensor) error {
	scales := make([]float32, (len(t.Values)+ScaleBlock-1)/ScaleBlock)
	if err := F32.decode(file, Tensor{Name: t.Name + scaleSuffix, Values: scales}); err != nil {
		return err
	}
	levels := make([]T, min(len(t.Values), partLength))
	return t.Fill(func(at int, part []float32) error {
		_, err := io.ReadFull(data, safetensors.Bytes(levels[:len(part)]))
		widen(levels, scales, at, part)
		return err
	})
}

// widen computes the weights from position at on, whose levels are given.
func widen[T int16 | int8](levels []T, scales []float32, at int, weights []float32) {
	for i := range weights {
		weights[i] = float32(levels[i]) * scales[(at+i)/ScaleBlock]
	}
}
