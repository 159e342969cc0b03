package ntuple

import (
	"unsafe"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

// Quantised is a network that is played as model files store it, in a quarter
// or a half of the memory of a [Network]. Weight i of a table is levels[i] times
// scales[i/128], and the values are those of a Network with these weights, to the bit.
type Quantised[L int8 | int16] struct {
	tables
	memory *bigmem.Block
	levels []L
	scales []float32
}

// NewQuantised returns a network of zero weights. Close it to free its tables.
func NewQuantised[L int8 | int16](shape Shape, rules board.Rules) (*Quantised[L], error) {
	// A scale belongs to a stretch of index order, so the levels keep that order.
	t, err := newTables(shape, rules, kernel.Plain)
	if err != nil {
		return nil, err
	}
	levelFloats := t.size() / 4 * int(unsafe.Sizeof(L(0)))
	memory, err := bigmem.Floats(levelFloats + t.size()/kernel.ScaleBlock)
	if err != nil {
		return nil, err
	}
	levels := unsafe.Slice((*L)(unsafe.Pointer(&memory.Floats[0])), t.size())
	return &Quantised[L]{tables: t, memory: memory, levels: levels, scales: memory.Floats[levelFloats:]}, nil
}

// Shape returns the network's shape, which must not be changed.
func (q *Quantised[L]) Shape() Shape { return q.shape }

// Table returns the levels of one tuple in one stage, in index order, and their scales.
func (q *Quantised[L]) Table(stage, tuple int) (levels []L, scales []float32) {
	start, size := q.start(stage, tuple), q.shape.TableSize(tuple)
	return q.levels[start:][:size], q.scales[start/kernel.ScaleBlock:][:(size+kernel.ScaleBlock-1)/kernel.ScaleBlock]
}

// Close frees the tables. Nothing may use the network or its slices afterwards.
func (q *Quantised[L]) Close() {
	q.levels, q.scales = nil, nil
	q.memory.Free()
}

// NewQuantisedEvaluator is [NewEvaluator] for a quantised network.
func NewQuantisedEvaluator[B board.Either[B], L int8 | int16](q *Quantised[L]) agent.ValueFunctionOf[B] {
	return &levelEvaluator[B, L]{newLocator[B](&q.tables), q}
}

type levelEvaluator[B board.Either[B], L int8 | int16] struct {
	locator[B]
	network *Quantised[L]
}

func (e *levelEvaluator[B, L]) Values(afterstates []B, out []float32) {
	for len(afterstates) > 0 {
		count := min(len(afterstates), kernel.LevelBoards)
		e.locate(afterstates[:count], nil)
		kernel.SumLevels(e.plan, e.network.levels, e.network.scales, e.indices, out[:count])
		afterstates, out = afterstates[count:], out[count:]
	}
}
