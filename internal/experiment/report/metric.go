package report

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// Choose picks the charts to draw, by the names of their metrics. A tile stands for the share of games that reach it.
func (r *Report) Choose(metrics []string) error {
	var names []string
	for _, c := range charts {
		names = append(names, c.metric)
	}
	for _, metric := range metrics {
		var c chart
		metric = strings.ToLower(strings.TrimSpace(metric))
		if at := slices.Index(names, metric); at >= 0 {
			c = charts[at]
		} else if tile, _ := strconv.Atoi(metric); board.IsTile(tile) {
			c = reachChart(bits.TrailingZeros(uint(tile)))
		} else {
			return fault.Inputf("%.40q is not a metric: they are %s, and a tile such as 512", metric, strings.Join(names, ", "))
		}
		if !slices.ContainsFunc(r.groups, c.logs) {
			return fault.Inputf("none of the curves gives the metric %s", metric)
		}
		r.chosen = append(r.chosen, c)
	}
	return nil
}

// logs reports whether a group has the chart's figure.
func (c chart) logs(g *group) bool { return g.gives(c.value) }

func (g *group) gives(value func(*sample) float64) bool {
	return slices.ContainsFunc(g.runs, func(one *run) bool { return one.line(value) != nil })
}

// line returns the samples that give a figure: those of training or else, as for the score of a run by stretches, of validation.
func (r *run) line(value func(*sample) float64) []sample {
	for _, c := range []*curve{&r.training, &r.validation} {
		if slices.ContainsFunc(c.samples, func(s sample) bool { return !math.IsNaN(value(&s)) }) {
			return c.samples
		}
	}
	return nil
}

// pageCharts are the chosen ones, or all that have a curve.
func (r *Report) pageCharts() []chart {
	if r.chosen != nil {
		return r.chosen
	}
	return slices.DeleteFunc(slices.Concat(charts[:2], r.reachCharts(), charts[2:]), func(c chart) bool { return !slices.ContainsFunc(r.groups, c.logs) })
}

// imageCharts are the chosen ones, or wins and losses. Those say nothing of a curve without a win, and the score is then drawn.
func (r *Report) imageCharts() []chart {
	winless := func(g *group) bool { return !(g.end().values[winRate] > 0) }
	switch {
	case r.chosen != nil:
		return r.chosen
	case !slices.ContainsFunc(r.groups, winless) || !slices.ContainsFunc(r.groups, scoreChart.logs):
		return []chart{winChart, lossChart}
	case slices.ContainsFunc(r.groups, winChart.logs):
		return []chart{winChart, scoreChart}
	}
	return []chart{scoreChart}
}
