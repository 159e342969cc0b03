// Package kernel holds the inner loops of n-tuple networks: plain Go, assembly
// that gives the same bits, and the choice between them. No other package
// knows the CPU.
//
// The loops check no bounds. Indices must come from [Index].
package kernel

import "unsafe"

const (
	// Lanes is the number of features whose indices are computed together.
	Lanes = 16
	// MaxCells is the length of the longest tuple.
	MaxCells = 8

	// narrowBytes and wideBytes are the sizes of the two boards.
	narrowBytes, wideBytes = 8, 64
	// sumLanes is the number of weights that a sum takes at a time.
	sumLanes = 8
	// tiny makes the coherence of an untouched weight 1 instead of 0/0.
	tiny = 1e-30
)

// Feature is one placement of a tuple on the board.
type Feature struct {
	// Cells lists the digits of the index, lowest first.
	Cells []int
	// Offset is where its table begins among the weights.
	Offset uint32
	Digits Digits
}

// Plan computes with the weights of one set of features, on one kind of
// board. It is safe for concurrent use.
type Plan struct {
	features int
	stride   int
	summed   int // the features and their padding, in whole sumLanes
	indexer  indexer
}

// indexer computes the indices of count boards, and requests those elements of table unless it is nil.
type indexer interface {
	index(boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
	// stride returns the number of indices that it writes for each board.
	stride() int
}

// NewPlan returns the plan for features on boards of type B, which holds either
// sixteen exponents of four bits or 64 of a byte. The weight at padding
// must stay 0: it fills the last lanes.
func NewPlan[B comparable](features []Feature, padding uint32) *Plan {
	indexer := newIndexer(features, padding, isWide[B]())
	return &Plan{features: len(features), stride: indexer.stride(), summed: roundUp(len(features), sumLanes), indexer: indexer}
}

func isWide[B comparable]() bool {
	var b B
	return unsafe.Sizeof(b) == wideBytes
}

// padded returns whole groups of Lanes features, and at least a number of them.
func padded(features []Feature, least int, padding uint32) []Feature {
	all := append([]Feature(nil), features...)
	for len(all) < least || len(all)%Lanes != 0 {
		all = append(all, Feature{Offset: padding, Digits: features[0].Digits})
	}
	return all
}

func highestCell(features []Feature) (highest int) {
	for _, feature := range features {
		for _, cell := range feature.Cells {
			highest = max(highest, cell)
		}
	}
	return highest
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Stride returns the number of indices that each board has, padding included.
func (p *Plan) Stride() int { return p.stride }

// Index writes Stride indices for each board, each raised by the board's base.
// It also starts to load those weights of table, unless that is nil.
func Index[B comparable](p *Plan, boards []B, bases, indices []uint32, table []float32) {
	if len(boards) == 0 {
		return
	}
	_, _ = bases[len(boards)-1], indices[len(boards)*p.stride-1]
	p.indexer.index(unsafe.Pointer(&boards[0]), len(boards), &bases[0], &indices[0], unsafe.SliceData(table))
}

// Claim starts to load the weights of one board, which are about to change,
// and their coherence sums unless those are nil. It takes their cache lines from
// other cores all at once, where the stores would wait for one after the other.
func (p *Plan) Claim(weights, sums []float32, indices []uint32) {
	claim(&weights[0], unsafe.SliceData(sums), &indices[0], p.summed)
}

// Sum sets out[i] to the sum of the weights of board i.
func (p *Plan) Sum(weights []float32, indices []uint32, out []float32) {
	if len(out) > 0 {
		sum(&weights[0], &indices[0], p.summed, p.stride, &out[0], len(out), 0)
	}
}

// Lead returns the number of boards that suits [Plan.SumAhead], or 0 if this machine's sums request nothing.
func (p *Plan) Lead() int { return roundUp(leadReads(), p.stride) / p.stride }

// SumAhead is [Plan.Sum] that meanwhile requests the weights of the board which comes lead boards later, so
// that adding and waiting overlap. Only the first lead boards then need to be requested by [Index].
func (p *Plan) SumAhead(weights []float32, indices []uint32, out []float32, lead int) {
	early := max(0, len(out)-lead)
	if early > 0 {
		sum(&weights[0], &indices[0], p.summed, p.stride, &out[0], early, lead*p.stride)
	}
	p.Sum(weights, indices[early*p.stride:], out[early:])
}

// Add adds delta to each weight of one board.
func (p *Plan) Add(weights []float32, indices []uint32, delta float32) {
	add(&weights[0], &indices[0], p.features, delta)
}

// AddCoherent adds to each weight of one board the share of delta that its
// past changes agree on, and returns the sum of the new weights. sums holds
// two numbers a weight: the total of its deltas, and of their sizes.
func (p *Plan) AddCoherent(weights, sums []float32, indices []uint32, delta float32) float32 {
	return addCoherent(&weights[0], &sums[0], &indices[0], p.features, delta)
}

// ScaleBlock is the number of consecutive levels that share a scale.
const ScaleBlock = 128

// Level is a quantised weight.
type Level interface{ int8 | int16 }

// LevelBoards is the most boards that SumLevels takes.
const LevelBoards = 128

// SumLevels is [Plan.Sum] for weights that are each a level times the scale of
// its block. It reads one table for all boards before the next, while that table's scales are in the cache.
func SumLevels[L Level](p *Plan, levels []L, scales []float32, indices []uint32, out []float32) {
	if len(out) == 0 {
		return
	}
	var parts [LevelBoards][4]float32
	sumLevels(&levels[0], &scales[0], &indices[0], p.summed, p.stride, &parts[0], len(parts[:len(out)]))
	for i := range out {
		out[i] = (parts[i][0] + parts[i][1]) + (parts[i][2] + parts[i][3])
	}
}
