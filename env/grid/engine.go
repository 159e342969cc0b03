package grid

import (
	"math"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// Engine applies one set of rules to grids, as [board.Engine] does to 64-bit
// boards. It is safe for concurrent use.
type Engine struct {
	rules board.Rules
	tiles board.NewTiles
	cells uint64 // bit c is set for each cell c on the board
	// The rows and the columns, for sliding.
	across, along lines
	shuffles      shuffles
}

// lines are parallel lines of cells, each from the left or from the top.
type lines struct {
	count, length int
	apart, step   int // the distance between the lines, and between a line's cells
}

// NewEngine returns the engine for valid rules.
func NewEngine(rules board.Rules) (*Engine, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	e := &Engine{
		rules: rules, tiles: rules.NewTiles(), shuffles: newShuffles(rules),
		across: lines{rules.Rows, rules.Columns, rules.Stride(), 1}, along: lines{rules.Columns, rules.Rows, 1, rules.Stride()},
	}
	for cell := range board.MaxCells {
		if rules.Contains(cell) {
			e.cells |= 1 << cell
		}
	}
	return e, nil
}

// Rules returns the rules that the engine applies.
func (e *Engine) Rules() board.Rules { return e.rules }

// Look fills p with a grid and the result of each move on it.
func (e *Engine) Look(g Grid, p *Position) {
	if !e.shuffles.look(&g, p) {
		e.lookByLines(&g, p)
	}
}

// lookByLines is Look in plain Go.
func (e *Engine) lookByLines(g *Grid, p *Position) {
	*p = Position{Board: *g}
	across := e.across.slide(&p.Board, &p.After[board.Left], &p.After[board.Right])
	along := e.along.slide(&p.Board, &p.After[board.Up], &p.After[board.Down])
	p.Points = [board.Moves]uint32{along, across, along, across}
	for m := range p.After {
		if p.After[m] != p.Board {
			p.Legal |= 1 << m
		}
	}
}

// slide writes into two empty grids what becomes of the lines when they slide
// to their start and to their end. Both merge the same tiles, so they share their points.
func (l *lines) slide(g, toStart, toEnd *Grid) uint32 {
	const last = board.MaxCells - 1
	var points uint64
	for line := range l.count {
		// The tiles are packed into a word, a byte each. Which cells are empty is too random to branch on.
		var tiles uint64
		first, filled := line*l.apart, 0
		for i := range l.length {
			exponent := g[(first+i*l.step)&last]
			tiles |= uint64(exponent) << (filled & 63)
			filled += int(exponent+127) >> 7 << 3
		}
		if filled == 0 {
			continue
		}
		forward, backward := tiles, bits.ReverseBytes64(tiles)>>((64-filled)&63)
		if ^occupied(tiles^tiles>>8)&occupied(tiles) != 0 {
			var made uint64
			forward, made = merge(forward)
			backward, _ = merge(backward)
			points += made
		}
		for i := range l.length {
			toStart[(first+i*l.step)&last], toEnd[(first+(l.length-1-i)*l.step)&last] = uint8(forward), uint8(backward)
			forward, backward = forward>>8, backward>>8
		}
	}
	return uint32(min(points, math.MaxUint32))
}

// merge joins equal neighbours among packed tiles, from the lowest byte on.
func merge(tiles uint64) (merged, points uint64) {
	for filled := 0; tiles != 0; filled += 8 {
		exponent := tiles & 0xff
		if tiles >>= 8; tiles&0xff == exponent {
			tiles >>= 8
			points += 2 << exponent
			exponent = min(exponent+1, board.MaxExponent)
		}
		merged |= exponent << filled
	}
	return merged, points
}

// occupied has the top bit of each byte that is not 0, for bytes below 128.
func occupied(word uint64) uint64 { return (word + 127*byteOnes) & byteTops }

// empty has bit c set for each empty cell c.
func (e *Engine) empty(g *Grid) uint64 {
	const gather = 0x0102040810204080 // moves the lowest bit of each byte into the top byte
	var full uint64
	for i := range board.MaxSide {
		full |= occupied(g.word(i)) >> 7 * gather >> 56 << (8 * i)
	}
	return e.cells &^ full
}

// CountEmpty returns the number of empty cells.
func (e *Engine) CountEmpty(g Grid) int { return bits.OnesCount64(e.empty(&g)) }

// Spawn puts a new tile in an empty cell, choosing both from 64 random bits.
// A full grid is returned as it is.
func (e *Engine) Spawn(g Grid, random uint64) Grid {
	empty := e.empty(&g)
	if empty == 0 {
		return g
	}
	for range (random >> 32) * uint64(bits.OnesCount64(empty)) >> 32 {
		empty &= empty - 1
	}
	g[bits.TrailingZeros64(empty)] = uint8(e.tiles.Pick(random))
	return g
}

// Follow fills positions with all that can follow an afterstate, cell by cell
// and in each cell every one of [board.Rules.NewTiles]. It returns their number.
func (e *Engine) Follow(after Grid, positions []Position) (count int) {
	for empty := e.empty(&after); empty != 0; empty &= empty - 1 {
		for _, tile := range e.tiles {
			e.Look(after.With(bits.TrailingZeros64(empty), tile.Exponent), &positions[count])
			count++
		}
	}
	return count
}
