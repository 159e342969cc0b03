package exact

import (
	"context"
	"math/bits"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
)

// enumerate finds every afterstate, layer by layer. Boards with one tile count
// as afterstates, since a new tile makes a starting position of each.
func (s *Solution) enumerate(ctx context.Context, progress func(share float64)) error {
	g, limit := s.game, bigmem.Limit()
	s.layers = make([][]group, g.layerCount())
	var sorting errgroup.Group
	sorting.SetLimit(allCores())
	defer func() { _ = sorting.Wait() }() // sorting cannot fail

	found := finder{byCore: make([][]key, allCores())}
	recent := make([][]key, units(g.largestNew)+1) // the afterstates of the latest layers, as a ring
	var positions []key
	var bytes int64
	for sum := 1; sum < len(s.layers); sum++ {
		earlier := func(tile newTile) []key { return recent[(sum+len(recent)-units(tile.symbol))%len(recent)] }
		positions = g.findPositions(&found, earlier, positions[:0])
		afterstates := g.findAfterstates(&found, positions, sum, recent[sum%len(recent)][:0])
		recent[sum%len(recent)] = afterstates
		s.Positions += int64(len(positions))

		ranked := make([]key, len(afterstates))
		for i, after := range afterstates {
			ranked[i] = rank(after)
			bytes += 4 * int64(1+g.width(int(ranked[i]>>keyBits)))
		}
		sorting.Go(func() error {
			s.layers[sum] = groupsOf(ranked)
			return nil
		})
		if err := checkMemory(g.rules, bytes, limit); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		progress(float64(sum) / float64(len(s.layers)))
	}
	return nil
}

// findPositions appends the positions of a layer, given the afterstates that each new tile raises to it.
func (g *game) findPositions(found *finder, earlier func(newTile) []key, positions []key) []key {
	most := 0
	for _, tile := range g.tiles {
		for _, after := range earlier(tile) {
			most += bits.OnesCount64(uint64(g.empty(after)))
		}
	}
	found.seen.reset(most)
	for _, tile := range g.tiles {
		found.from(earlier(tile), func(after key, fresh []key) []key {
			for empty := g.empty(after); empty != 0; empty &= empty - 1 {
				fresh = found.appendNew(fresh, g.across.canonical(after|empty&-empty*key(tile.symbol)))
			}
			return fresh
		})
	}
	return found.collect(positions)
}

// findAfterstates appends the afterstates of a layer, given its positions.
func (g *game) findAfterstates(found *finder, positions []key, sum int, afterstates []key) []key {
	found.seen.reset(board.Moves*len(positions) + g.cells)
	for _, tile := range g.tiles {
		for cell := 0; cell < g.cells && units(tile.symbol) == sum; cell++ {
			afterstates = found.appendNew(afterstates, g.across.canonical(key(tile.symbol)<<(symbolBits*cell)))
		}
	}
	found.from(positions, func(position key, fresh []key) []key {
		var room [board.Moves]step
		for _, step := range g.steps(position, &room) {
			fresh = found.appendNew(fresh, step.after)
		}
		return fresh
	})
	return found.collect(afterstates)
}

// finder gathers distinct keys on all cores.
type finder struct {
	seen   set
	byCore [][]key
}

func (f *finder) appendNew(fresh []key, k key) []key {
	if _, isNew := f.seen.add(k); isNew {
		return append(fresh, k)
	}
	return fresh
}

// from lets expand append what follows from each source.
func (f *finder) from(sources []key, expand func(source key, fresh []key) []key) {
	inParallel(len(f.byCore), len(sources), func(core, from, to int) {
		fresh := f.byCore[core]
		for _, source := range sources[from:to] {
			fresh = expand(source, fresh)
		}
		f.byCore[core] = fresh
	})
}

// collect appends what has been found, and forgets it.
func (f *finder) collect(all []key) []key {
	for core, fresh := range f.byCore {
		all, f.byCore[core] = append(all, fresh...), fresh[:0]
	}
	return all
}

func groupsOf(ranked []key) (groups []group) {
	slices.Sort(ranked)
	for len(ranked) > 0 {
		prefix := ranked[0] >> prefixShift
		count, _ := slices.BinarySearch(ranked, (prefix+1)<<prefixShift)
		middles := make([]uint32, count)
		for i := range middles {
			middles[i] = uint32(ranked[i] >> middleShift)
		}
		groups, ranked = append(groups, group{prefix: prefix, middles: middles}), ranked[count:]
	}
	return groups
}

// afterstate undoes what groupsOf did to a key.
func (g *group) afterstate(i, sum int) key {
	k := (g.prefix<<prefixShift | key(g.middles[i])<<middleShift) % (1 << keyBits)
	return k | key(bits.Len(uint(sum-sumOf(k))))
}
