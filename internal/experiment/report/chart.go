package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/rl2048/rl2048/internal/format/human"
)

// A point of a training curve pools at least this many games, or for the log
// scale this many losses, so that chance does not drown it.
const (
	enoughGames  = 50
	enoughLosses = 20
)

// chart is one figure of the runs, drawn against moves or time.
type chart struct {
	metric, title, note string
	value               func(*sample) float64
	// enough, if set, says when a point of the training curve pools enough games.
	enough func(*sample) bool
	// top, if set, is the largest possible value.
	top                        float64
	log, validation, baselines bool
	label                      func(float64) string
}

func valueOf(m measure) func(*sample) float64 { return func(s *sample) float64 { return s.values[m] } }

func hasEnoughGames(s *sample) bool { return s.games >= enoughGames }

var (
	winChart = chart{
		metric: "wins", title: "Games won", value: valueOf(winRate), enough: hasEnoughGames,
		top: 1, validation: true, baselines: true, label: percentLabel,
	}
	lossChart = chart{
		metric: "losses", title: "Losses per 100,000 games", note: "log scale", value: func(s *sample) float64 { return 1e5 * s.lossRate() },
		enough: func(s *sample) bool { return hasEnoughGames(s) && s.losses() >= enoughLosses },
		log:    true, validation: true, baselines: true, label: human.Compact,
	}
	scoreChart = chart{
		metric: "score", title: "Mean score", value: valueOf(meanScore), enough: hasEnoughGames,
		baselines: true, label: human.Compact,
	}
	charts = []chart{
		winChart, lossChart, scoreChart,
		{metric: "td_error", title: "TD error", note: "mean size, log scale", value: valueOf(tdError), enough: hasEnoughGames, log: true, label: human.Compact},
		{metric: "learning_rate", title: "Learning rate", value: valueOf(alpha), label: human.Compact},
		{metric: "speed", title: "Moves per second", value: valueOf(speed), enough: hasEnoughGames, label: human.Compact},
	}
)

// abscissa is what curves are drawn against.
type abscissa struct {
	label   string
	measure measure
	unit    float64
}

var againstMoves = abscissa{"training moves", moves, 1}

func (r *Report) againstTime() abscissa {
	var longest float64
	for _, g := range r.groups {
		for _, one := range g.runs {
			if spent := one.last.values[seconds]; spent > longest {
				longest = spent
			}
		}
	}
	switch {
	case longest > 3*3600:
		return abscissa{"training time (hours)", seconds, 3600}
	case longest > 3*60:
		return abscissa{"training time (minutes)", seconds, 60}
	}
	return abscissa{"training time (seconds)", seconds, 1}
}

func (c *chart) points(samples []sample, x abscissa) plotter.XYs {
	var points plotter.XYs
	for _, s := range samples {
		if point := (plotter.XY{X: s.values[x.measure] / x.unit, Y: c.value(&s)}); drawable(point.X, false) && drawable(point.Y, c.log) {
			points = append(points, point)
		}
	}
	return points
}

// curves draws a chart, with the best group on top.
func (r *Report) curves(c *chart, x abscissa) *plot.Plot {
	p := newPlot(x.label)
	var bands, lines []plot.Plotter
	var marks levels
	for rank, g := range slices.Backward(r.groups[:min(len(r.groups), maxDrawn)]) {
		var training []trace
		var validation plotter.XYs
		for _, one := range g.runs {
			samples := one.line(c.value)
			if c.enough != nil {
				samples = poolUntil(samples, c.enough)
			}
			training = append(training, trace{c.points(samples, x), one.finished})
			validation = append(validation, c.points(one.validation.samples, x)...)
		}
		b := bandOf(training)
		lines, marks.curves = append(lines, lineOf(b.mean, rank)), append(marks.curves, b.mean)
		if rank < len(palette) && len(b.low) > 1 {
			slices.Reverse(b.high)
			bands = append(bands, &plotter.Polygon{XYs: []plotter.XYs{slices.Concat(b.low, b.high)}, Color: shadeOf(rank)})
		}
		if rank < len(palette) && c.validation {
			lines = append(lines, &plotter.Scatter{XYs: validation, GlyphStyle: draw.GlyphStyle{Color: colourOf(rank), Radius: 2.6, Shape: draw.RingGlyph{}}})
		}
	}
	p.Add(slices.Concat(bands, lines)...)

	low, high := p.Y.Min, p.Y.Max
	if c.baselines {
		for _, baseline := range r.Baselines {
			if s := summarySample(baseline); drawable(c.value(&s), c.log) {
				marks.lines = append(marks.lines, level{baseline.Name, c.value(&s)})
				low, high = min(low, c.value(&s)), max(high, c.value(&s))
			}
		}
		p.Add(&marks)
	}
	fitLinear(&p.X, p.X.Max, false, human.Compact)
	if c.log && !math.IsInf(low, 0) {
		fitLog(&p.Y, low, high, c.label)
	} else {
		fitLinear(&p.Y, max(high, c.top), true, c.label)
	}
	return p
}

// lineOf draws a group's line, or a dot if that is all there is.
func lineOf(points plotter.XYs, rank int) plot.Plotter {
	if len(points) == 1 {
		return dotsOf(points, rank)
	}
	width := vg.Length(1.7)
	if rank >= len(palette) {
		width = 0.7
	}
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colourOf(rank), Width: width}}
}

func dotsOf(points plotter.XYs, rank int) plot.Plotter {
	return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: colourOf(rank), Radius: 2.4, Shape: draw.CircleGlyph{}}}
}
