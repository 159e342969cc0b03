package report

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// svgCanvas is a [vg.Canvas] whose marks have the classes that the page's style sheet needs, and
// whose text keeps its layout on a machine without the font that it was measured in.
type svgCanvas struct {
	width, height vg.Length
	pen           pen
	pushed        []pen
	elements      []svgElement
}

// pen is the state that Push saves.
type pen struct {
	colour             color.NRGBA
	width              vg.Length
	dashes, dashOffset string
	transform          string
}

// svgElement is a path or a text.
type svgElement struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",attr"`
	Text       string     `xml:",chardata"`
}

type svgDocument struct {
	XMLName    xml.Name   `xml:"svg"`
	Attributes []xml.Attr `xml:",attr"`
	Elements   []svgElement
}

func newSVG(width, height vg.Length) *svgCanvas {
	c := &svgCanvas{width: width, height: height}
	vg.Initialize(c)
	return c
}

func (c *svgCanvas) Size() (width, height vg.Length) { return c.width, c.height }
func (c *svgCanvas) SetLineWidth(width vg.Length)    { c.pen.width = width }
func (c *svgCanvas) Push()                           { c.pushed = append(c.pushed, c.pen) }
func (c *svgCanvas) Pop()                            { c.pen, c.pushed = c.pushed[len(c.pushed)-1], c.pushed[:len(c.pushed)-1] }

// A canvas's y rises and SVG's falls, so every y and every angle changes its sign.
func xy(at vg.Point) string { return points(at.X) + " " + points(-at.Y) }

func (c *svgCanvas) Translate(by vg.Point) { c.pen.transform += "translate(" + xy(by) + ")" }
func (c *svgCanvas) Scale(x, y float64)    { c.pen.transform += fmt.Sprintf("scale(%g %g)", x, y) }
func (c *svgCanvas) Rotate(radians float64) {
	c.pen.transform += fmt.Sprintf("rotate(%g)", -radians*180/math.Pi)
}

func (c *svgCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.pen.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (c *svgCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []string
	for _, length := range pattern {
		dashes = append(dashes, points(length))
	}
	if c.pen.dashes, c.pen.dashOffset = strings.Join(dashes, " "), ""; offset != 0 {
		c.pen.dashOffset = points(offset)
	}
}

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.pen.width > 0 {
		c.add("path", "", "d", pathData(path), "fill", "none", "stroke", hex(c.pen.colour), "stroke-width", points(c.pen.width),
			"stroke-dasharray", c.pen.dashes, "stroke-dashoffset", c.pen.dashOffset)
	}
}

func (c *svgCanvas) Fill(path vg.Path) {
	c.add("path", "", "d", pathData(path), "fill", hex(c.pen.colour))
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.add("text", text, "x", points(at.X), "y", points(-at.Y), "fill", hex(c.pen.colour), "font-size", points(face.Font.Size),
		"textLength", points(face.Width(text)), "lengthAdjust", "spacingAndGlyphs")
}

// DrawImage draws nothing: no chart holds an image.
func (c *svgCanvas) DrawImage(vg.Rectangle, image.Image) {}

func (c *svgCanvas) add(tag, text string, namesAndValues ...string) {
	namesAndValues = append(namesAndValues, "class", classOf(c.pen.colour), "transform", c.pen.transform)
	if c.pen.colour.A != math.MaxUint8 {
		namesAndValues = append(namesAndValues, "fill-opacity", fmt.Sprintf("%.2f", float64(c.pen.colour.A)/math.MaxUint8))
	}
	c.elements = append(c.elements, svgElement{xml.Name{Local: tag}, attributes(namesAndValues...), text})
}

// attributes leaves out those without a value.
func attributes(namesAndValues ...string) (all []xml.Attr) {
	for i := 0; i < len(namesAndValues); i += 2 {
		if value := namesAndValues[i+1]; value != "" {
			all = append(all, xml.Attr{Name: xml.Name{Local: namesAndValues[i]}, Value: value})
		}
	}
	return all
}

// pathData writes what charts are made of: straight lines, and whole circles.
func pathData(path vg.Path) string {
	var data strings.Builder
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			data.WriteString("M" + xy(part.Pos))
		case vg.LineComp:
			data.WriteString("L" + xy(part.Pos))
		case vg.CloseComp:
			data.WriteString("Z")
		case vg.ArcComp: // in two halves, because an arc of SVG cannot end where it begins
			radius := vg.Point{X: part.Radius}
			fmt.Fprintf(&data, "M%[1]sA%[3]s %[3]s 0 0 0 %[2]sA%[3]s %[3]s 0 0 0 %[1]s", xy(part.Pos.Add(radius)), xy(part.Pos.Sub(radius)), points(part.Radius))
		}
	}
	return data.String()
}

func points(length vg.Length) string {
	return strconv.FormatFloat(math.Round(length.Points()*100)/100, 'f', -1, 64)
}

// markup returns the svg element, with more attributes.
func (c *svgCanvas) markup(namesAndValues ...string) string {
	namesAndValues = append(namesAndValues, "viewBox", xy(vg.Point{Y: c.height})+" "+points(c.width)+" "+points(c.height),
		"font-family", "Liberation Sans,Arial,Helvetica,sans-serif")
	text, _ := xml.Marshal(svgDocument{Attributes: attributes(namesAndValues...), Elements: c.elements}) // these types always marshal
	return string(text)
}

// WriteTo writes a file of its own.
func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	svg := c.markup("xmlns", "http://www.w3.org/2000/svg", "width", points(c.width)+"pt", "height", points(c.height)+"pt")
	return strings.NewReader(xml.Header + svg + "\n").WriteTo(w)
}
