package tdl2048

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// check reports, by name, what a .w file cannot express of a model.
func check(m *model.Contents) error {
	network, ok := m.Network.(model.NTuple)
	if !ok {
		return fmt.Errorf("a network of kind %s", m.Network.Kind())
	}
	shape, spec, standard := network.Shape(), m.Objective.Spec(), board.Standard()
	switch {
	case m.Rules.Rows != standard.Rows || m.Rules.Columns != standard.Columns:
		return fmt.Errorf("a %dx%d board (rules.rows, rules.columns)", m.Rules.Rows, m.Rules.Columns)
	case m.Rules.Wide():
		return fmt.Errorf("a goal above %d (rules.goal)", board.LargestTile)
	case m.Rules.Spawns != board.Spawns{}:
		return errors.New("other new tiles than 2 and 4 (rules.spawns)")
	case m.Rules.FourChance != standard.FourChance:
		return errors.New("another chance of a 4 (rules.four_chance)")
	case spec.Kind != reward.KindScore:
		return fmt.Errorf("the %s objective (objective.kind)", spec.Kind)
	case spec.Goal != 0:
		return errors.New("a training goal (objective.goal)")
	case spec.Downgrade != 0:
		return errors.New("that it downgrades (objective.downgrade)")
	case slices.ContainsFunc(spec.Terms, func(t reward.Terms) bool { return t != reward.Score().Terms[0] }):
		return errors.New("reward shaping or a discount (objective)")
	case shape.Stages.Len() > 1:
		return errors.New("tables by phase (network.by_phase, network.stages)")
	case len(shape.Views) > 0:
		return errors.New("views (network.tuples)")
	case shape.Radix > radix:
		return fmt.Errorf("a radix above %d (network.radix)", radix)
	case !shape.Symmetric:
		return errors.New("tuples without symmetry (network.symmetric)")
	}
	for i, cells := range shape.Tuples {
		if hasTuple(shape.Tuples[:i], cells) {
			return errors.New("the same tuple twice (network.tuples)")
		}
	}
	return nil
}

func hasTuple(tuples [][]int, cells []int) bool {
	return slices.ContainsFunc(tuples, func(other []int) bool { return slices.Equal(other, cells) })
}

func patternNumber(cells []int) (pattern uint32) {
	for _, cell := range cells {
		pattern = pattern<<4 | uint32(cell)
	}
	return pattern
}

// Save writes a model as a .w file, atomically.
func Save(m *model.Contents, path string) error {
	if err := check(m); err != nil {
		return fault.Inputf("a .w file cannot express %w: export to .safetensors instead", err)
	}
	return atomicfile.Write(path, func(file *os.File) error { return write(file, m) })
}

func write(out io.Writer, m *model.Contents) error {
	network, _ := m.Network.(model.NTuple)
	shape, tables, order := network.Shape(), network.Tensors(), binary.LittleEndian
	w := bufio.NewWriterSize(out, 1<<20) // it keeps the first error for Flush
	_, _ = w.Write(order.AppendUint32([]byte{0}, uint32(len(shape.Tuples))))
	for tuple, cells := range shape.Tuples {
		header := order.AppendUint32([]byte{tableCode}, patternNumber(cells))
		header = order.AppendUint16(order.AppendUint16(header, uint16(len(cells))), 0)
		_, _ = w.Write(order.AppendUint64(order.AppendUint16(header, 4), 1<<(4*len(cells))))
		writeWidened(w, tables[tuple], 0, shape.TableSize(tuple), shape.Radix)
		_, _ = w.Write([]byte{0, 0})
	}
	return w.Flush()
}

// writeWidened writes a table in radix 16, where each tile past the cap repeats the cap's weights.
func writeWidened(w *bufio.Writer, table model.Tensor, at, length, from int) {
	part := length / from
	if part > 1 {
		for digit := range radix {
			writeWidened(w, table, at+min(digit, from-1)*part, part, from)
		}
		return
	}
	var row [radix]float32
	table.Read(at, row[:from])
	for digit := from; digit < radix; digit++ {
		row[digit] = row[from-1]
	}
	_, _ = w.Write(safetensors.Bytes(row[:]))
}
