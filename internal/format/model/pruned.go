package model

import (
	"encoding/binary"
	"fmt"

	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
)

// A pruned file stores only some weights of each table, and beside them the two parts of a sparse.Kept.
const (
	layoutKey    = "layout"
	layoutPruned = "pruned"
	groupsSuffix = ".groups"
	masksSuffix  = ".masks"
	wordBytes    = 4
)

// Pruned reports whether the file leaves weights out.
func (f *File) Pruned() bool { return f.tensors.Metadata[layoutKey] == layoutPruned }

// Kept returns how many weights the file stores.
func (f *File) Kept() (count int) {
	if !f.Pruned() {
		return f.Weights()
	}
	for _, t := range sizedTensors(f.blueprint.shape) {
		if data, err := f.tensors.Tensor(t.Name, f.Header.DType.stored(), -1); err == nil {
			count += int(data.Size() / f.Header.DType.stored().Size())
		}
	}
	return count
}

func (f *File) checkLayout() error {
	switch layout := f.tensors.Metadata[layoutKey]; {
	case layout != "" && !f.Pruned():
		return fmt.Errorf("%.20q is not a layout that this program knows", layout)
	case f.Pruned() && (f.Kind() != KindNTuple || f.Header.DType == F32):
		return fmt.Errorf("only a quantised n-tuple network can be %s", layoutPruned)
	}
	return nil
}

// encodePruned returns the tensors that store the kept weights of a table.
func (d DType) encodePruned(name string, kept sparse.Kept, weights []float32) []safetensors.Tensor {
	return append(d.encode(Tensor{Name: name, Values: weights}), encodeKept(name, kept)...)
}

func encodeKept(name string, kept sparse.Kept) []safetensors.Tensor {
	return []safetensors.Tensor{
		safetensors.Raw(name+groupsSuffix, safetensors.U8, safetensors.Bytes(kept.Groups)),
		safetensors.Raw(name+masksSuffix, safetensors.U8, safetensors.Bytes(kept.Masks)),
	}
}

func (f *File) readKept(table string, size int) (kept sparse.Kept, err error) {
	if kept.Groups, err = f.readWords(table + groupsSuffix); err != nil {
		return kept, err
	}
	if kept.Masks, err = f.readWords(table + masksSuffix); err != nil {
		return kept, err
	}
	if err := kept.Validate(size); err != nil {
		return kept, fmt.Errorf("the groups and masks of tensor %q do not fit: %w", table, err)
	}
	return kept, nil
}

func (f *File) readWords(name string) ([]uint32, error) {
	data, err := f.tensors.Tensor(name, safetensors.U8, -1)
	if err != nil {
		return nil, err
	}
	if data.Size()%wordBytes != 0 {
		return nil, fmt.Errorf("tensor %q has %d bytes, which are not whole words of %d", name, data.Size(), wordBytes)
	}
	words := make([]uint32, data.Size()/wordBytes)
	return words, binary.Read(data, binary.LittleEndian, words)
}
