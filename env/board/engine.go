package board

import (
	"errors"
	"fmt"
	"math/bits"
)

// ErrWide tells that a game needs package grid, where only a [Board] will do.
var ErrWide = errors.New("does not fit the 64-bit board, which holds up to 4x4 cells and tiles up to 32768")

// Engine applies one set of rules. It is safe for concurrent use.
type Engine struct {
	rules Rules
	cells uint64 // bit 4c is set for each cell c on the board
	// The row tables slide to the edge of the 4x4 grid; these shifts bring
	// the tiles of a smaller board back to its own edge.
	rightShift, downShift uint
	// The new tiles lie in an array, and not a slice, so that engines can be compared.
	tiles     [len(Spawns{})]NewTile
	tileCount int
	shuffles  shuffles
}

// NewEngine returns the engine for valid rules that are not [Rules.Wide].
func NewEngine(rules Rules) (*Engine, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if rules.Wide() {
		return nil, fmt.Errorf("a %dx%d game with a goal of %d %w", rules.Rows, rules.Columns, rules.Goal, ErrWide)
	}
	e := &Engine{
		rules:      rules,
		rightShift: uint(4 * (Side - rules.Columns)),
		downShift:  uint(16 * (Side - rules.Rows)),
		shuffles:   newShuffles(rules),
	}
	e.tileCount = copy(e.tiles[:], rules.NewTiles())
	for cell := range Cells {
		if rules.Contains(cell) {
			e.cells |= 1 << (4 * cell)
		}
	}
	return e, nil
}

// Rules returns the rules that the engine applies.
func (e *Engine) Rules() Rules { return e.rules }

// Look fills p with a board and the result of each move on it.
func (e *Engine) Look(b Board, p *Position) {
	if hasAVX2 {
		lookAVX2(&e.shuffles, b, p)
	} else {
		e.lookUp(b, p)
	}
}

// lookUp is Look in plain Go.
func (e *Engine) lookUp(b Board, p *Position) {
	r0, r1, r2, r3 := &slidRows[uint16(b)], &slidRows[uint16(b>>16)], &slidRows[uint16(b>>32)], &slidRows[b>>48]
	t := b.Transpose()
	c0, c1, c2, c3 := &slidRows[uint16(t)], &slidRows[uint16(t>>16)], &slidRows[uint16(t>>32)], &slidRows[t>>48]

	left := join(r0.left, r1.left, r2.left, r3.left)
	right := join(r0.right, r1.right, r2.right, r3.right) >> (e.rightShift & 63)
	across := r0.points + r1.points + r2.points + r3.points
	p.After[Left], p.After[Right] = left, right
	p.Points[Left], p.Points[Right] = across, across

	up := join(c0.left, c1.left, c2.left, c3.left).Transpose()
	down := join(c0.right, c1.right, c2.right, c3.right).Transpose() >> (e.downShift & 63)
	along := c0.points + c1.points + c2.points + c3.points
	p.After[Up], p.After[Down] = up, down
	p.Points[Up], p.Points[Down] = along, along

	p.Board = b
	p.Legal = differs(up, b)<<Up | differs(right, b)<<Right | differs(down, b)<<Down | differs(left, b)<<Left
}

// Empty returns a word with bit 4c set for each empty cell c. One such bit
// is a Board with a 2 in that cell, and twice the bit is a Board with a 4.
func (e *Engine) Empty(b Board) uint64 { return b.zeros() & e.cells }

// Spawn puts a new tile in an empty cell, choosing both from 64 random bits.
// A full board is returned as it is.
func (e *Engine) Spawn(b Board, random uint64) Board {
	empty := e.Empty(b)
	pick := (random >> 32) * uint64(bits.OnesCount64(empty)) >> 32
	// The product holds, in each cell, the number of empty cells before it.
	ranks := empty * (nibbleOnes - 1)
	cell := Board(ranks^pick*nibbleOnes).zeros() & empty
	return b | Board(cell*uint64(NewTiles(e.tiles[:e.tileCount]).Pick(random)))
}

// CountEmpty returns the number of empty cells.
func (e *Engine) CountEmpty(b Board) int { return bits.OnesCount64(e.Empty(b)) }

// Follow fills positions with all that can follow an afterstate, cell by cell
// and in each cell every one of [Rules.NewTiles]. It returns their number.
func (e *Engine) Follow(after Board, positions []Position) (count int) {
	for empty := e.Empty(after); empty != 0; empty &= empty - 1 {
		for i := range e.tiles[:e.tileCount] {
			e.Look(after|Board(empty&-empty*uint64(e.tiles[i].Exponent)), &positions[count])
			count++
		}
	}
	return count
}

func join(a, b, c, d uint16) Board {
	return Board(a) | Board(b)<<16 | Board(c)<<32 | Board(d)<<48
}

func differs(a, b Board) MoveSet {
	if a != b {
		return 1
	}
	return 0
}
