package board

import "math/bits"

// Move is a direction in which the tiles slide.
type Move uint8

// The moves, numbered as in the original game.
const (
	Up Move = iota
	Right
	Down
	Left
)

// Moves is the number of moves.
const Moves = 4

// String returns "up", "right", "down" or "left".
func (m Move) String() string {
	if m >= Moves {
		return "invalid"
	}
	return [Moves]string{"up", "right", "down", "left"}[m]
}

// MoveSet has bit m set for each move m that it holds.
type MoveSet uint8

// Has reports whether the set holds a move.
func (s MoveSet) Has(m Move) bool { return s>>m&1 != 0 }

// Len returns the number of moves in the set.
func (s MoveSet) Len() int { return bits.OnesCount8(uint8(s)) }

// Position is a board together with what each move would do to it.
type Position = PositionOf[Board]

// PositionOf is a [Position] on either kind of board.
type PositionOf[B Either[B]] struct {
	Board B
	// After holds each move's afterstate: the board after the slide, before
	// the new tile. An illegal move leaves the board as it is.
	After [Moves]B
	// Points holds the sum of the tiles that each move makes by merging.
	Points [Moves]uint32
	// Legal holds the moves that change the board. With none, the game is over.
	Legal MoveSet
}

// Overflows reports whether a move merges two of the largest tiles that the
// board can hold: 32768 on a [Board]. The afterstate shows one of them in their place.
func (p *PositionOf[B]) Overflows(m Move) bool {
	return p.Points[m] >= 2*LargestTile && p.After[m].Sum() != p.Board.Sum()
}
