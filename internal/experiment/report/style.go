package report

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg/draw"
)

// palette colours the best groups. It begins with Okabe and Ito's colours, which colour-blind readers can tell apart.
var palette = []color.NRGBA{
	rgb(0x0072B2), rgb(0xD55E00), rgb(0x009E73), rgb(0xCC79A7), rgb(0xE69F00),
	rgb(0x56B4E9), rgb(0x7B52CC), rgb(0x8C613C), rgb(0x9DAF1F), rgb(0xD81B60),
}

// The page's style sheet replaces these, for its dark theme.
var (
	inkColour   = rgb(0x4B5563)
	gridColour  = rgb(0xE5E7EB)
	otherColour = rgb(0xB8BEC8) // of the groups that the palette does not reach
)

// maxDrawn bounds the size of the page. The tables list every group.
const maxDrawn = 40

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }

func colourOf(rank int) color.NRGBA {
	if rank < len(palette) {
		return palette[rank]
	}
	return otherColour
}

// shadeOf is the colour of a group's band.
func shadeOf(rank int) color.NRGBA {
	shade := colourOf(rank)
	shade.A = 40
	return shade
}

// classOf returns the classes by which the page's style sheet finds the marks of a colour.
func classOf(colour color.NRGBA) string {
	colour.A = 255
	if rank := slices.Index(palette, colour); rank >= 0 {
		return fmt.Sprint("mark g", rank)
	}
	return map[color.NRGBA]string{gridColour: "grid", inkColour: "ink", otherColour: "mark other"}[colour]
}

func lettering(style *text.Style, size font.Length) {
	style.Font, style.Color = font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, inkColour
}

// newPlot returns an empty plot with a light grid and no frame.
func newPlot(xLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor, p.X.Label.Text, p.X.Label.Padding, p.Title.Padding = nil, xLabel, 5, 10
	lettering(&p.Title.TextStyle, 13)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		lettering(&axis.Label.TextStyle, 11)
		lettering(&axis.Tick.Label, 11)
		axis.Width, axis.Tick.Width, axis.Padding = 0, 0, 4
	}
	line := draw.LineStyle{Color: gridColour, Width: 0.8}
	p.Add(&plotter.Grid{Horizontal: line, Vertical: line})
	return p
}
