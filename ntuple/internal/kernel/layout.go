package kernel

// Exponents is the number of exponents that a view has symbols for. The kernels read five bits of a cell.
const Exponents = 32

// Symbols holds the symbol of each exponent. The last is the highest.
type Symbols [Exponents]uint8

// Digits says how the exponent in a cell becomes a digit, and how that is split.
//
// A digit is Fine*coarse + fine. A table is ordered by the lowest bit of every
// fine part, then by their second bits, then by the coarse parts. Boards with
// similar tiles then share cache lines and pages.
type Digits struct {
	Symbols Symbols
	// Fine is 1, 2 or 4, and divides the radix so that a table has no holes. 1 gives index order.
	Fine uint32
}

// Planes returns the finest split of the digits of a tuple with a number of cells.
func Planes(symbols Symbols, cells int) Digits {
	d := Plain(symbols, cells)
	if radix := d.radix(); cells < MaxCells { // the planes of the longest tuples would not fit a word
		d.Fine = min(4, radix&-radix)
	}
	return d
}

// Plain returns the digits of index order.
func Plain(symbols Symbols, _ int) Digits { return Digits{symbols, 1} }

func (d Digits) radix() uint32 { return uint32(d.Symbols[Exponents-1]) + 1 }

func (d Digits) split(digit uint8) (fine, coarse uint32) {
	return uint32(digit) % d.Fine, uint32(digit) / d.Fine
}

func (d Digits) coarseBase() uint32 { return d.radix() / d.Fine }

// Layout places a table's weights in memory: a weight lies at the sum, over
// its cells i, of Layout[i][the symbol in that cell].
type Layout [][Exponents]uint32

// Layout returns the layout of a table for a number of cells.
func (d Digits) Layout(cells int) Layout {
	layout := make(Layout, cells)
	for i := range layout {
		for digit := range uint8(d.radix()) {
			fine, coarse := d.split(digit)
			layout[i][digit] = (fine&1|fine>>1<<cells)<<i + coarse*power(d.coarseBase(), i)*power(d.Fine, cells)
		}
	}
	return layout
}

func power(base uint32, exponent int) uint32 {
	result := uint32(1)
	for range exponent {
		result *= base
	}
	return result
}
