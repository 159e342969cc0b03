package safetensors

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/x448/float16"
)

// The other floats, which we read but never write.
const (
	F64  DType = "F64"
	F16  DType = "F16"
	BF16 DType = "BF16"
)

// IsFloat reports whether [DType.ReadFloats] takes the type.
func (d DType) IsFloat() bool { return d == F32 || d == F64 || d == F16 || d == BF16 }

// ReadFloats fills part with the next numbers in r.
func (d DType) ReadFloats(r io.Reader, part []float32) error {
	if d == F32 {
		_, err := io.ReadFull(r, Bytes(part))
		return err
	}
	buffer, order := make([]byte, len(part)*int(d.Size())), binary.LittleEndian
	_, err := io.ReadFull(r, buffer)
	for i := range part {
		switch d {
		case F16:
			part[i] = float16.Frombits(order.Uint16(buffer[2*i:])).Float32()
		case BF16:
			part[i] = math.Float32frombits(uint32(order.Uint16(buffer[2*i:])) << 16)
		default:
			part[i] = float32(math.Float64frombits(order.Uint64(buffer[8*i:])))
		}
	}
	return err
}
