package kernel

import "unsafe"

// lookup is the indexer for CPUs without AVX2. An index is a sum over cells, so
// each byte of the board looks up a row with what it adds to every index.
//
// The assembly depends on its layout.
type lookup struct {
	rows       *twins // by byte, by its value, and by group
	groups     int
	bytes      int // of a board that are read
	values     int // that a byte can have: a power of two
	boardBytes int
}

// twins holds the indices of a group of Lanes features, two to a word.
type twins [Lanes / 2]uint64

func newLookup(features []Feature, padding uint32, wide bool) *lookup {
	features = padded(features, 0, padding)
	l := &lookup{groups: len(features) / Lanes, bytes: narrowBytes, values: 256, boardBytes: narrowBytes}
	cellsPerByte, exponents := 2, 16
	if wide {
		cellsPerByte, exponents = 1, Exponents
		l.bytes, l.values, l.boardBytes = max(narrowBytes, highestCell(features)+1), Exponents, wideBytes
	}
	rows := make([]twins, (l.bytes*l.values+1)*l.groups) // the last row stays zero
	l.rows = &rows[0]
	parts := unsafe.Slice((*uint32)(unsafe.Pointer(l.rows)), len(rows)*Lanes)
	for f, feature := range features {
		for value := range l.values {
			parts[value*len(features)+f] += feature.Offset
		}
		for i, places := range feature.Digits.Layout(len(feature.Cells)) {
			at, shift := feature.Cells[i]/cellsPerByte, feature.Cells[i]%cellsPerByte*4
			for value := range l.values {
				parts[(at*l.values+value)*len(features)+f] += places[feature.Digits.Symbols[value>>shift%exponents]]
			}
		}
	}
	return l
}

func (l *lookup) stride() int { return l.groups * Lanes }

// index adds two indices with each addition. Go cannot prefetch.
func (l *lookup) index(boards unsafe.Pointer, count int, bases, indices *uint32, _ *float32) {
	values, groups := uint32(l.values), uint32(l.groups)
	for i, base := range unsafe.Slice(bases, count) {
		board, out := (*uint8)(unsafe.Add(boards, i*l.boardBytes)), at((*twins)(unsafe.Pointer(indices)), uint32(i)*groups)
		row := func(k uint32) *twins { return at(l.rows, (k*values+uint32(*at(board, k))&(values-1))*groups) }
		addRows(row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7), uint64(base)<<32|uint64(base), out, groups)
		for k, end := uint32(8), uint32(l.bytes); k < end; k += 7 {
			var more [7]*twins
			for j := range uint32(len(more)) {
				if more[j] = at(l.rows, end*values*groups); k+j < end {
					more[j] = row(k + j)
				}
			}
			addRows(out, more[0], more[1], more[2], more[3], more[4], more[5], more[6], 0, out, groups)
		}
	}
}

// addRows is unrolled by hand, as the compiler would spend a third of its time on the loop.
func addRows(a, b, c, d, e, f, g, h *twins, base uint64, out *twins, groups uint32) {
	for i := range groups {
		a, b, c, d, e, f, g, h, out := at(a, i), at(b, i), at(c, i), at(d, i), at(e, i), at(f, i), at(g, i), at(h, i), at(out, i)
		out[0] = base + a[0] + b[0] + c[0] + d[0] + e[0] + f[0] + g[0] + h[0]
		out[1] = base + a[1] + b[1] + c[1] + d[1] + e[1] + f[1] + g[1] + h[1]
		out[2] = base + a[2] + b[2] + c[2] + d[2] + e[2] + f[2] + g[2] + h[2]
		out[3] = base + a[3] + b[3] + c[3] + d[3] + e[3] + f[3] + g[3] + h[3]
		out[4] = base + a[4] + b[4] + c[4] + d[4] + e[4] + f[4] + g[4] + h[4]
		out[5] = base + a[5] + b[5] + c[5] + d[5] + e[5] + f[5] + g[5] + h[5]
		out[6] = base + a[6] + b[6] + c[6] + d[6] + e[6] + f[6] + g[6] + h[6]
		out[7] = base + a[7] + b[7] + c[7] + d[7] + e[7] + f[7] + g[7] + h[7]
	}
}
