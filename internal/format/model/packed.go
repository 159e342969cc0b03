package model

import (
	"io"

	"github.com/rl2048/rl2048/ntuple"
)

// Packed is a tensor as a file stores it.
type Packed struct {
	// Data holds Count little-endian numbers of the file's dtype.
	Data  []byte
	Count int
	// Scales is empty for [F32].
	Scales []float32
	// Kept is nil unless the file is pruned.
	Kept *ntuple.Kept
}

// Size returns the bytes of one weight.
func (d DType) Size() int { return int(d.stored().Size()) }

// Packed reads the tensors of the network, in the order of [Network.Tensors], and does not widen them.
func (f *File) Packed() ([]Packed, error) {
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
		if err := f.readPacked(t, &packed[i]); err != nil {
			return nil, f.fail(err)
		}
	}
	return packed, nil
}

func (f *File) readPacked(t Tensor, p *Packed) error {
	p.Count = t.Len()
	if f.Pruned() {
		kept, err := f.readKept(t.Name, t.Len())
		if err != nil {
			return err
		}
		p.Kept, p.Count = &kept, kept.Count()
	}
	data, err := f.tensors.Tensor(t.Name, f.Header.DType.stored(), p.Count)
	if err != nil {
		return err
	}
	p.Data = make([]byte, data.Size())
	if _, err := io.ReadFull(data, p.Data); err != nil || f.Header.DType == F32 {
		return err
	}
	p.Scales = make([]float32, (p.Count+ScaleBlock-1)/ScaleBlock)
	return F32.decode(f.tensors, Tensor{Name: t.Name + scaleSuffix, Values: p.Scales})
}
