// Package tdl2048 reads and writes the .w weight files of TDL2048+.
//
// A file is little-endian: a zero byte and a u32 count of tables. Each table
// is the byte 4, an eight-byte name, and blocks of (u16 element size, u64
// count, elements) up to a u16 zero. The first block holds the weights. A
// pattern's name is a u32 whose hexadecimal digits are its cells, a u16 count
// of digits and a u16 zero.
package tdl2048

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"os"
	"slices"

	"github.com/ulikunitz/xz"
	"github.com/x448/float16"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

const (
	tableCode = 4
	radix     = 16
	maxTables = 256
	// maxExtras bounds what follows a table's weights, in multiples of their count.
	maxExtras = 8
)

// Load returns the model in a .w file, which may be compressed with gzip or xz.
func Load(path string) (*model.Model, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer source.Close()
	m, err := Read(source)
	if err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	return m, nil
}

// Read is [Load] for an open file. It reads the file twice, so that nothing is
// allocated until all of it is checked.
func Read(source io.ReadSeeker) (*model.Model, error) {
	rules := board.Standard()
	shape := ntuple.Shape{Symmetric: true, Radix: radix}
	err := eachTable(source, func(cells []int, weights block) error {
		if hasTuple(shape.Tuples, cells) {
			return errors.New("the file has that pattern twice")
		}
		shape.Tuples = append(shape.Tuples, cells)
		if err := shape.Validate(rules); err != nil {
			return err
		}
		return weights.skip()
	})
	if err != nil {
		return nil, err
	}
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		return nil, err
	}
	network, err := ntuple.New(shape, rules)
	if err != nil {
		return nil, err
	}
	tuple, tables := -1, model.NTuple{Network: network}.Tensors()
	err = eachTable(source, func(cells []int, weights block) error {
		if tuple++; tuple >= len(shape.Tuples) || !slices.Equal(cells, shape.Tuples[tuple]) {
			return errors.New("the file changed while it was read")
		}
		return weights.read(tables[tuple])
	})
	if err != nil {
		network.Close()
		return nil, err
	}
	return &model.Model{Rules: rules, Objective: objective, Network: model.NTuple{Network: network}, DType: model.F32}, nil
}

// eachTable reads the file from its start. visit must consume the weights.
func eachTable(source io.ReadSeeker, visit func(cells []int, weights block) error) error {
	r, err := decompress(source)
	if err != nil {
		return explain(err)
	}
	var header struct {
		Code   uint8
		Tables uint32
	}
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return explain(err)
	}
	if header.Code != 0 || header.Tables == 0 || header.Tables > maxTables {
		return fmt.Errorf("this is not a TDL2048+ weight file of 1 to %d tables", maxTables)
	}
	for table := range header.Tables {
		if err := readTable(r, visit); err != nil {
			return fmt.Errorf("table %d: %w", table+1, explain(err))
		}
	}
	// Reading to the end also makes the decompressor check its sum.
	if _, err := r.ReadByte(); err == nil {
		return errors.New("the file is damaged: it goes on after its last table")
	} else if !errors.Is(err, io.EOF) {
		return fmt.Errorf("the file is damaged: %w", err)
	}
	return nil
}

func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short")
	}
	return err
}

func decompress(source io.ReadSeeker) (*bufio.Reader, error) {
	if _, err := source.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	plain := bufio.NewReaderSize(source, 1<<18)
	start, _ := plain.Peek(5) // a shorter file fails as cut short
	var r io.Reader
	var err error
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		r, err = gzip.NewReader(plain)
	case bytes.HasPrefix(start, []byte("\xfd7zXZ")):
		r, err = xz.NewReader(plain)
	default:
		return plain, nil
	}
	return bufio.NewReaderSize(r, 1<<18), err
}

func readTable(r *bufio.Reader, visit func(cells []int, weights block) error) error {
	var header struct {
		Code uint8
		Name [8]byte
	}
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return err
	}
	if header.Code != tableCode {
		return fmt.Errorf("its format code is %d, and only %d is known", header.Code, tableCode)
	}
	weights, err := readBlock(r)
	if err != nil {
		return err
	}
	if weights.size != 2 && weights.size != 4 && weights.size != 8 {
		return fmt.Errorf("its weights have %d bytes each, not 2, 4 or 8", weights.size)
	}
	cells, err := patternOf(header.Name, weights.count)
	if err != nil {
		return err
	}
	if err := visit(cells, weights); err != nil {
		return err
	}
	// Further blocks, such as temporal-coherence sums, are of no use for playing.
	for room := maxExtras * weights.count; ; {
		extra, err := readBlock(r)
		if err != nil || extra.size == 0 {
			return err
		}
		if extra.size > 8 || extra.count == 0 || extra.count > room {
			return errors.New("the file is damaged: a block after the weights has an impossible size")
		}
		room -= extra.count
		if err := extra.skip(); err != nil {
			return err
		}
	}
}

// patternOf returns the cells that a table's name stands for.
func patternOf(name [8]byte, count uint64) ([]int, error) {
	if name[6] != 0 || name[7] != 0 {
		return nil, fmt.Errorf("%q is a feature that is not a pattern of cells, and cannot be imported", bytes.TrimSpace(name[:]))
	}
	pattern, digits := binary.LittleEndian.Uint32(name[:]), int(binary.LittleEndian.Uint16(name[4:]))
	length := bits.TrailingZeros64(count) / 4
	if digits == 0 { // older files leave it out
		digits = length
	}
	word := fmt.Sprintf("%0*x", min(digits, 8), pattern)
	switch {
	case count == 1<<(4*length) && len(word) == length:
	case len(word) == 8 && word[0] < 'f':
		return nil, fmt.Errorf("%s belongs to a multi-stage network, which cannot be imported: the file does not say where its stages begin", word)
	default:
		return nil, fmt.Errorf("%s, with %d weights, is a feature that is not a pattern of cells (such as mono or num), and cannot be imported", word, count)
	}
	cells := make([]int, length)
	for i := range cells {
		cells[i] = int(pattern >> (4 * (length - 1 - i)) & 15)
	}
	return cells, nil
}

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

func (b block) skip() error {
	_, err := b.r.Discard(int(b.count) * int(b.size))
	return err
}

func (b block) read(table model.Tensor) error {
	var buffer []byte
	return table.Fill(func(_ int, part []float32) error {
		buffer = slices.Grow(buffer[:0], len(part)*int(b.size))[:len(part)*int(b.size)]
		_, err := io.ReadFull(b.r, buffer)
		for i := range part {
			switch b.size {
			case 2:
				part[i] = float16.Frombits(binary.LittleEndian.Uint16(buffer[2*i:])).Float32()
			case 4:
				part[i] = math.Float32frombits(binary.LittleEndian.Uint32(buffer[4*i:]))
			default:
				part[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(buffer[8*i:])))
			}
		}
		return err
	})
}
