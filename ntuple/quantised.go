package ntuple

import (
	"slices"
	"unsafe"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/sparse"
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
	spans  []span // of each table's levels
	sieve  *sieve // nil unless it is pruned
}

type span struct{ start, count int }

func wholeBlocks(count int) int {
	return (count + kernel.ScaleBlock - 1) / kernel.ScaleBlock * kernel.ScaleBlock
}

// NewQuantised returns a network of zero weights. Close it to free its tables.
// One that is pruned holds only some weights: it has an item of kept for each table, stage by stage.
func NewQuantised[L int8 | int16](shape Shape, rules board.Rules, kept ...sparse.Kept) (*Quantised[L], error) {
	// A scale belongs to a stretch of index order, so the levels keep that order.
	t, err := newTables(shape, rules, kernel.Plain)
	if err != nil {
		return nil, err
	} else if len(kept) > 0 {
		return newPruned[L](t, kept)
	}
	var spans []span
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			spans = append(spans, span{t.start(stage, tuple), shape.TableSize(tuple)})
		}
	}
	return newQuantised[L](t, spans, t.size())
}

func newQuantised[L int8 | int16](t tables, spans []span, count int) (*Quantised[L], error) {
	levelFloats := count / 4 * int(unsafe.Sizeof(L(0)))
	memory, err := bigmem.Floats(levelFloats + count/kernel.ScaleBlock)
	if err != nil {
		return nil, err
	}
	levels := unsafe.Slice((*L)(unsafe.Pointer(&memory.Floats[0])), count)
	return &Quantised[L]{tables: t, memory: memory, levels: levels, scales: memory.Floats[levelFloats:], spans: spans}, nil
}

// Shape returns the network's shape, which must not be changed.
func (q *Quantised[L]) Shape() Shape { return q.shape }

// Table returns the levels of one tuple in one stage, in index order, and their scales.
// Those of a pruned network are only the kept ones.
func (q *Quantised[L]) Table(stage, tuple int) (levels []L, scales []float32) {
	s := q.spans[stage*len(q.shape.Tuples)+tuple]
	return q.levels[s.start:][:s.count], q.scales[s.start/kernel.ScaleBlock:][:wholeBlocks(s.count)/kernel.ScaleBlock]
}

// Read fills weights with those of a table, from position at of index order on.
func (q *Quantised[L]) Read(stage, tuple, at int, weights []float32) {
	var room [1024]uint32
	index := uint32(q.start(stage, tuple) + at)
	for part := range slices.Chunk(weights, len(room)) {
		places := room[:len(part)]
		for i := range places {
			places[i], index = index, index+1
		}
		q.sift(places)
		for i, place := range places {
			part[i] = float32(q.levels[place]) * q.scales[place/kernel.ScaleBlock]
		}
	}
}

// Close frees the tables. Nothing may use the network or its slices afterwards.
func (q *Quantised[L]) Close() {
	q.levels, q.scales = nil, nil
	q.memory.Free()
	if q.sieve != nil {
		q.sieve.memory.Free()
	}
}

// NewQuantisedEvaluator is [NewEvaluator] for a quantised network.
func NewQuantisedEvaluator[B board.Either[B], L int8 | int16](q *Quantised[L]) agent.ValueFunctionOf[B] {
	return joinParts[B](q.shape.AfterGoal, eachPart(&q.tables, func(p *part) *levelEvaluator[B, L] {
		return &levelEvaluator[B, L]{newLocator[B](&q.tables, p), q}
	}))
}

type levelEvaluator[B board.Either[B], L int8 | int16] struct {
	locator[B]
	network *Quantised[L]
}

func (e *levelEvaluator[B, L]) Values(afterstates []B, out []float32) {
	for len(afterstates) > 0 {
		count := min(len(afterstates), kernel.LevelBoards)
		e.locate(afterstates[:count])
		e.network.sift(e.indices)
		kernel.SumLevels(e.plan, e.network.levels, e.network.scales, e.indices, out[:count])
		afterstates, out = afterstates[count:], out[count:]
	}
}
