package env

import "github.com/rl2048/rl2048/env/board"

// Step is a game as its latest move, or a reset, left it.
type Step = StepOf[board.Board]

// StepOf is a [Step] on either kind of board.
type StepOf[B board.Either[B]] struct {
	// Before is the board on which the move was made.
	Before B
	// Afterstate is the board after the slide and before the new tile.
	Afterstate B
	// Board is the board after the new tile: the observation.
	Board B
	// Previous is the afterstate of the move before, or empty if there was none.
	Previous B

	// Score is the sum of the points of the game so far.
	Score int
	// Moves counts the legal moves so far, and Steps counts the illegal ones too.
	Moves, Steps int

	// Points is the sum of the tiles that the move made by merging.
	Points uint32
	// Reward equals Points unless a wrapper changes it.
	Reward float32
	// Discount weighs the rewards that follow. It is 1 unless a wrapper changes it.
	Discount float32
	// Outcome is what a lost game's last afterstate turned out to be worth.
	// Reward includes it, times Discount.
	Outcome float32

	// Legal holds the moves that can be made on Board.
	Legal board.MoveSet
	// Illegal tells that the move changed nothing and used no randomness.
	Illegal bool
	// Terminated tells that the game is over by its own rules: nothing more can be earned.
	Terminated bool
	// Truncated tells that the game was cut short: it could have earned more.
	Truncated bool
	// Overflow tells that the game was truncated because two of the largest tiles
	// that the board can hold merged: 32768 on the 64-bit board.
	Overflow bool

	deferred float32 // what the next step pays for this one: see Deferred
}

// Done reports whether the game has ended, for either reason.
func (s StepOf[B]) Done() bool { return s.Terminated || s.Truncated }
