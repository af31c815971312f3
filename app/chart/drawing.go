package chart

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"curbside/mapview/paint"
	"curbside/mapview/render"
)

// A Drawing is a chart that has been laid out, as plain shapes in logical pixels.
// Lines lie over boxes, and labels over both. It is not safe for concurrent use.
type Drawing struct {
	width, height float64
	theme         *render.Theme
	textSize      float64
	font          render.Font

	boxes  []box
	lines  []line
	labels []label

	plot          rect // where the bars are
	columns, rows int
}

type rect struct{ x, y, width, height float64 }

func (r rect) right() float64  { return r.x + r.width }
func (r rect) bottom() float64 { return r.y + r.height }

type box struct {
	rect
	colour color.NRGBA
}

type line struct {
	x0, y0, x1, y1 float64
	colour         color.NRGBA
}

type label struct {
	text   string
	x, y   float64 // y is halfway up its capitals
	align  alignment
	size   float64
	colour color.NRGBA
}

// An alignment is the share of a label's width that lies to the left of its position.
type alignment float64

const (
	leading  alignment = 0
	centred  alignment = 0.5
	trailing alignment = 1
)

func (l label) baseline() float64 { return l.y + render.HalfCapital*l.size }

func newDrawing(width, height, textSize float64, dark bool) *Drawing {
	return &Drawing{width: width, height: height, textSize: textSize, theme: render.ThemeFor(dark)}
}

func (d *Drawing) box(r rect, colour color.NRGBA) {
	d.boxes = append(d.boxes, box{rect: r, colour: colour})
}

// label adds text of the usual size, moved as far as it takes to stay within the drawing.
func (d *Drawing) label(text string, x, y float64, align alignment, colour color.NRGBA) {
	width := d.textWidth(text)
	before := float64(align) * width
	x = max(min(x, d.width-width+before), before)
	d.labels = append(d.labels, label{text: text, x: x, y: y, align: align, size: d.textSize, colour: colour})
}

// BarAt returns the bar at a position, or the nearest. The chart must have bars.
func (d *Drawing) BarAt(x, y float64) int {
	index := func(share float64, count int) int { return min(max(int(share*float64(count)), 0), count-1) }
	return index((y-d.plot.y)/d.plot.height, d.rows)*d.columns + index((x-d.plot.x)/d.plot.width, d.columns)
}

// Bounds returns the whole column of a bar, or a grid's cell.
func (d *Drawing) Bounds(bar int) (x, y, width, height float64) {
	r := d.cell(bar)
	return r.x, r.y, r.width, r.height
}

func (d *Drawing) cell(bar int) rect {
	width := d.plot.width / float64(d.columns)
	height := d.plot.height / float64(d.rows)
	return rect{x: d.plot.x + float64(bar%d.columns)*width, y: d.plot.y + float64(bar/d.columns)*height, width: width, height: height}
}

func (d *Drawing) textWidth(text string) float64 { return d.font.Width(text, d.textSize) }

// Picture paints the drawing with so many pixels in a logical pixel. It is transparent where nothing is drawn.
func (d *Drawing) Picture(scale float64) *image.RGBA {
	pixel := func(logical float64) int { return int(math.Round(logical * scale)) }
	picture := image.NewRGBA(image.Rect(0, 0, pixel(d.width), pixel(d.height)))
	strip := paint.Whole(picture)
	for _, b := range d.boxes {
		left, top := pixel(b.x), pixel(b.y)
		area := image.Rect(left, top, max(pixel(b.right()), left+1), max(pixel(b.bottom()), top+1))
		strip.Fill(area, paint.InkOf(b.colour), paint.Solid)
	}
	for _, l := range d.lines {
		strip.Line(l.x0*scale, l.y0*scale, l.x1*scale, l.y1*scale, render.Stroke(l.colour, scale, 1))
	}
	var scaled render.Font
	for _, l := range d.labels {
		left := l.x - float64(l.align)*d.font.Width(l.text, l.size)
		scaled.Draw(picture, l.text, image.Pt(pixel(left), pixel(l.baseline())), l.size*scale, l.colour)
	}
	return picture
}

// SVG returns the drawing as a file in which text stays text, with so many pixels in a logical pixel.
func (d *Drawing) SVG(scale float64) string {
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	anchors := map[alignment]string{leading: "start", centred: "middle", trailing: "end"}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%.2f" height="%.2f" viewBox="0 0 %.2f %.2f" `+
		`font-family="Helvetica, Arial, sans-serif">`+"\n", d.width*scale, d.height*scale, d.width, d.height)
	for _, b := range d.boxes {
		fmt.Fprintf(&svg, `<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="%s"/>`+"\n", b.x, b.y, b.width, b.height, hex(b.colour))
	}
	for _, l := range d.lines {
		fmt.Fprintf(&svg, `<line x1="%.2f" y1="%.2f" x2="%.2f" y2="%.2f" stroke="%s"/>`+"\n", l.x0, l.y0, l.x1, l.y1, hex(l.colour))
	}
	for _, l := range d.labels {
		fmt.Fprintf(&svg, `<text x="%.2f" y="%.2f" font-size="%g" text-anchor="%s" fill="%s">`,
			l.x, l.baseline(), l.size, anchors[l.align], hex(l.colour))
		_ = xml.EscapeText(&svg, []byte(l.text)) // a builder never fails
		svg.WriteString("</text>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}
