package model

import (
	"encoding/binary"
	"io"

	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
)

// Packed is a tensor as a file stores it.
type Packed struct {
	// Data holds Count little-endian numbers of the file's dtype.
	Data  []byte
	Count int
	// Scales is empty for [F32].
	Scales []float32
	// Kept is nil unless the file is pruned.
	Kept *sparse.Kept
}

// Size returns the bytes of one weight.
func (d DType) Size() int { return int(d.stored().Size()) }

// Packed reads the tensors of the network, in the order of [Network.Tensors], and does not widen them.
func (f *File) Packed() (_ []Packed, err error) {
	shape, isNTuple := f.Shape()
	var tensors []Tensor
	if isNTuple {
		tensors = sizedTensors(shape)
	} else {
		network, err := f.blueprint.build()
		if err != nil {
			return nil, f.fail(err)
		}
		defer network.Close()
		tensors = network.Tensors()
	}
	packed := make([]Packed, len(tensors))
	for i, t := range tensors {
		if packed[i], err = f.readPacked(t); err != nil {
			return nil, f.fail(err)
		}
	}
	return packed, nil
}

func (f *File) readPacked(t Tensor) (p Packed, err error) {
	if p.Count = t.Len(); f.Pruned() {
		kept, err := f.readKept(t.Name, t.Len())
		if err != nil {
			return p, err
		}
		p.Kept, p.Count = &kept, kept.Count()
	}
	data, err := f.tensors.Tensor(t.Name, f.Header.DType.stored(), p.Count)
	if err != nil {
		return p, err
	}
	p.Data = make([]byte, data.Size())
	if _, err := io.ReadFull(data, p.Data); err != nil || f.Header.DType == F32 {
		return p, err
	}
	p.Scales = make([]float32, (p.Count+ScaleBlock-1)/ScaleBlock)
	return p, f.readFloats(Tensor{Name: t.Name + scaleSuffix, Values: p.Scales}, safetensors.F32)
}

// weight returns a stored level times its scale.
func (p *Packed) weight(i int) float32 {
	if len(p.Data) == p.Count {
		return float32(int8(p.Data[i])) * p.Scales[i/ScaleBlock]
	}
	return float32(int16(binary.LittleEndian.Uint16(p.Data[2*i:]))) * p.Scales[i/ScaleBlock]
}

// readFloats fills a tensor that the file stores as floats of some width.
func (f *File) readFloats(t Tensor, stored safetensors.DType) error {
	data, err := f.tensors.Tensor(t.Name, stored, len(t.Values))
	if err != nil {
		return err
	}
	return t.Fill(func(_ int, part []float32) error { return stored.ReadFloats(data, part) })
}

// readTensor fills a whole tensor, with 0 for each weight that pruning has left out.
func (f *File) readTensor(t Tensor) error {
	if f.Header.DType == F32 {
		return f.readFloats(t, safetensors.F32)
	}
	p, err := f.readPacked(t)
	if err != nil {
		return err
	}
	whole, stored := make([]float32, t.Len()), 0
	if p.Kept == nil {
		for i := range whole {
			whole[i] = p.weight(i)
		}
	} else {
		for index := range p.Kept.All {
			whole[index], stored = p.weight(stored), stored+1
		}
	}
	return t.Fill(func(at int, part []float32) error { copy(part, whole[at:]); return nil })
}
