package exact

import (
	"context"
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
)

// liveLayer holds a layer's outlooks in full precision, while lower layers need them.
type liveLayer struct {
	afterstates set
	indices     []int32 // by slot
	outlooks    []outlook
}

// evaluate gives every afterstate its outlook, from the top layer down, and fills in the summary.
func (s *Solution) evaluate(ctx context.Context, progress func(share float64)) error {
	g := s.game
	total, done := 0, 0
	for _, groups := range s.layers {
		total += countOf(groups)
	}
	live := make([]liveLayer, 2*units(g.largestNew)) // a ring
	outlookOf := func(after key, sum int) *outlook {
		layer := &live[sum&(len(live)-1)]
		slot, _ := layer.afterstates.add(after) // it is there
		return &layer.outlooks[layer.indices[slot]]
	}
	for sum := len(s.layers) - 1; sum > 0; sum-- {
		done += g.evaluateLayer(s.layers[sum], sum, &live[sum&(len(live)-1)], outlookOf)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		progress(float64(done) / float64(total))
	}

	var start outlook
	for _, tile := range g.tiles {
		for cell := range g.cells {
			for column, value := range outlookOf(g.across.canonical(key(tile.symbol)<<(symbolBits*cell)), units(tile.symbol)) {
				start[column] += value * tile.chance / float64(g.cells)
			}
		}
	}
	s.MeanScore, s.Reach = start[0], map[int]float64{}
	for symbol := g.largestNew + 1; symbol <= g.top; symbol++ {
		tile := 1 << (symbol + g.offset)
		s.Reach[tile] = 1 - g.risk(&start, tile)
	}
	return nil
}

func countOf(groups []group) (count int) {
	for _, g := range groups {
		count += len(g.middles)
	}
	return count
}

// evaluateLayer fills in the values of a layer's groups and the live layer, and returns the number of afterstates.
func (g *game) evaluateLayer(groups []group, sum int, live *liveLayer, outlookOf func(key, int) *outlook) int {
	count := countOf(groups)
	live.afterstates.reset(2 * count)
	live.indices, live.outlooks = resized(live.indices, len(live.afterstates.slots)), resized(live.outlooks, count)
	for i := range groups {
		groups[i].values = make([]float32, len(groups[i].middles)*g.width(groups[i].largest()))
	}
	inParallel(allCores(), count, func(_, from, to int) {
		first := 0
		for _, group := range groups {
			width := g.width(group.largest())
			for index := max(from, first); index < min(to, first+len(group.middles)); index++ {
				after, values := group.afterstate(index-first, sum), &live.outlooks[index]
				slot, _ := live.afterstates.add(after)
				live.indices[slot] = int32(index)
				g.backUp(after, sum, width, values, outlookOf)
				for column, value := range values[:width] {
					group.values[(index-first)*width+column] = float32(value)
				}
			}
			first += len(group.middles)
		}
	})
	return count
}

// backUp sets an afterstate's outlook from those of later ones: the mean, over
// the new tiles, of the best move for each purpose.
func (g *game) backUp(after key, sum, width int, out *outlook, outlookOf func(after key, sum int) *outlook) {
	*out = outlook{}
	var room [board.Moves]step
	var best outlook
	empty := g.empty(after)
	cells := float64(bits.OnesCount64(uint64(empty)))
	for ; empty != 0; empty &= empty - 1 {
		for _, tile := range g.tiles {
			best[0] = 0
			for column := 1; column < width; column++ {
				best[column] = 1
			}
			for _, step := range g.steps(after|empty&-empty*key(tile.symbol), &room) {
				next := outlookOf(step.after, sum+units(tile.symbol))
				best[0] = max(best[0], step.points+next[0])
				for column := 1; column < width; column++ {
					best[column] = min(best[column], next[column])
				}
			}
			for column, value := range best[:width] {
				out[column] += tile.chance * value
			}
		}
	}
	for column := range out[:width] {
		out[column] /= cells
	}
}
