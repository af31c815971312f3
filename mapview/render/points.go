package render

import (
	"math"
	"sync"
	"weak"

	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/mapview/paint"
)

// A densityMap is the working memory for drawing one set of points.
type densityMap struct {
	counts density.Plane // points in each pixel
	dots   density.Plane // the same, spread into dots
}

// Dots are a set of points as one frame draws them: all of one size, on one
// scale of density.
type Dots struct {
	Scale density.Scale
	Held  bool // the size and scale are remembered ones, and differ much from those that would fit

	*densityMap
	frame  *Frame
	first  *density.Classified // identifies the set
	radius float64             // in pixels
}

// Dots counts points, of which there must be some. Asking again for the same
// slice costs nothing.
func (f *Frame) Dots(points []density.Classified) *Dots {
	d, isNew := f.count(points)
	if isNew {
		d.dots.Spread(&d.counts, d.radius)
		d.Scale = d.dots.Scale()
	}
	return d
}

// A dotStyle is the size and the scale of some points' dots in one view.
type dotStyle struct {
	of     weak.Pointer[density.Classified]
	view   camera.Camera
	radius float64
	scale  density.Scale
}

// DotsLike is [Frame.Dots] in the size and on the scale that other points would have,
// so that pictures of different points can be compared.
func (f *Frame) DotsLike(points, model []density.Classified) *Dots {
	if &points[0] == &model[0] {
		return f.Dots(points)
	}
	style := &f.renderer.modelStyle
	if style.of.Value() != &model[0] || style.view != f.View {
		dots := f.Dots(model)
		*style = dotStyle{of: weak.Make(&model[0]), view: f.View, radius: dots.radius, scale: dots.Scale}
	}
	d, isNew := f.count(points)
	if isNew {
		d.radius = style.radius
		d.dots.Spread(&d.counts, d.radius)
		d.Scale = style.scale
	}
	return d
}

// A DotMemory keeps the size and the scale that dots were first given at a zoom.
// The zero value is ready to use, and is safe for concurrent use.
type DotMemory struct {
	mutex  sync.Mutex
	view   camera.Camera
	radius float64
	scale  density.Scale
}

// HeldDots is [Frame.Dots] in a remembered size and scale, so that a shade keeps its meaning
// as points come and go. Those are fitted again at another zoom, or once they are far outgrown.
func (f *Frame) HeldDots(points []density.Classified, memory *DotMemory) *Dots {
	const (
		much         = 1.5 // times the remembered area, at which [Dots.Held] is set
		outgrownArea = 4   // times a fitting dot's, at which dots would run together
	)
	d, isNew := f.count(points)
	if !isNew {
		return d
	}
	memory.mutex.Lock()
	defer memory.mutex.Unlock()
	fittingArea := density.DotArea(d.radius)
	isNewZoom := memory.view.Zoom != f.View.Zoom || memory.view.Scale != f.View.Scale
	refits := isNewZoom || density.DotArea(memory.radius) > outgrownArea*fittingArea
	if refits {
		memory.view = f.View
		memory.radius = d.radius
	}
	d.radius = memory.radius
	d.dots.Spread(&d.counts, d.radius)
	fitting := d.dots.Scale()
	if refits || fitting.Decades > memory.scale.Decades+1 {
		memory.scale = fitting
	}
	d.Scale = memory.scale
	d.Held = d.Scale != fitting || fittingArea > much*density.DotArea(d.radius)
	return d
}

// count returns the frame's dots for some points. If they are new, they have yet to be spread.
func (f *Frame) count(points []density.Classified) (d *Dots, isNew bool) {
	for _, counted := range f.counted {
		if counted.first == &points[0] {
			return counted, false
		}
	}
	d = &Dots{densityMap: f.renderer.densities.next(), frame: f, first: &points[0]}
	occupied := d.counts.Count(f.View.Grid(), points)
	d.radius = dotRadius(f.View, occupied)
	if f.renderer.forPrint { // where a single pixel is too small to see
		d.radius = max(d.radius, f.View.Scale/2)
	}
	f.counted = append(f.counted, d)
	return d, true
}

// Shade adds the dots to the frame, but for those of a class whose ramp is nil.
func (d *Dots) Shade(level Level, ramps [2]*density.Ramp) {
	var palettes [2]*density.Palette
	for class, ramp := range ramps {
		if ramp != nil {
			palettes[class] = d.Scale.Palette(*ramp)
		}
	}
	d.frame.Paint(level, func(strip paint.Strip) { d.dots.Shade(strip, palettes) })
}

// MarkLone adds a larger disc for each unmatched point with few others beside it.
func (d *Dots) MarkLone(level Level, fill paint.Pen) {
	scale := d.frame.View.Scale
	radius := max(d.radius+0.5*scale, 1.6*scale)
	reach := int(radius) + 2
	d.frame.Paint(level, func(strip paint.Strip) {
		for x, y := range d.counts.Lone(strip.Top-reach, strip.Bottom+reach) {
			strip.Disc(float64(x)+0.5, float64(y)+0.5, radius, fill)
		}
	})
}

// Metres returns the side of the square of ground whose points a pixel's shade
// stands for, at the centre of the frame.
func (d *Dots) Metres() float64 {
	return math.Sqrt(density.DotArea(d.radius)) / d.frame.View.PixelsPerMetre()
}

// dotRadius returns the radius of a point in pixels, given how many pixels hold
// any. Dots grow from single pixels as the map zooms in to street level, and
// also when there are few of them.
func dotRadius(view camera.Camera, occupied int) float64 {
	const coveredShare = 0.03 // of the picture, by sparse dots
	whenSparse := math.Sqrt(coveredShare * float64(view.Width*view.Height) / math.Pi / float64(occupied+1))
	whenZoomedIn := min((view.Zoom-14.6)*0.6, 4) * view.Scale
	return max(min(whenSparse, 2.2*view.Scale), whenZoomedIn)
}
