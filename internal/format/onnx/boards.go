package onnx

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// exponents counts those that a cell can hold, with 0 for an empty one.
const exponents = board.MaxExponent + 1

// game is a graph about boards of one size.
type game struct {
	*graph
	rules board.Rules
	cells int
}

// boards is two float matrices, with a row for each board and a column for each cell.
// Floats hold every tile exactly, and unlike int32 also the sum of the largest two.
type boards struct{ tiles, exponents string }

// column returns the column of a cell, in the numbering of package board. Boards under 4x4 leave gaps in that.
func (g game) column(cell int) int {
	return cell/g.rules.Stride()*g.rules.Columns + cell%g.rules.Stride()
}

func (g game) ofTiles(tiles string) boards { return boards{tiles, g.exponentsOf(tiles)} }

func (g game) exponentsOf(tiles string) string {
	logarithms := g.op("Log", g.op("Clip", tiles, g.scalar(1), g.scalar(board.MaxTile)))
	return g.op("Round", g.op("Mul", logarithms, g.scalar(math.Log2E)))
}

func (g game) ofExponents(exponents string) boards {
	return boards{g.op("Gather", g.everyTile(), g.cast(exponents, asInt)), exponents}
}

func (g game) everyTile() string {
	return g.series(exponents, func(exponent int) float32 { return float32(int(1) << exponent &^ 1) })
}

func (g game) everyExponent() string {
	return g.series(exponents, func(exponent int) float32 { return float32(exponent) })
}

// differ tells for each board whether two matrices differ in some cell.
func (g game) differ(a, b string) string {
	return g.op("Greater", g.largest(g.op("Abs", g.op("Sub", a, b))), g.scalar(0))
}

// present has a column for each exponent, which is 1 if some cell holds it.
func (g game) present(b boards) string {
	return g.squeeze(g.largest(g.compare("Equal", g.unsqueeze(b.exponents, 2), g.everyExponent())), 1)
}

// byPhase returns a function that picks each board's row of a matrix with a row for each phase.
func (g game) byPhase(phases board.Phases, b boards) func(matrix string) string {
	if phases.Len() == 1 {
		return func(matrix string) string { return matrix }
	}
	count := len(phases.From)
	from := g.series(count, func(i int) float32 { return float32(phases.From[i]) })
	var begun string // 1 for each later phase that has begun
	switch phases.By {
	case board.BySum:
		begun = g.compare("GreaterOrEqual", g.sum(b.tiles, 1), from)
	case board.ByDistinct:
		begun = g.compare("GreaterOrEqual", g.sum(g.op("Mul", g.present(b), g.everyTile()), 1), from)
	case board.ByLarge:
		tiles, smallest := g.unsqueeze(b.tiles, 2), g.series(count, func(i int) float32 { return float32(phases.From[i] & -phases.From[i]) })
		met := g.compare("GreaterOrEqual", g.squeeze(g.sum(g.op("Mul", tiles, g.compare("GreaterOrEqual", tiles, smallest)), 1), 1), from)
		// Each boundary has a sum of its own, and counts only if those before it are met too.
		begun = g.compare("Equal", g.op("CumSum", met, g.integer(1)), g.series(count, func(i int) float32 { return float32(i + 1) }))
	default:
		begun = g.compare("GreaterOrEqual", g.largest(b.tiles), from)
	}
	phase := g.cast(g.squeeze(g.sum(begun, 1), 1), asInt)
	return func(matrix string) string { return g.op("Gather", matrix, phase) }
}

// downgrade is [board.Downgrade] without its loop. That closes the gaps below the largest
// tile from the top down, one for each halving that takes the largest tile under the given one.
func (g game) downgrade(b boards, tile, smallestGap int) boards {
	exponentOf := func(tile int) float32 { return float32(bits.Len(uint(tile)) - 1) }
	smallestGap = max(board.SmallestGap, cmp.Or(smallestGap, tile/128))
	each, top := g.everyExponent(), g.largest(b.exponents)

	closable := g.op("And", g.op("GreaterOrEqual", each, g.scalar(exponentOf(smallestGap))), g.op("Less", each, top))
	gaps := g.op("Mul", g.cast(closable, asFloat), g.op("Sub", g.scalar(1), g.present(b)))
	gapsAbove := g.op("Sub", g.sum(gaps, 1), g.op("CumSum", gaps, g.integer(1)))
	closed := g.op("Mul", gaps, g.compare("GreaterOrEqual", g.op("Sub", top, gapsAbove), g.scalar(exponentOf(tile))))

	below := g.compare("Less", each, g.unsqueeze(b.exponents, 2))
	halvings := g.squeeze(g.sum(g.op("Mul", below, g.unsqueeze(closed, 1)), 2), 2)
	return g.ofExponents(g.op("Sub", b.exponents, halvings))
}
