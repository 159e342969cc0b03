package report

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var dashed = draw.LineStyle{Color: inkColour, Width: 0.7, Dashes: []vg.Length{3, 3}}

type level struct {
	name string
	y    float64
}

// levels draws baselines as dashed lines across a chart, with labels that keep clear of its curves.
type levels struct {
	lines  []level
	curves []plotter.XYs
}

// Plot implements [plot.Plotter]. Lines that are too close for a label each share one.
func (all *levels) Plot(c draw.Canvas, p *plot.Plot) {
	l := all.lines
	_, toY := p.Transforms(&c)
	style := p.X.Tick.Label
	style.Font.Size, style.XAlign, style.YAlign = 9.5, draw.XLeft, draw.YBottom
	height := style.Font.Size + 3
	slices.SortStableFunc(l, func(a, b level) int { return cmp.Compare(a.y, b.y) })
	// A label goes above its line, or below if there is no room.
	fitsAbove := func(i int) bool { return toY(l[i].y)+height <= c.Max.Y }
	var names []string
	for i, line := range l {
		y := toY(line.y)
		c.StrokeLine2(dashed, c.Min.X, y, c.Max.X, y)
		names = append(names, shorten(line.name, 30))
		if i+1 < len(l) {
			if gap := toY(l[i+1].y) - y; gap < height || gap < 2*height && !fitsAbove(i+1) {
				continue
			}
		}
		if !fitsAbove(i) {
			y = toY(l[i+1-len(names)].y) - height - 2
		}
		label := strings.Join(names, ", ")
		c.FillText(style, all.clearSpot(c, p, y+2, style.Rectangle(label).Size()), label)
		names = nil
	}
}

// clearSpot returns where, at a height, a label of this size covers the least of the curves. The right is preferred.
func (all *levels) clearSpot(c draw.Canvas, p *plot.Plot, y vg.Length, size vg.Point) vg.Point {
	const margin, stride = 3, 4
	_, toY := p.Transforms(&c)
	covered := func(left vg.Length) (count int) {
		for x := left; x < left+size.X; x += stride {
			value := p.X.Max * float64((x-c.Min.X)/c.Size().X)
			for _, curve := range all.curves {
				if len(curve) > 0 && value >= curve[0].X && value <= curve[len(curve)-1].X {
					if at := toY(valueAt(curve, value)); at > y-margin && at < y+size.Y+margin {
						count++
					}
				}
			}
		}
		return count
	}
	spots := []vg.Length{c.Max.X - size.X - margin, c.Min.X + margin, c.Center().X - size.X/2}
	return vg.Point{X: slices.MinFunc(spots, func(a, b vg.Length) int { return covered(a) - covered(b) }), Y: y}
}
