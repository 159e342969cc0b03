// Package exact computes the best possible play on small boards: 2x2, 2x3, 2x4
// and 3x3, and 2x5 on a machine with the memory for it.
//
// A move keeps the sum of the tiles and a new tile raises it, so positions fall
// into layers by that sum. One pass up the layers finds every afterstate that
// play can reach, up to symmetry, and one pass down gives each its values.
package exact

import (
	"context"
	"slices"
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Summary is the best that can be had from a new game. Each figure takes a
// strategy of its own: no one player has them all.
type Summary struct {
	// Positions counts the positions that play can reach, lost ones too, up to symmetry.
	Positions int64 `json:"positions"`
	// MeanScore is the best possible mean score.
	MeanScore float64 `json:"mean_score"`
	// Reach is the best possible chance of each tile that only a merge can make.
	Reach map[int]float64 `json:"reach"`
}

// Solution holds the values of best play for one size of board and one table of
// new tiles, for the score and for every goal. It is safe for concurrent use.
type Solution struct {
	Summary
	game   *game
	layers [][]group // by the sum of the tiles, in units of the smallest new tile

	mutex sync.Mutex
	// unreached holds what was computed on demand, for boards that no game from the start leads to.
	unreached map[key]*outlook
}

// outlook is what best play makes of an afterstate. First come the points still
// to be scored, and then the risk of never making each tile, from the largest
// possible one down. For a tile that the board has, that is 0.
type outlook [symbols]float64

// group holds those afterstates of a layer whose ranked keys begin alike. They
// share their largest tile, so their outlooks have one width.
type group struct {
	prefix key
	// middles are the ranked keys, rising, less the prefix and less the last cell, which follows from the sum.
	middles []uint32
	values  []float32
}

const (
	middleShift = symbolBits
	prefixShift = middleShift + 32
)

func (g *group) largest() int { return int(g.prefix >> (keyBits - prefixShift)) }

// Solve computes a solution on all cores. The goal of the rules plays no part.
// It calls progress, unless that is nil, with the share of the work that is done.
func Solve(ctx context.Context, rules board.Rules, progress func(share float64)) (*Solution, error) {
	if err := Check(rules); err != nil {
		return nil, err
	}
	if progress == nil {
		progress = func(float64) {}
	}
	s := &Solution{game: newGame(rules)}
	if err := s.enumerate(ctx, func(share float64) { progress(share / 2) }); err != nil {
		return nil, err
	}
	if err := s.evaluate(ctx, func(share float64) { progress((1 + share) / 2) }); err != nil {
		return nil, err
	}
	return s, nil
}

// Covers reports whether the solution has values for a board. It has them even
// where no game leads, unless a tile is smaller than any new tile or the sum of
// the tiles is larger than any game's.
func (s *Solution) Covers(g grid.Grid) bool {
	_, ok := s.game.pack(&g)
	return ok
}

func (s *Solution) outlookOf(after *grid.Grid) *outlook {
	k, covered := s.game.pack(after)
	if !covered {
		return new(outlook)
	}
	k = s.game.across.canonical(k)
	if found := s.stored(k, sumOf(k)); found != nil {
		return found
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	const keep = 1 << 20
	if s.unreached == nil || len(s.unreached) > keep {
		s.unreached = map[key]*outlook{}
	}
	return s.onDemand(k, sumOf(k))
}

// onDemand recurses until it meets stored afterstates, which is soon.
func (s *Solution) onDemand(after key, sum int) *outlook {
	found := s.unreached[after]
	if found == nil {
		if found = s.stored(after, sum); found == nil {
			found = new(outlook)
			s.game.backUp(after, sum, s.game.width(largestOf(after)), found, s.onDemand)
			s.unreached[after] = found
		}
	}
	return found
}

// stored returns nil for an afterstate that no game reaches.
func (s *Solution) stored(after key, sum int) *outlook {
	ranked := rank(after)
	for _, g := range s.layers[sum] {
		if g.prefix != ranked>>prefixShift {
			continue
		}
		if i, found := slices.BinarySearch(g.middles, uint32(ranked>>middleShift)); found {
			values, width := new(outlook), s.game.width(g.largest())
			for column, value := range g.values[i*width:][:width] {
				values[column] = float64(value)
			}
			return values
		}
	}
	return nil
}
