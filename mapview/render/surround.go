package render

import (
	"math"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
)

// Surround tints, once, whatever lies within a radius of some lines. radius gives
// that at a place, in pixels, up to maxRadius.
func (f *Frame) Surround(level Level, lines Lines, maxRadius float64, radius func(camera.Point) float64, pen paint.Pen) {
	// With more segments than this in view, drawing each one's band takes too long.
	const maxExact = 10_000
	placer := newPlacer(f.View)
	inView := lines.countIn(f.View)
	f.paintRows(level, func(strip paint.Strip, rows camera.Box) {
		north, south := radius(rows.Min), radius(rows.Max)
		if inView <= maxExact || math.Abs(north-south) > 1 || north > paint.MaxSurround {
			strip.UnionOfBands(placer.bands(lines, rows.Padded(maxRadius/placer.pixelsPerUnit), radius), pen)
			return
		}
		surround := strip.Surround(north)
		lines.eachRun(rows.Padded((north+1)/placer.pixelsPerUnit), func(run []Segment) {
			for _, s := range run {
				surround.Add(placer.place(s))
			}
		})
		surround.Tint(pen)
	})
}

// bands returns those along the lines within a box, and some more.
func (p *placer) bands(lines Lines, within camera.Box, radius func(camera.Point) float64) []paint.Band {
	var bands []paint.Band
	lines.eachRun(within, func(run []Segment) {
		// Neighbours are so alike in latitude that they can share a radius, which is slow to find.
		runRadius := float32(radius(run[0].From))
		for _, s := range run {
			x0, y0, x1, y1 := p.place(s)
			band := paint.Band{X0: float32(x0), Y0: float32(y0), X1: float32(x1), Y1: float32(y1), Radius: runRadius}
			if camera.Between(run[0].From, s.From).Span() > nearbyUnits {
				band.Radius = float32(radius(s.From))
			}
			bands = append(bands, band)
		}
	})
	return bands
}

// nearbyUnits is a few kilometres, over which the map's scale differs by under a thousandth.
const nearbyUnits = 1 << 19
