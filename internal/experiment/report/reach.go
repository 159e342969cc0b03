package report

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/rl2048/rl2048/env/board"
)

// tiles returns the exponents worth showing: from a quarter of the goal to the largest tile that anyone reached.
func (r *Report) tiles() []int {
	low, high := board.MaxExponent, 0
	var ends []sample
	for _, g := range r.groups {
		goal := bits.Len(uint(g.rules.Goal)) - 1
		low, high, ends = min(low, max(1, goal-2)), max(high, goal), append(ends, g.end())
	}
	for _, baseline := range r.Baselines {
		ends = append(ends, summarySample(baseline))
	}
	for _, end := range ends {
		for high < board.MaxExponent && end.values[reach(high+1)] > 0 {
			high++
		}
	}
	var exponents []int
	for exponent := low; exponent <= high; exponent++ {
		exponents = append(exponents, exponent)
	}
	return exponents
}

// reachCharts follow the two largest tiles that are not rare through training. The goal has the chart of wins.
func (r *Report) reachCharts() []chart {
	goal := bits.Len(uint(r.groups[0].rules.Goal)) - 1
	exponents := slices.DeleteFunc(r.tiles(), func(exponent int) bool { return exponent == goal })
	for len(exponents) > 2 && !slices.ContainsFunc(r.groups, func(g *group) bool { return g.end().values[reach(exponents[len(exponents)-1])] >= 0.02 }) {
		exponents = exponents[:len(exponents)-1]
	}
	var charts []chart
	for _, exponent := range exponents[max(0, len(exponents)-2):] {
		charts = append(charts, reachChart(exponent))
	}
	return charts
}

func reachChart(exponent int) chart {
	return chart{
		title: fmt.Sprint("Games that reach ", 1<<exponent), value: valueOf(reach(exponent)), enough: hasEnoughGames,
		top: 1, baselines: true, label: percentLabel,
	}
}

// reachAtEnd draws how far the last training games came.
func (r *Report) reachAtEnd() *plot.Plot {
	p, exponents := newPlot("tile"), r.tiles()
	points := func(s sample) (line plotter.XYs) {
		for _, exponent := range exponents {
			if share := s.values[reach(exponent)]; drawable(share, false) {
				line = append(line, plotter.XY{X: float64(exponent), Y: share})
			}
		}
		return line
	}
	for _, baseline := range r.Baselines {
		p.Add(&plotter.Line{XYs: points(summarySample(baseline)), LineStyle: dashed})
	}
	for rank, g := range slices.Backward(r.groups[:min(len(r.groups), maxDrawn)]) {
		line := points(g.end())
		if p.Add(lineOf(line, rank)); rank < len(palette) {
			p.Add(dotsOf(line, rank))
		}
	}
	var ticks plot.ConstantTicks
	for _, exponent := range exponents {
		ticks = append(ticks, plot.Tick{Value: float64(exponent), Label: strconv.Itoa(1 << exponent)})
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max = ticks, ticks[0].Value, ticks[len(ticks)-1].Value
	fitLinear(&p.Y, 1, true, percentLabel)
	return p
}
