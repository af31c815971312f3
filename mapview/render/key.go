package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"curbside/mapview/paint"
)

// Keys are the keys to one frame, by the names of its layers.
type Keys map[string]Key

// A Key gives the numbers that a layer's symbols stand for, in a row from left
// to right. The zero value is no key.
type Key struct {
	Shape   Shape
	Symbols []Symbol
	Ramps   []Gradient // for [RampShape]: bars, one above another
	Caption string     // below the numbers; may be empty
	// Held is set if the scale was made for other numbers, and has been kept so
	// that the two can be compared.
	Held bool
}

// A Gradient is evenly spaced colours.
type Gradient []color.NRGBA

// A Shape is what all the symbols of a key look like.
type Shape int

const (
	// LineShape is for single numbers. Each line has its label below it.
	LineShape Shape = iota
	// DiscShape is likewise for discs.
	DiscShape
	// RingShape is likewise for hollow discs.
	RingShape
	// BarShape is for ranges of numbers. Each bar has its label at its start, where
	// its range begins.
	BarShape
	// RampShape is for a continuous scale, along which the labels are evenly spaced.
	RampShape
)

// A Symbol is a line, a disc or an area's colour, as the map draws it.
type Symbol struct {
	Label  string
	Colour color.NRGBA
	Size   float64 // a line's or a bar's thickness or a disc's diameter, in logical pixels
}

// Sizes within a key, in logical pixels.
const (
	keyGap       = 7 // the least between two labels
	keyRowHeight = 16
	keyTopMargin = 2
	leastKeyCell = 28
	rampHeight   = 6
	rampWidth    = 150
)

// IsEmpty reports whether there is nothing to draw.
func (k Key) IsEmpty() bool { return len(k.Symbols) == 0 && k.Caption == "" }

// size returns the room that the key takes, in pixels.
func (k Key) size(font *fontCache, scale float64) (width, height float64) {
	for _, symbol := range k.Symbols {
		width += k.cellWidth(symbol, font, scale)
	}
	if k.Shape == RampShape {
		width = rampWidth * scale
	}
	if len(k.Symbols) > 0 {
		height = keyTopMargin + k.symbolHeight() + keyRowHeight
	}
	if k.Caption != "" {
		width = max(width, font.width(k.Caption, scale)+scale)
		height += keyRowHeight
	}
	return width, height * scale
}

// cellWidth returns the width in pixels of a symbol with its label.
func (k Key) cellWidth(symbol Symbol, font *fontCache, scale float64) float64 {
	label := font.width(symbol.Label, scale)
	if k.Shape == DiscShape || k.Shape == RingShape {
		return max(label, symbol.Size*scale) + keyGap*scale
	}
	return max(label+keyGap*scale, leastKeyCell*scale)
}

// symbolHeight returns the height of the row of symbols, in logical pixels.
func (k Key) symbolHeight() float64 {
	height := float64(len(k.Ramps) * rampHeight)
	for _, symbol := range k.Symbols {
		height = max(height, symbol.Size)
	}
	return height
}

// draw paints the key with its top left corner at left, top.
func (k Key) draw(c *Canvas, left, top float64) {
	if k.Caption != "" {
		_, height := k.size(c.font, c.Scale)
		c.text(k.Caption, left, top+height-keyRowHeight/2*c.Scale, c.Theme.QuietText)
	}
	top += keyTopMargin * c.Scale
	labelY := top + (k.symbolHeight()+keyRowHeight/2+1)*c.Scale
	if k.Shape == RampShape {
		k.drawRamps(c, left, top, labelY)
		return
	}
	y := math.Floor(top+k.symbolHeight()/2*c.Scale) + 0.5 // the middle of a row, where a hairline is clearest
	for _, symbol := range k.Symbols {
		width := k.cellWidth(symbol, c.font, c.Scale)
		size := symbol.Size * c.Scale
		switch k.Shape {
		case DiscShape:
			c.Disc(left+width/2, y, size/2, Fill(symbol.Colour, 1))
			c.CentredText(symbol.Label, left+width/2, labelY, c.Theme.Text)
		case RingShape:
			c.Ring(left+width/2, y, size/2, Stroke(symbol.Colour, c.Scale, 1))
			c.CentredText(symbol.Label, left+width/2, labelY, c.Theme.Text)
		case LineShape:
			inset := size/2 + 2*c.Scale // so that the round ends stay within the cell
			c.Line(left+inset, y, left+width-inset, y, Stroke(symbol.Colour, size, 1))
			c.CentredText(symbol.Label, left+width/2, labelY, c.Theme.Text)
		default:
			barTop := int(y - size/2 + 0.5)
			bar := image.Rect(int(left), barTop, int(left+width-c.Scale), barTop+max(int(size+0.5), 1))
			c.Fill(bar, paint.InkOf(symbol.Colour), paint.Solid)
			c.text(symbol.Label, left, labelY, c.Theme.Text)
		}
		left += width
	}
}

func (k Key) drawRamps(c *Canvas, left, top, labelY float64) {
	width := rampWidth * c.Scale
	for _, ramp := range k.Ramps {
		step := width / float64(len(ramp))
		for i, colour := range ramp {
			from := left + float64(i)*step
			cell := image.Rect(int(from), int(top), int(from+step+1), int(top+(rampHeight-1)*c.Scale))
			c.Fill(cell, paint.InkOf(colour), paint.Solid)
		}
		top += rampHeight * c.Scale
	}
	// A label with no room is left out. The last goes first, because its + says that the scale has no upper end.
	roomEnds := math.Inf(1)
	for i, symbol := range slices.Backward(k.Symbols) {
		labelWidth := c.textWidth(symbol.Label)
		centre := width * float64(i) / float64(len(k.Symbols)-1)
		start := min(max(centre-labelWidth/2, 0), width-labelWidth)
		if start+labelWidth <= roomEnds {
			c.text(symbol.Label, left+start, labelY, c.Theme.Text)
			roomEnds = start - keyGap*c.Scale
		}
	}
}
