package layers

import (
	"math"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

const stationsKey Key = "stations"

var stationColour = render.Colour{Light: 0x1d2329, Dark: 0xeceff2}

// stationsLayer rings each station, so that the dot of its trips shows inside.
var stationsLayer = Layer{
	Key:   stationsKey,
	Needs: HasStations,
	Usual: always,
	Legend: func(*Map) render.LegendEntry {
		return render.LegendEntry{Label: "Stations", Colour: stationColour, Swatch: render.RingSwatch}
	},
	Draw: drawStations,
}

func drawStations(m *Map, frame *render.Frame) {
	scale := frame.View.Scale
	pen := render.Stroke(stationColour.In(frame.Theme), scale, 0.9)
	inside := markerRadius(len(m.Stations.points), m.Stations.spacing, frame.View)
	if inside == 0 {
		pen.Opacity = 0.4 // they are too many for rings, and become faint dots
	}
	radius := inside + scale
	rings := frame.Circles(m.Stations.points, radius+scale, func(int) float64 { return radius + scale })
	frame.Paint(render.SymbolLevel, func(strip paint.Strip) {
		for _, ring := range rings {
			strip.Ring(ring.X, ring.Y, radius, pen)
		}
	})
}

// nearest finds the station nearest to a click, within its tolerance.
func (s *Stations) nearest(click Click) (station int, found bool) {
	grid := click.View.Grid()
	shortest := click.Tolerance()
	nearby := camera.Around(click.View.At(click.X, click.Y), shortest/click.View.PixelsPerUnit())
	for number, position := range s.points {
		if !nearby.Has(position) {
			continue
		}
		x, y := grid.Pixel(position)
		if distance := math.Hypot(x-click.X, y-click.Y); distance < shortest {
			shortest = distance
			station = number
			found = true
		}
	}
	return station, found
}
