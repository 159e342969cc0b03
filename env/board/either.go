package board

// Either is what the two kinds of board have in common: [Board], and the wide
// one of package grid. Code that is generic over it serves every game, and its
// name ends in Of. Without that ending, a name stands for the same on a Board.
type Either[B any] interface {
	comparable
	// Exponent returns the exponent of the tile in a cell, or 0 if it is empty.
	Exponent(cell int) int
	// With returns the board with one cell set to an exponent.
	With(cell, exponent int) B
	// Largest returns the value of the largest tile.
	Largest() int
	// Sum returns the sum of the tiles.
	Sum() int
	// DistinctSum is Sum with each value counted once. Its bits tell which tiles are present.
	DistinctSum() int
	// Reached reports whether the board holds the given tile or a larger one.
	Reached(tile int) bool
	// Key returns a number that differs for nearly all boards, to hash or to seed
	// with. It is the same for a Board and the grid with its tiles.
	Key() uint64
}

// EngineOf applies one set of rules to either kind of board: see [Engine].
type EngineOf[B Either[B]] interface {
	Rules() Rules
	Look(b B, p *PositionOf[B])
	Spawn(b B, random uint64) B
	CountEmpty(b B) int
	Follow(after B, positions []PositionOf[B]) int
}
