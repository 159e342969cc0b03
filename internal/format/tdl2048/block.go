package tdl2048

import (
	"bufio"
	"encoding/binary"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

const partLength = 1 << 14

var floatOfSize = map[uint16]safetensors.DType{2: safetensors.F16, 4: safetensors.F32, 8: safetensors.F64}

// block is a run of numbers that is next to be read. A size of 0 ends a table.
type block struct {
	r     *bufio.Reader
	size  uint16
	count uint64
}

func readBlock(r *bufio.Reader) (block, error) {
	b := block{r: r}
	err := binary.Read(r, binary.LittleEndian, &b.size)
	if err == nil && b.size != 0 {
		err = binary.Read(r, binary.LittleEndian, &b.count)
	}
	return b, err
}

// each passes the numbers on as float32, a part at a time.
func (b block) each(visit func(part []float32)) error {
	part := make([]float32, min(b.count, partLength))
	for left := b.count; left > 0; left -= uint64(len(part)) {
		part = part[:min(left, partLength)]
		if err := b.read(part); err != nil {
			return err
		}
		visit(part)
	}
	return nil
}

// read fills part with the next numbers.
func (b block) read(part []float32) error { return floatOfSize[b.size].ReadFloats(b.r, part) }
