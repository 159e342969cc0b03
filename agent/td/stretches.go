package td

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// Stretches divide a game by the sum of its tiles. An episode plays one stretch, from a board that lately
// entered it, and those in which more games are lost are played more often. The late, hard parts of a
// long game then get their practice without the thousands of easy moves that lead to them.
type Stretches struct {
	// Share is the chance that a stretch takes the place of a new game; 0 is no stretches.
	Share float64
	// Size is the sum of tiles that a stretch adds, a power of two from 64 up.
	Size int
	// Snake is the share of stretches that begin with the tiles laid out as people do, along a winding path.
	Snake float64
}

const (
	// shortestStretch is the least size of a stretch.
	shortestStretch = 64
	// stretchPool is how many entries a stretch keeps.
	stretchPool = 200
	// A stretch is picked in proportion to (its loss rate + leastLosses)^byLosses × (the chance of getting there)^byReach.
	leastLosses, byLosses, byReach = 0.003, 0.7, 0.3
)

// number returns the stretch that a sum of tiles lies in, counting from 0.
func (s *Stretches) number(sum int) int { return max(0, sum-s.margin()) / s.Size }

// margin puts each edge a little past a multiple of the size, when the merges that make that sum's tiles are done.
func (s *Stretches) margin() int { return s.Size / 5 }

// edge returns the sum at which the stretch of a board ends.
func (s *Stretches) edge(sum int) int { return (s.number(sum)+1)*s.Size + s.margin() }

// crossed reports whether an episode is past the edge of its stretch. It looks only now and then, as a sum is slow.
func (e *episode[B]) crossed(step *env.StepOf[B]) bool {
	const lookEvery = 8
	return e.edge != 0 && step.Moves%lookEvery == 0 && step.Afterstate.Sum() >= e.edge
}

// noteStretch counts an ended episode that played a whole stretch, and keeps the board that it left on.
func (w *Worker[B]) noteStretch(e *episode[B], last *env.StepOf[B]) {
	s := &w.settings.Stretches
	w.stages.numbered(e.Stretch - 1).add(isLost(last))
	if sum := last.Afterstate.Sum(); sum >= e.edge && !last.Terminated && !last.Overflow {
		w.stages.numbered(s.number(sum)).entries.add(last.Afterstate, stretchPool)
	}
}

// pickStretch returns a stretch that has entries, or the first, which needs none.
func (w *Worker[B]) pickStretch(stream *rng.Stream) *stage[B] {
	w.stages.numbered(0)
	all, practice := w.stages.all, &w.settings.Practice
	total, reach := float32(0), float32(1)
	w.totals = w.totals[:0]
	for i := range all {
		s := &all[i]
		lossRate := (s.Losses + 0.5) / (s.Episodes + 1)
		weight := roughPower(min(1, lossRate+leastLosses), byLosses) * roughPower(reach, byReach)
		var entry B
		if len(s.entries.boards) > 0 {
			entry = s.entries.latest()
		} else if s.number > 0 {
			weight = 0
		}
		if len(practice.StretchWeights) > 0 {
			weight *= practice.StretchWeights[board.PhaseOf(&practice.Phases, entry)]
		}
		total, reach = total+float32(weight), reach*(1-lossRate)
		w.totals = append(w.totals, total)
	}
	draw := float32(stream.Float()) * total
	return &all[max(0, slices.IndexFunc(w.totals, func(upTo float32) bool { return upTo > draw }))]
}

// beginStretch makes an episode a stretch: one that it picks or, by chance, the rest of the last one as a snake.
func (w *Worker[B]) beginStretch(next *origin[B], ended *episode[B], stream *rng.Stream) {
	if stream.Float() < w.settings.Stretches.Snake && len(ended.trajectory) > 0 {
		afterstate := Snake(ended.trajectory[stream.Below(len(ended.trajectory))].afterstate, w.settings.Rules)
		next.Start, next.Late = w.engine.Spawn(afterstate, stream.Next()), true
		return
	}
	picked := w.pickStretch(stream)
	if next.Stretch = picked.number + 1; picked.number > 0 {
		next.Start, next.Late = w.engine.Spawn(picked.entries.pick(stream), stream.Next()), true
	}
}

// Snake lays out a board's tiles from 32 up as people do: from the largest down along the top row, back along
// the next, and so on. The other cells follow in the order that they had along that path.
func Snake[B board.Either[B]](b B, rules board.Rules) (snake B) {
	const smallExponent = 4
	var path, exponents []int
	for row := range rules.Rows {
		for column := range rules.Columns {
			if row%2 == 1 {
				column = rules.Columns - 1 - column
			}
			cell := row*rules.Stride() + column
			path, exponents = append(path, cell), append(exponents, b.Exponent(cell))
		}
	}
	slices.SortStableFunc(exponents, func(a, b int) int { return cmp.Compare(max(b, smallExponent), max(a, smallExponent)) })
	for i, cell := range path {
		snake = snake.With(cell, exponents[i])
	}
	return snake
}
