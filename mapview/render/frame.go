package render

import (
	"curbside/mapview/camera"
	"curbside/mapview/paint"
)

// A Level says what covers what. A higher level is painted over a lower one,
// and within a level, later shapes are painted over earlier ones.
type Level int

// The levels, from the lowest.
const (
	FillLevel Level = iota // for areas that stand for numbers
	AreaLevel
	LineLevel
	PointLevel
	BorderLevel // for the outlines of areas
	ValueLevel  // for lines that stand for numbers
	SymbolLevel
	HighlightLevel // for what no symbol may hide
	MarkLevel      // for what the user has drawn or selected
)

// A Frame is one picture of the map in the making. Each layer adds its shapes,
// and then all are painted together.
type Frame struct {
	View  camera.Camera
	Theme *Theme
	// Keys is where a layer says what the symbols that it has added stand for.
	Keys Keys

	renderer    *Renderer
	painters    []painter
	annotations []func(*Canvas)
	counted     []*Dots
}

type painter struct {
	level Level
	paint func(paint.Strip)
}

// Paint adds shapes at a level. draw is called for each strip of the picture,
// from several goroutines at once.
func (f *Frame) Paint(level Level, draw func(paint.Strip)) {
	f.painters = append(f.painters, painter{level: level, paint: draw})
}

// paintRows is [Frame.Paint] that also gives draw the places in the strip. It skips a strip that is off the map.
func (f *Frame) paintRows(level Level, draw func(strip paint.Strip, rows camera.Box)) {
	grid := f.View.Grid()
	f.Paint(level, func(strip paint.Strip) {
		if rows, onMap := grid.Rows(strip.Top, strip.Bottom); onMap {
			draw(strip, rows)
		}
	})
}

// Annotate adds text and a few shapes above all levels. draw is called once,
// with the whole picture.
func (f *Frame) Annotate(draw func(*Canvas)) {
	f.annotations = append(f.annotations, draw)
}

// Circles returns the circles around centres that show in the frame. radius
// gives that of centre i in pixels, from 0 for no circle up to maxRadius.
// The result is valid only for this frame.
func (f *Frame) Circles(centres []camera.Point, maxRadius float64, radius func(i int) float64) []paint.Circle {
	grid := f.View.Grid()
	width, height := float64(f.View.Width), float64(f.View.Height)
	// Testing a box is much cheaper than finding a pixel. The two pixels more
	// allow for a circle's soft edge and for rounding.
	nearby := grid.Box().Padded((maxRadius + 2) / f.View.PixelsPerUnit())

	buffer := f.renderer.circles.next()
	circles := (*buffer)[:0]
	for i, centre := range centres {
		if !nearby.Has(centre) {
			continue
		}
		r := radius(i)
		if r <= 0 {
			continue
		}
		x, y := grid.Pixel(centre)
		if x > -r-1 && y > -r-1 && x < width+r+1 && y < height+r+1 {
			circles = append(circles, paint.Circle{X: x, Y: y, Radius: r})
		}
	}
	*buffer = circles
	return circles
}
