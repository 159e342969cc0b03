//go:build !purego

package kernel

import (
	"math"
	"unsafe"
)

// shuffles is the AVX2 indexer: a [shuffle] for each run of features with the same digits.
// A run writes whole groups, and the next one overwrites what it wrote past its end.
type shuffles struct {
	runs []*shuffle
	size int
}

func newShuffles(features []Feature, padding uint32, wide bool) *shuffles {
	all := &shuffles{size: roundUp(len(features), sumLanes)}
	for first, end := 0, 0; first < len(features); first = end {
		for end < len(features) && features[end].Digits == features[first].Digits {
			end++
		}
		least := 0
		if end == len(features) { // the last run writes the padding
			least = all.size - first
		}
		run := padded(features[first:end], least, padding)
		all.runs, all.size = append(all.runs, newShuffle(run, first, wide)), max(all.size, first+len(run))
	}
	for _, s := range all.runs {
		s.skipBytes = 4 * (all.size - s.groupCount*Lanes)
	}
	return all
}

func (all *shuffles) stride() int { return all.size }

func (all *shuffles) index(boards unsafe.Pointer, count int, bases, indices *uint32, table *float32) {
	for _, s := range all.runs {
		s.run(s, boards, count, bases, at(indices, s.first), table)
	}
}

// outgrowsWords reports whether the last four digits of a feature could overflow the signed word that holds them.
func outgrowsWords(f Feature) bool {
	return len(f.Cells) == MaxCells && power(f.Digits.coarseBase(), 4) > math.MaxInt16
}

// shuffle spreads a board's fine and coarse digits to
// one byte a cell. For Lanes features at once, a shuffle then picks a pair of
// cells of each, and a multiply-add weighs them.
//
// The assembly depends on the layouts of shuffle and group.
type shuffle struct {
	// fineOf has the second bit of a fine digit as its bit 7, so that one multiply-add makes both planes.
	fineOf, coarseOf [Exponents]byte
	finePairs        [maxPairs][Lanes][2]byte
	coarsePair       [Lanes][2]byte
	coarseQuad       [Lanes / 2][2]uint16
	coarseSquare     [Lanes]uint16
	groups           *group
	groupCount       int
	skipBytes        int // from the end of its indices for one board to their start for the next

	run   indexFunction
	first uint32 // the place of its first feature
}

const (
	maxPairs = (MaxCells + 1) / 2
	// sourceCells is the number of cells that one shuffle can pick from.
	sourceCells = 16
	absent      = 0x80 // a shuffle control that gives 0
)

// group describes Lanes features.
type group struct {
	offsets [Lanes]uint32
	// firstScales holds 1 for the fine part and the weight of the first pair of coarse digits.
	firstScales [Lanes][2]uint16
	restScales  [Lanes]uint32 // of the other pairs
	// gaps and picks are in the order that unpacking to 32 bits undoes.
	gaps  [Lanes]uint16 // between the two planes, to be closed
	picks [wideBytes / sourceCells][maxPairs][Lanes][2]byte
}

func newShuffle(features []Feature, first int, wide bool) *shuffle {
	groups, digits := make([]group, len(features)/Lanes), features[0].Digits
	s := &shuffle{groups: &groups[0], groupCount: len(groups), first: uint32(first)}
	for exponent, symbol := range digits.Symbols {
		fine, coarse := digits.split(symbol)
		s.fineOf[exponent], s.coarseOf[exponent] = byte(fine&1|fine>>1<<7), byte(coarse)
	}
	base := digits.coarseBase()
	for lane := range Lanes {
		for digit := range MaxCells {
			s.finePairs[digit/2][lane][digit%2] = 1 << digit
		}
		s.coarsePair[lane], s.coarseQuad[lane/2] = [2]byte{1, byte(base)}, [2]uint16{1, uint16(base * base)}
		s.coarseSquare[lane] = uint16(base * base)
	}
	longest := 0
	for i, feature := range features {
		groups[i/Lanes].describe(i%Lanes, feature)
		longest = max(longest, len(feature.Cells))
	}
	variants := &narrowVariants
	switch {
	case wide && highestCell(features) < 2*sourceCells:
		variants = &wide32Variants
	case wide:
		variants = &wide64Variants
	case digits.Fine == 1:
		variants = &plainVariants
	}
	s.run = variants[max(0, (longest-3)/2)]
	return s
}

// The variants for tuples of up to 4, 6 and 8 cells.
var (
	narrowVariants = [...]indexFunction{indexNarrow4, indexNarrow6, indexNarrow8}
	plainVariants  = [...]indexFunction{indexPlain4, indexPlain6, indexPlain8}
	wide32Variants = [...]indexFunction{indexWide32x4, indexWide32x6, indexWide32x8}
	wide64Variants = [...]indexFunction{indexWide64x4, indexWide64x6, indexWide64x8}
)

type indexFunction = func(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)

func (g *group) describe(lane int, feature Feature) {
	digits := feature.Digits
	scale := power(digits.Fine, len(feature.Cells))
	g.offsets[lane] = feature.Offset
	g.firstScales[lane], g.restScales[lane] = [2]uint16{1, uint16(scale)}, scale*power(digits.coarseBase(), 2)
	word := lane&3 | lane&4<<1 | lane&8>>1
	g.gaps[word] = 1<<7 - 1<<min(7, len(feature.Cells))
	for source := range g.picks {
		for digit := range 2 * maxPairs {
			pick := byte(absent)
			if digit < len(feature.Cells) && feature.Cells[digit]/sourceCells == source {
				pick = byte(feature.Cells[digit] % sourceCells)
			}
			g.picks[source][digit/2][word][digit%2] = pick
		}
	}
}
