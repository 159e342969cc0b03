package tdl2048

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"strings"
)

const (
	tableCode = 4
	radix     = 16
	maxTables = 256
	// maxExtras bounds what follows a table's weights, in multiples of their count.
	maxExtras = 8
	hexDigits = "0123456789abcdef"
)

var (
	// A demo file is a u64 count of tables, the first of which begins with the i32 length of its name.
	demoStart = regexp.MustCompile(`(?s)^[^\x00]\x00{7}[^\x00]\x00{3}`)
	demoName  = regexp.MustCompile(`[0-9a-f]+$`)
)

// table is a pattern whose weights are next to be read.
type table struct {
	stage   int
	cells   []int
	weights block
}

// readTables reads a file of either layout to its end. visit must consume the weights.
func readTables(r *bufio.Reader, visit func(table) error) error {
	count, readTable, err := readHeader(r)
	if err != nil {
		return explain(err)
	}
	for i := range count {
		if err := readTable(r, visit); err != nil {
			return fmt.Errorf("table %d: %w", i+1, explain(err))
		}
	}
	// Reading to the end also makes a decompressor check its sum.
	if _, err := r.ReadByte(); err == nil {
		return errors.New("the file is damaged: it goes on after its last table")
	} else if !errors.Is(err, io.EOF) {
		return fmt.Errorf("the file is damaged: %w", err)
	}
	return nil
}

// readHeader takes a demo file, or a .w file: a zero byte and a u32 count of tables. Under any other name, the letter w comes first.
func readHeader(r *bufio.Reader) (count uint32, readTable func(*bufio.Reader, func(table) error) error, err error) {
	start, _ := r.Peek(12) // a shorter file fails as cut short
	if demoStart.Match(start) {
		count = uint32(start[0])
		_, err = r.Discard(8)
		return count, readDemoTable, err
	}
	if bytes.HasPrefix(start, []byte("w")) {
		_, _ = r.Discard(1) // it was peeked
	}
	var header struct {
		Code   uint8
		Tables uint32
	}
	if err = binary.Read(r, binary.LittleEndian, &header); err == nil && (header.Code != 0 || header.Tables == 0 || header.Tables > maxTables) {
		err = fmt.Errorf("this is not a TDL2048+ weight file of 1 to %d tables, nor one of TDL2048-Demo", maxTables)
	}
	return header.Tables, readWeightsTable, err
}

func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short")
	}
	return err
}

// readDemoTable reads the i32 length of a name that ends in the cells, the name, a u64 count and float32 weights.
func readDemoTable(r *bufio.Reader, visit func(table) error) error {
	var length uint32
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return err
	}
	name, err := io.ReadAll(io.LimitReader(r, int64(min(length, 255))))
	if err != nil {
		return err
	}
	t := table{cells: cellsOf(string(demoName.Find(name))), weights: block{r: r, size: 4}}
	if err := binary.Read(r, binary.LittleEndian, &t.weights.count); err != nil {
		return err
	}
	if t.weights.count != 1<<(4*len(t.cells)) {
		return notAPattern(string(name), t.weights.count)
	}
	return visit(t)
}

// readWeightsTable reads the byte 4, an eight-byte name, and blocks of which the first holds the weights.
func readWeightsTable(r *bufio.Reader, visit func(table) error) error {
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
	if floatOfSize[weights.size] == "" {
		return fmt.Errorf("its weights have %d bytes each, not 2, 4 or 8", weights.size)
	}
	t, err := tableNamed(header.Name, weights)
	if err != nil {
		return err
	}
	if err := visit(t); err != nil {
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
		if _, err := io.CopyN(io.Discard, r, int64(extra.count)*int64(extra.size)); err != nil {
			return err
		}
	}
}

// tableNamed reads a pattern's name: a u32 whose hexadecimal digits are its cells, a u16 count of
// digits and a u16 zero. In a multi-stage network it has eight digits, and the first is the stage.
func tableNamed(name [8]byte, weights block) (table, error) {
	if name[6] != 0 || name[7] != 0 {
		return table{}, notAPattern(string(bytes.TrimSpace(name[:])), weights.count)
	}
	pattern, digits := binary.LittleEndian.Uint32(name[:]), int(binary.LittleEndian.Uint16(name[4:]))
	length := bits.TrailingZeros64(weights.count) / 4
	if digits == 0 { // older files leave it out
		digits = length
	}
	word := fmt.Sprintf("%0*x", min(digits, 8), pattern)
	switch padding := len(word) - length; {
	case weights.count != 1<<(4*length) || padding < 0:
	case padding == 0:
		return table{0, cellsOf(word), weights}, nil
	case len(word) == 8 && word[0] != 'f' && strings.Trim(word[1:padding], "0") == "": // f marks other features
		return table{int(pattern >> 28), cellsOf(word[padding:]), weights}, nil
	}
	return table{}, notAPattern(word, weights.count)
}

func cellsOf(word string) (cells []int) {
	for _, digit := range word {
		cells = append(cells, strings.IndexRune(hexDigits, digit))
	}
	return cells
}

func notAPattern(name string, count uint64) error {
	return fmt.Errorf("%.40q, with %d weights, is a feature that is not a pattern of cells (such as mono or num), and cannot be imported", name, count)
}
