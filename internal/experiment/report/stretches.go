package report

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// estimatedGames is the weight of an estimate. It is smooth already, so each is drawn by itself.
const estimatedGames = 1e7

// estimate fills in a point of practice by stretch that has no whole game. Such a point knows
// no score, and no tile below its first stretch.
func (s *sample) estimate(e *metrics.Estimate, goal int) {
	s.games, s.values[meanScore] = estimatedGames, math.NaN()
	for exponent := range board.MaxExponent + 1 {
		chance := math.NaN()
		if e != nil && len(e.Stretches) > 0 && 1<<exponent >= e.Stretches[0].Sum {
			chance = e.Reach[strconv.Itoa(1<<exponent)]
		}
		if s.values[reach(exponent)] = chance; 1<<exponent == goal {
			s.values[winRate] = chance
		}
	}
}

// lostByStretch returns the mean of the runs' latest estimates, without the long tail that almost no game reaches.
func (g *group) lostByStretch() (line plotter.XYs) {
	const rare = 1e-4
	lost, runs := map[int]float64{}, 0.0
	for _, one := range g.runs {
		if one.stretches != nil {
			runs++
		}
		for _, stretch := range one.stretches {
			lost[stretch.Sum] += stretch.Lost
		}
	}
	for _, sum := range slices.Sorted(maps.Keys(lost)) {
		if drawable(lost[sum], false) {
			line = append(line, plotter.XY{X: float64(sum), Y: lost[sum] / runs})
		}
	}
	worst := 0.0
	for _, point := range line {
		worst = max(worst, point.Y)
	}
	for len(line) > 1 && line[len(line)-1].Y < rare*worst {
		line = line[:len(line)-1]
	}
	return line
}

// lossesByStretch draws where games are lost. It is nil unless a run practised by stretch.
func (r *Report) lossesByStretch() *plot.Plot {
	p, drawn := newPlot("sum of the tiles at the end of the stretch"), false
	for rank, g := range slices.Backward(r.groups[:min(len(r.groups), maxDrawn)]) {
		if line := g.lostByStretch(); len(line) > 0 {
			p.Add(lineOf(line, rank))
			drawn = true
		}
	}
	if !drawn {
		return nil
	}
	// Games are lost just before a large tile is made, so the ticks are multiples of one.
	var ticks plot.ConstantTicks
	for sum, step := 0.0, math.Exp2(math.Ceil(math.Log2(max(p.X.Max, 8)/8))); sum <= p.X.Max; sum += step {
		ticks = append(ticks, plot.Tick{Value: sum, Label: strconv.FormatFloat(sum, 'f', 0, 64)})
	}
	p.X.Min, p.X.Tick.Marker = 0, ticks
	fitLinear(&p.Y, p.Y.Max, true, percentLabel)
	return p
}
