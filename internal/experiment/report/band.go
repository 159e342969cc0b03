package report

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"
)

const bandPoints = 120

// trace is the curve of one run.
type trace struct {
	plotter.XYs
	finished bool
}

// band is the mean of several lines, with the lowest and the highest of them.
type band struct{ mean, low, high plotter.XYs }

// bandOf reads the lines at common positions, since no two runs log at the
// same ones. Past its end a finished run keeps its last value, or the mean
// would drop when the fastest one left; an unfinished run is left out there.
func bandOf(lines []trace) band {
	lines = slices.DeleteFunc(lines, func(line trace) bool { return line.Len() == 0 })
	switch len(lines) {
	case 0:
		return band{}
	case 1:
		return band{mean: lines[0].XYs}
	}
	var from, to float64
	for _, line := range lines {
		from, to = max(from, line.XYs[0].X), max(to, line.XYs[line.Len()-1].X)
	}
	count := bandPoints
	if from == to {
		count = 1
	}
	var b band
	for i := range count {
		x := min(to, from+(to-from)*float64(i)/(bandPoints-1))
		var ys []float64
		for _, line := range lines {
			if line.finished || x <= line.XYs[line.Len()-1].X {
				ys = append(ys, valueAt(line.XYs, x))
			}
		}
		if len(ys) > 0 {
			b.mean = append(b.mean, plotter.XY{X: x, Y: stat.Mean(ys, nil)})
			b.low, b.high = append(b.low, plotter.XY{X: x, Y: slices.Min(ys)}), append(b.high, plotter.XY{X: x, Y: slices.Max(ys)})
		}
	}
	return b
}

// valueAt interpolates a line, which stays level beyond its ends.
func valueAt(line plotter.XYs, x float64) float64 {
	i := sort.Search(len(line), func(i int) bool { return line[i].X >= x })
	if i == 0 || i == len(line) {
		return line[min(i, len(line)-1)].Y
	}
	a, b := line[i-1], line[i]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

// drawable refuses what only a damaged file can hold, and what a log scale cannot show.
func drawable(y float64, log bool) bool {
	const huge = 1e30
	return math.Abs(y) < huge && (!log || y > 1/huge)
}
