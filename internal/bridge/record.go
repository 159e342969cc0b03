package bridge

import (
	"math"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// record is one game's state and its latest step. clients/python/src/rl2048/_games.py has the same layout.
type record []byte

// Where a record's fields begin. The board and the afterstate, which follows it, are exponents by cell number.
const (
	atStream     = 0
	atScore      = 8
	atMoves      = 16
	atSteps      = 24
	atPoints     = 32
	atLargest    = 40
	atReward     = 48
	atDiscount   = 52
	atOutcome    = 56
	atMask       = 60
	atCommand    = 64
	atHarder     = 65
	atIllegal    = 66
	atTerminated = 67
	atTruncated  = 68
	atWon        = 69
	atStalled    = 70
	atBoard      = 72
)

// A command is a move or one of these. Any other is an illegal move.
const (
	newGame = board.Moves + iota
	startHere
)

func restore[B board.Either[B]](r record, s *env.StepOf[B]) {
	s.Score, s.Moves, s.Steps = int(wire.Uint64(r[atScore:])), int(wire.Uint64(r[atMoves:])), int(wire.Uint64(r[atSteps:]))
	s.Terminated, s.Truncated = r[atTerminated] != 0, r[atTruncated] != 0
}

func store[B board.Either[B]](r record, stream uint64, s *env.StepOf[B], goal int) {
	wire.PutUint64(r[atStream:], stream)
	wire.PutUint64(r[atScore:], uint64(s.Score))
	wire.PutUint64(r[atMoves:], uint64(s.Moves))
	wire.PutUint64(r[atSteps:], uint64(s.Steps))
	wire.PutUint64(r[atPoints:], uint64(s.Points))
	largest := s.Board.Largest()
	wire.PutUint64(r[atLargest:], uint64(largest))
	r[atWon] = bit(largest >= goal)
	wire.PutUint32(r[atReward:], math.Float32bits(s.Reward))
	wire.PutUint32(r[atDiscount:], math.Float32bits(s.Discount))
	wire.PutUint32(r[atOutcome:], math.Float32bits(s.Outcome))
	wire.PutUint32(r[atMask:], maskOf(s.Legal))
	r[atIllegal], r[atTerminated], r[atTruncated] = bit(s.Illegal), bit(s.Terminated), bit(s.Truncated)
}

// maskOf has a byte for each move: 1 if it is legal.
func maskOf(legal board.MoveSet) uint32 { return uint32(legal) * 0x00204081 & 0x01010101 }

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func gridOf(cells []byte) (g grid.Grid) {
	copy(g[:], cells)
	return g
}

// staysNarrow reports whether 16 cells hold only tiles below 32768, so that the 64-bit board can hold their next step too.
func staysNarrow(cells []byte) bool {
	const ones = 0x0101010101010101
	return ((wire.Uint64(cells)+ones)|(wire.Uint64(cells[8:])+ones))&(0xf0*ones) == 0
}

// narrowed and widen convert eight cells at a time: one at a time would take longer than the step.
func narrowed(cells []byte) (b board.Board) {
	for half := range 2 {
		word := wire.Uint64(cells[8*half:])
		word = (word | word>>4) & 0x00ff00ff00ff00ff
		word = (word | word>>8) & 0x0000ffff0000ffff
		b |= board.Board(uint32(word|word>>16)) << (32 * half)
	}
	return b
}

func widen(cells []byte, b board.Board) {
	for half := range 2 {
		word := uint64(uint32(b >> (32 * half)))
		word = (word | word<<16) & 0x0000ffff0000ffff
		word = (word | word<<8) & 0x00ff00ff00ff00ff
		wire.PutUint64(cells[8*half:], (word|word<<4)&0x0f0f0f0f0f0f0f0f)
	}
}
