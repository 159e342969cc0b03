package ntuple

import (
	"fmt"
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

const (
	pageWeights = 4096 / 4
	// The busy pages of tables that lie a multiple of aliasing apart compete for the
	// same few places in the CPU's cache of addresses, the TLB. stagger moves them apart.
	aliasing = 256 * pageWeights
	stagger  = 77 * pageWeights
)

// tables says where the weights of a shape lie, and which of them a board reads.
type tables struct {
	shape     Shape
	rules     board.Rules
	offsets   []int // where each table begins within a stage
	stageSize int
	images    int // through which each tuple is read
	parts     []part
}

// part is some tuples that rate a board together.
type part struct {
	Part
	active int // weights that one board reads
	// The plans for the two kinds of board are made when first needed.
	narrow, wide func() *kernel.Plan
}

// splitter chooses the order of a table in memory: kernel.Planes or kernel.Plain.
type splitter func(symbols kernel.Symbols, cells int) kernel.Digits

func newTables(shape Shape, rules board.Rules, split splitter) (tables, error) {
	if err := shape.Validate(rules); err != nil {
		return tables{}, err
	}
	t := tables{shape: shape, rules: rules}
	for tuple := range shape.Tuples {
		t.offsets = append(t.offsets, t.stageSize)
		size := shape.TableSize(tuple)
		if size%aliasing == 0 {
			size += stagger
		}
		t.stageSize += wholeBlocks(size)
	}
	features, padding := shape.features(rules, t.offsets, split), uint32(t.stageSize)
	t.images = len(features) / len(shape.Tuples)
	t.stageSize += pageWeights // the padding, which stays zero
	for _, tuples := range shape.Parts() {
		own := features[tuples.First*t.images : tuples.End*t.images]
		t.parts = append(t.parts, part{
			Part: tuples, active: len(own),
			narrow: sync.OnceValue(func() *kernel.Plan { return kernel.NewPlan[board.Board](own, padding) }),
			wide:   sync.OnceValue(func() *kernel.Plan { return kernel.NewPlan[grid.Grid](own, padding) }),
		})
	}
	return t, nil
}

func (t *tables) size() int { return t.stageSize * t.shape.Stages.Len() }

func (t *tables) start(stage, tuple int) int { return stage*t.stageSize + t.offsets[tuple] }

// locator computes the indices of boards' weights in one part, for one goroutine.
type locator[B board.Either[B]] struct {
	tables  *tables
	part    *part
	plan    *kernel.Plan
	bases   []uint32
	indices []uint32
}

func newLocator[B board.Either[B]](t *tables, p *part) locator[B] {
	switch any(*new(B)).(type) {
	case grid.Grid:
		return locator[B]{tables: t, part: p, plan: p.wide()}
	case board.Board:
		if !t.rules.Large() {
			return locator[B]{tables: t, part: p, plan: p.narrow()}
		}
	}
	panic(fmt.Sprintf("ntuple: a network for %dx%d cannot read a %T", t.rules.Rows, t.rules.Columns, *new(B)))
}

// locate sets l.indices.
func (l *locator[B]) locate(boards []B) { l.locateAndRequest(boards, nil, 0) }

// locateAndRequest is locate, and starts to load the weights of the first few boards.
func (l *locator[B]) locateAndRequest(boards []B, weights []float32, few int) {
	if len(boards) > len(l.bases) {
		l.bases = make([]uint32, 2*len(boards))
		l.indices = make([]uint32, len(l.bases)*l.plan.Stride())
	}
	if stages := &l.tables.shape.Stages; stages.Len() > 1 {
		for i, b := range boards {
			l.bases[i] = uint32(board.PhaseOf(stages, b) * l.tables.stageSize)
		}
	}
	l.indices = l.indices[:len(boards)*l.plan.Stride()]
	few = min(few, len(boards))
	kernel.Index(l.plan, boards[:few], l.bases, l.indices, weights)
	kernel.Index(l.plan, boards[few:], l.bases[few:], l.indices[few*l.plan.Stride():], nil)
}
