package kernel

// Exponents is the number of exponents that a layout has places for. The kernels read five bits of a cell.
const Exponents = 32

// Digits says how the exponent in a cell becomes a digit, and how that is split.
//
// A digit is Fine*coarse + fine. A table is ordered by the lowest bit of every
// fine part, then by their second bits, then by the coarse parts. Boards with
// similar tiles then share cache lines and pages.
type Digits struct {
	// Radix caps the digits.
	Radix uint32
	// Fine is 1, 2 or 4, and divides Radix so that a table has no holes. 1 gives index order.
	Fine uint32
}

// Planes returns the finest split of a radix.
func Planes(radix int) Digits { return Digits{uint32(radix), min(4, uint32(radix&-radix))} }

// Plain returns the digits of index order.
func Plain(radix int) Digits { return Digits{uint32(radix), 1} }

func (d Digits) split(exponent int) (fine, coarse uint32) {
	digit := min(uint32(exponent), d.Radix-1)
	return digit % d.Fine, digit / d.Fine
}

func (d Digits) coarseBase() uint32 { return d.Radix / d.Fine }

// Layout places a table's weights in memory: a weight lies at the sum, over
// its digits i, of Layout[i][the exponent in that cell].
type Layout [][Exponents]uint32

// Layout returns the layout of a table for a number of cells.
func (d Digits) Layout(cells int) Layout {
	layout := make(Layout, cells)
	for i := range layout {
		for exponent := range layout[i] {
			fine, coarse := d.split(exponent)
			layout[i][exponent] = (fine&1|fine>>1<<cells)<<i + coarse*power(d.coarseBase(), i)*power(d.Fine, cells)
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
