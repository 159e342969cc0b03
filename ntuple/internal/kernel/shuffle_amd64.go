//go:build !purego

package kernel

import "unsafe"

// shuffle is the AVX2 indexer. It spreads a board's fine and coarse digits to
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

	run indexFunction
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

func newShuffle(features []Feature, digits Digits, wide bool) *shuffle {
	groups := make([]group, len(features)/Lanes)
	s := &shuffle{groups: &groups[0], groupCount: len(groups)}
	for exponent := range Exponents {
		fine, coarse := digits.split(exponent)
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
		groups[i/Lanes].describe(i%Lanes, feature, digits)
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

// The variants for tuples of up to 4, 6 and 7 cells.
var (
	narrowVariants = [...]indexFunction{indexNarrow4, indexNarrow6, indexNarrow7}
	plainVariants  = [...]indexFunction{indexPlain4, indexPlain6, indexNarrow7}
	wide32Variants = [...]indexFunction{indexWide32x4, indexWide32x6, indexWide32x7}
	wide64Variants = [...]indexFunction{indexWide64x4, indexWide64x6, indexWide64x7}
)

type indexFunction = func(s *shuffle, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)

func (g *group) describe(lane int, feature Feature, digits Digits) {
	scale := power(digits.Fine, len(feature.Cells))
	g.offsets[lane] = feature.Offset
	g.firstScales[lane], g.restScales[lane] = [2]uint16{1, uint16(scale)}, scale*power(digits.coarseBase(), 2)
	word := lane&3 | lane&4<<1 | lane&8>>1
	g.gaps[word] = 1<<7 - 1<<len(feature.Cells)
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

func (s *shuffle) index(boards unsafe.Pointer, count int, bases, indices *uint32, table *float32) {
	s.run(s, boards, count, bases, indices, table)
}
