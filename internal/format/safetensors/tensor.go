// Package safetensors reads and writes the safetensors format without holding
// a file in memory, and guards each file with a checksum.
//
// A file is the length of a JSON header as a little-endian u64, the header,
// and the tensors' bytes. Ours begin their header with the checksum, so that
// it stands at a fixed place: a CRC-32 of the whole file, as eight hexadecimal
// digits, computed with those digits set to "00000000".
package safetensors

import "unsafe"

// DType is the type of a tensor's elements.
type DType string

// The element types that our files use.
const (
	F32 DType = "F32"
	I16 DType = "I16"
	I8  DType = "I8"
	U8  DType = "U8"
)

// Size returns the bytes in an element, or 0 for a type that we do not use.
func (d DType) Size() int64 { return sizes[d] }

var sizes = map[DType]int64{F64: 8, F32: 4, F16: 2, BF16: 2, I16: 2, I8: 1, U8: 1}

const (
	metadataKey    = "__metadata__"
	checksumPrefix = `{"__metadata__":{"crc32":"`
	blankChecksum  = "00000000"
	lengthBytes    = 8
	checksumOffset = lengthBytes + len(checksumPrefix)
	maxHeader      = 16 << 20
)

// entry is a tensor's description in the header.
type entry struct {
	DType   DType    `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// consistent checks the offsets, against the shape too if the tensor is of a kind that we write.
func (e entry) consistent() bool {
	size, width := e.Offsets[1]-e.Offsets[0], e.DType.Size()
	if e.Offsets[0] < 0 || e.Offsets[1] < e.Offsets[0] {
		return false
	}
	return width == 0 || len(e.Shape) != 1 || size%width == 0 && size/width == e.Shape[0]
}

// Bytes views numbers as their bytes. Every supported platform is little-endian, as the format is.
func Bytes[T float32 | uint32 | int16 | int8](numbers []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(element)))
}
