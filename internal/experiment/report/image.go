package report

import (
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/rl2048/rl2048/internal/fault"
)

const (
	imageWidth, chartsHeight = 720, 250
	imageMargin, legendRow   = 14, 16
)

// WriteSVG draws the chosen charts two to a row, against moves or time.
func (r *Report) WriteSVG(w io.Writer, againstTime bool) error {
	return r.writeImage(w, againstTime, func(height vg.Length) vg.CanvasWriterTo { return newSVG(imageWidth, height) })
}

// WritePNG draws the same as [Report.WriteSVG].
func (r *Report) WritePNG(w io.Writer, againstTime bool) error {
	return r.writeImage(w, againstTime, func(height vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(imageWidth, height), vgimg.UseDPI(192))}
	})
}

func (r *Report) writeImage(w io.Writer, againstTime bool, newCanvas func(height vg.Length) vg.CanvasWriterTo) error {
	x := againstMoves
	if againstTime {
		x = r.againstTime()
	}
	for _, g := range r.groups {
		if !g.gives(valueOf(x.measure)) {
			return fault.Inputf("%s has no column seconds, so it cannot be drawn against time", g.runs[0].path)
		}
	}
	var plots []*plot.Plot
	for _, c := range r.imageCharts() {
		p := r.curves(&c, x)
		if p.Title.Text = c.title; c.note != "" {
			p.Title.Text += " (" + c.note + ")"
		}
		plots = append(plots, p)
	}
	style := plots[0].X.Tick.Label
	style.XAlign, style.YAlign = draw.XLeft, draw.YCenter
	legend := r.legend(style)
	keyY := legend[len(legend)-1].at.Y - legendRow - 2
	legendHeight := -keyY + legendRow

	rows, columns := (len(plots)+1)/2, min(2, len(plots))
	canvas := newCanvas(vg.Length(rows)*chartsHeight + legendHeight + imageMargin)
	all := draw.New(canvas)
	all.SetColor(color.White) // so that it reads on a dark page too
	all.Fill(all.Path())
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: 2 * imageMargin, PadY: imageMargin, PadTop: imageMargin, PadLeft: imageMargin, PadRight: imageMargin, PadBottom: legendHeight + imageMargin}
	for i, p := range plots {
		p.Draw(tiles.At(all, i%2, i/2))
	}
	origin := vg.Point{X: imageMargin, Y: legendHeight}
	for rank, entry := range legend {
		at := origin.Add(entry.at)
		all.StrokeLine2(draw.LineStyle{Color: colourOf(rank), Width: 3}, at.X, at.Y, at.X+swatchWidth-5, at.Y)
		all.FillText(style, at.Add(vg.Point{X: swatchWidth}), entry.name)
	}
	style.Font.Size = 9
	all.FillText(style, origin.Add(vg.Point{Y: keyY}), r.key())
	_, err := canvas.WriteTo(w)
	return err
}

const swatchWidth = 21

type legendEntry struct {
	name string
	at   vg.Point // from the start of the first row
}

// legend sets the names in rows below the charts, where they cannot hide a curve.
func (r *Report) legend(style draw.TextStyle) []legendEntry {
	var entries []legendEntry
	var at vg.Point
	for rank, g := range r.groups[:min(len(r.groups), len(palette)+1)] {
		name := shorten(g.name, 90)
		if rank == len(palette) {
			name = "others"
		}
		width := swatchWidth + style.Width(name)
		if at.X > 0 && at.X+width > imageWidth-2*imageMargin {
			at = vg.Point{Y: at.Y - legendRow}
		}
		entries = append(entries, legendEntry{name, at})
		at.X += width + swatchWidth
	}
	return entries
}

// key explains the marks that the charts have.
func (r *Report) key() string {
	fewest, most, validated := len(r.groups[0].runs), 0, false
	for _, g := range r.groups {
		fewest, most = min(fewest, len(g.runs)), max(most, len(g.runs))
		validated = validated || g.runs[0].validated != nil
	}
	var games []string
	for _, kind := range []struct {
		name string
		is   func(*run) bool
	}{
		{"training games", func(one *run) bool { return one.trained != nil && !one.estimated }},
		{"estimates from stretches (scores: validation)", func(one *run) bool { return one.estimated }},
		{"validation games of a very short run", func(one *run) bool { return one.trained == nil && one.validated != nil }},
		{"the games in a file", func(one *run) bool { return one.trained == nil && one.validated == nil }},
	} {
		if r.hasRun(kind.is) {
			games = append(games, kind.name)
		}
	}
	key := "Lines: " + strings.Join(games, " or ")
	if most > 1 {
		count := ""
		if fewest == most {
			count = fmt.Sprint(most, " ")
		}
		key += ", mean of " + count + "seeds. Bands: lowest to highest seed"
	}
	if key += "."; validated {
		key += " Rings: validation games."
	}
	if len(r.Baselines) > 0 {
		key += " Dashes: baselines."
	}
	if slices.ContainsFunc(r.groups, func(g *group) bool { return g.rewardAsScore }) {
		key += " A file without scores is drawn by its rewards."
	}
	return key
}

// shorten fits a name on one line of a drawing, without the characters that XML forbids.
func shorten(name string, limit int) string {
	letters := []rune(strings.Map(func(letter rune) rune {
		if !unicode.IsPrint(letter) {
			return ' '
		}
		return letter
	}, name))
	if len(letters) > limit {
		return string(letters[:limit/2]) + "…" + string(letters[len(letters)-limit/2+1:]) // the names of a grid differ at either end
	}
	return string(letters)
}
