package render

import (
	"image"
	"image/color"

	"curbside/mapview/paint"
)

// TextSize is that of all text but a title, in logical pixels.
const TextSize = 12

// Sizes around text, in logical pixels.
const (
	lineHeight  = 20
	textPadding = 6 // between text and the sides of its panel
)

// A Canvas draws text as well as shapes on a whole picture. Positions are in
// pixels. It is not safe for concurrent use.
type Canvas struct {
	paint.Strip
	Scale float64 // pixels in a logical pixel
	Theme *Theme

	picture *image.RGBA
	font    *fontCache
}

func newCanvas(picture *image.RGBA, scale float64, theme *Theme, font *fontCache) *Canvas {
	return &Canvas{Strip: paint.Whole(picture), Scale: scale, Theme: theme, picture: picture, font: font}
}

// CentredText writes text with its middle at x, y.
func (c *Canvas) CentredText(text string, x, y float64, colour color.NRGBA) {
	c.text(text, x-c.textWidth(text)/2, y, colour)
}

// Label writes text on a panel whose top left corner is at x, y.
func (c *Canvas) Label(text string, x, y float64) {
	c.panel(x, y, c.textWidth(text)+2*textPadding*c.Scale, lineHeight*c.Scale)
	c.text(text, x+textPadding*c.Scale, y+lineHeight*c.Scale/2, c.Theme.Text)
}

// LabelBeside is [Canvas.Label] a little to the right of x or, if only that has room, to its left.
func (c *Canvas) LabelBeside(text string, x, y float64) {
	gap := 12 * c.Scale
	width := c.textWidth(text) + 2*textPadding*c.Scale
	if x+gap+width > float64(c.Width) && x > float64(c.Width)/2 {
		c.Label(text, x-gap-width, y)
		return
	}
	c.Label(text, x+gap, y)
}

// text writes text that starts at x, with y halfway up its capitals.
func (c *Canvas) text(text string, x, y float64, colour color.NRGBA) {
	// Further outside the picture, a position could overflow the font's fixed-point numbers.
	const maxOutside = 4096
	if !image.Pt(int(x), int(y)).In(c.picture.Rect.Inset(-maxOutside)) {
		return
	}
	start := image.Pt(int(x+0.5), int(y+HalfCapital*TextSize*c.Scale+0.5))
	c.font.draw(c.picture, text, start, c.Scale, colour)
}

// paragraph writes lines of text, so many logical pixels apart, with their top left corner at left, top.
func (c *Canvas) paragraph(lines []string, left, top, spacing float64, colour color.NRGBA) {
	for i, line := range lines {
		c.text(line, left, top+(float64(i)+0.5)*spacing*c.Scale, colour)
	}
}

// scaled returns a canvas for the same picture, whose text is some times as large.
func (c *Canvas) scaled(times float64) *Canvas {
	return newCanvas(c.picture, c.Scale*times, c.Theme, new(fontCache))
}

func (c *Canvas) textWidth(text string) float64 { return c.font.width(text, c.Scale) }

// panel paints a nearly opaque rectangle for text to stand on.
func (c *Canvas) panel(x, y, width, height float64) {
	area := image.Rect(int(x), int(y), int(x+width+1), int(y+height+1))
	c.Fill(area, paint.InkOf(c.Theme.Panel), paint.Solid*9/10)
}
