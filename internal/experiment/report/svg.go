package report

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas makes SVG that keeps its layout on a machine without the font that it was measured in.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func newSVG(width, height vg.Length) *svgCanvas { return &svgCanvas{Canvas: vgsvg.New(width, height)} }

// FillString draws text, escaped, and notes its width.
func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

func (c *svgCanvas) String() string {
	var plain strings.Builder
	_, _ = c.Canvas.WriteTo(&plain) // a builder cannot fail
	parts := strings.Split(plain.String(), "<text ")
	for i, width := range c.widths {
		rest := strings.Replace(parts[i+1], "font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif", 1)
		parts[i+1] = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" %s`, width, rest)
	}
	return strings.Join(parts, "<text ")
}

// WriteTo implements [io.WriterTo].
func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	return strings.NewReader(c.String()).WriteTo(w)
}
