package board

import "slices"

// The measures by which Phases can divide a game.
const (
	ByTile = "tile" // the largest tile
	BySum  = "sum"  // the sum of the tiles
	// ByDistinct counts each value once, so a phase from 24576 begins when 16384 and 8192 are both present.
	ByDistinct = "distinct"
	// ByLarge adds up the tiles that are as large as the smallest in a boundary, so a phase from 24576 lasts when two 8192s make a second 16384.
	ByLarge = "large"
)

const maxPhases = 16

// Phases divides a game into parts. The zero value is a single phase.
type Phases struct {
	// By is ByTile, BySum, ByDistinct or ByLarge.
	By string `json:"by,omitempty"`
	// From holds, in rising order, where each phase after the first begins.
	From []int `json:"from,omitempty"`
}

// PhasesByPresence returns phases that begin when large tiles are present, each given as the sum of its
// tiles. Where all are single tiles they go by the largest tile, which is the same, and which every reader of files knows.
func PhasesByPresence(from []int) Phases {
	if slices.ContainsFunc(from, func(sum int) bool { return !IsTile(sum) }) {
		return Phases{By: ByDistinct, From: from}
	}
	return Phases{By: ByTile, From: from}
}

// Len returns the number of phases.
func (p *Phases) Len() int { return len(p.From) + 1 }

// PhaseOf returns the phase that a board is in, counting from 0.
func PhaseOf[B Either[B]](p *Phases, b B) int {
	phase := 0
	if p.By == ByLarge {
		for phase < len(p.From) && sumFrom(b, p.From[phase]&-p.From[phase]) >= p.From[phase] {
			phase++
		}
		return phase
	}
	if p.By != BySum && p.By != ByDistinct {
		for _, tile := range p.From {
			if b.Reached(tile) {
				phase++
			}
		}
		return phase
	}
	var sum int
	if p.By == ByDistinct {
		sum = b.DistinctSum()
	} else {
		sum = b.Sum()
	}
	for phase < len(p.From) && sum >= p.From[phase] {
		phase++
	}
	return phase
}

// sumFrom adds up the tiles from the given one up.
func sumFrom[B Either[B]](b B, smallest int) (sum int) {
	for cell, left := 0, b.Sum(); left > 0; cell++ {
		tile := tileOf(b.Exponent(cell))
		if left -= tile; tile >= smallest {
			sum += tile
		}
	}
	return sum
}

// Validate reports a measure or a boundary that makes no sense.
func (p *Phases) Validate() error {
	if len(p.From) > 0 && !slices.Contains([]string{ByTile, BySum, ByDistinct, ByLarge}, p.By) {
		return badSetting("phases", "phases go by %q, %q, %q or %q, not %q", ByTile, BySum, ByDistinct, ByLarge, p.By)
	}
	if p.Len() > maxPhases {
		return badSetting("phases", "there are %d phases: the limit is %d", p.Len(), maxPhases)
	}
	previous := 0
	for _, from := range p.From {
		if from <= previous {
			return badSetting("phases", "phases must begin in rising order, but %d follows %d", from, previous)
		}
		if p.By == ByTile && !IsTile(from) {
			return badSetting("phases", "a phase begins at %d, which is not a tile", from)
		}
		previous = from
	}
	return nil
}
