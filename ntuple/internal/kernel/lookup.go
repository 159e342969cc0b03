package kernel

import "unsafe"

// lookup is the indexer for CPUs without AVX2. An index is a sum over cells, so
// each byte of the board looks up what it adds to Lanes indices at once.
type lookup struct {
	// terms holds, for each group of Lanes features, a term for every byte that they read.
	terms      []term
	groups     int
	boardBytes int
}

// term is one byte's part in the indices of a group. The assembly depends on its layout.
type term struct {
	rows *[Lanes]uint32 // by the value of the byte
	at   uint16         // which byte of the board
	mask uint8          // keeps the byte within the rows
	last bool           // of its group
}

func newLookup(features []Feature, digits Digits, wide bool) *lookup {
	l := &lookup{groups: len(features) / Lanes, boardBytes: narrowBytes}
	cellsPerByte, values := 2, 256
	if wide {
		l.boardBytes, cellsPerByte, values = wideBytes, 1, Exponents
	}
	for ; len(features) > 0; features = features[Lanes:] {
		rows := make([][][Lanes]uint32, l.boardBytes)
		for lane, feature := range features[:Lanes] {
			for i, places := range digits.Layout(len(feature.Cells)) {
				at, shift := feature.Cells[i]/cellsPerByte, feature.Cells[i]%cellsPerByte*4
				if rows[at] == nil {
					rows[at] = make([][Lanes]uint32, values)
				}
				for value := range values {
					exponent := value
					if !wide {
						exponent = value >> shift & 15
					}
					rows[at][value][lane] += places[exponent]
				}
			}
		}
		first := rows[features[0].Cells[0]/cellsPerByte]
		for value := range first {
			for lane, feature := range features[:Lanes] {
				first[value][lane] += feature.Offset
			}
		}
		for at, read := range rows {
			if read != nil {
				l.terms = append(l.terms, term{rows: &read[0], at: uint16(at), mask: uint8(values - 1)})
			}
		}
		l.terms[len(l.terms)-1].last = true
	}
	return l
}

// index adds two indices with each addition. Go cannot prefetch.
func (l *lookup) index(boards unsafe.Pointer, count int, bases, indices *uint32, _ *float32) {
	out := (*twins)(unsafe.Pointer(indices))
	for i, base := range unsafe.Slice(bases, count) {
		board := (*uint8)(unsafe.Add(boards, i*l.boardBytes))
		addTerms(l.terms, board, uint64(base)<<32|uint64(base), at(out, uint32(i*l.groups)))
	}
}

// twins holds the indices of a group, two to a word.
type twins [Lanes / 2]uint64

func addTerms(terms []term, board *uint8, base uint64, out *twins) {
	a, b, c, d, e, f, g, h := base, base, base, base, base, base, base, base
	for i := range terms {
		t := &terms[i]
		row := (*twins)(unsafe.Pointer(at(t.rows, uint32(*at(board, uint32(t.at))&t.mask))))
		a, b, c, d, e, f, g, h = a+row[0], b+row[1], c+row[2], d+row[3], e+row[4], f+row[5], g+row[6], h+row[7]
		if t.last {
			out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a, b, c, d, e, f, g, h
			if i+1 < len(terms) {
				out = at(out, 1)
			}
			a, b, c, d, e, f, g, h = base, base, base, base, base, base, base, base
		}
	}
}
