package td

import (
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// endgame is the part of a real game that downgrading leaves as it is: the board holds every tile from
// the objective's Downgrade down to its DowngradeGap. Training games are halved for good, and never get there.
type endgame struct {
	tile, gap int
	cells     int
}

// entered returns the real board that an episode's latest afterstate stands for, if an endgame begins with it.
func entered[B board.Either[B]](g *endgame, trajectory []transition[B]) (b B, found bool) {
	chain, latest := g.tile-g.gap/2, len(trajectory)-1 // the sum of the endgame's tiles, halved
	if b = trajectory[latest].afterstate; latest == 0 || b.DistinctSum() < chain || b.Reached(g.tile) ||
		trajectory[latest-1].afterstate.DistinctSum() >= chain {
		return b, false
	}
	for cell := range g.cells {
		if exponent := b.Exponent(cell); exponent >= bits.TrailingZeros(uint(g.gap/2)) {
			b = b.With(cell, exponent+1)
		}
	}
	return b, true
}
