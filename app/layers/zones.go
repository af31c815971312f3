package layers

import (
	"fmt"

	"curbside/app/result"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

const (
	zonesGroup      Group = "zones"
	zoneOutlinesKey Key   = "zone-outlines"
)

// A zoneMeasure is what zones are filled by.
type zoneMeasure int

const (
	zoneCount zoneMeasure = iota
	zoneDensity
	zoneMatchRate
	numZoneMeasures
)

var zoneKeys = [numZoneMeasures]Key{zoneCount: "zones", zoneDensity: "zones-per-km2", zoneMatchRate: "zones-match-rate"}

var (
	zoneBorderColour = render.Colour{Light: 0x2b7a68, Dark: 0x62bfa6}

	// zoneColours go from the quietest class to the busiest. None is a colour of trips or streets.
	zoneColours = []render.Colour{
		{Light: 0xf0f5c9, Dark: 0x20343a},
		{Light: 0xcde8a8, Dark: 0x1d4f50},
		{Light: 0x98d296, Dark: 0x1c7062},
		{Light: 0x56b287, Dark: 0x35986c},
		{Light: 0x1f8674, Dark: 0x7cc16d},
		{Light: 0x04504f, Dark: 0xdcea82},
	}

	// matchRateColours go from the colour of unmatched trips to that of matched ones.
	matchRateColours = []render.Colour{
		{Light: 0xd9550f, Dark: 0xe8641f},
		{Light: 0xf3a371, Dark: 0xa0552e},
		{Light: 0xf2dcc8, Dark: 0x5d4a42},
		{Light: 0xbcd9ee, Dark: 0x33526f},
		{Light: 0x6eaddb, Dark: 0x3477b3},
		{Light: 0x2168ab, Dark: 0x63b2f2},
	}
	matchRateBounds = []float64{0, 25, 50, 75, 90, 95} // in per cent
)

// zoneOpacity lets a basemap's coasts and parks show through.
const zoneOpacity = 0.85

var zoneOutlinesLayer = Layer{
	Key:   zoneOutlinesKey,
	Needs: HasZones,
	Usual: func(has Features) bool { return has.All(HasNetwork|HasPositions) || has.All(HasRoutes) },
	Group: zonesGroup,
	Legend: func(*Map) render.LegendEntry {
		return render.LegendEntry{Label: "Zone outlines", Colour: zoneBorderColour, Swatch: render.LineSwatch}
	},
	Draw: drawZoneOutlines,
	Pick: func(m *Map, click Click) Hit { return pickZone(m, click, InOutline) },
}

func (by zoneMeasure) layer() Layer {
	layer := Layer{
		Key:     zoneKeys[by],
		Needs:   HasZones,
		Group:   zonesGroup,
		Legend:  by.legend,
		Numbers: by.numbers,
		Draw:    by.draw,
		Pick:    func(m *Map, click Click) Hit { return pickZone(m, click, InFill) },
	}
	switch by {
	case zoneCount:
		layer.Usual = func(has Features) bool { return !zoneOutlinesLayer.Usual(has) }
	case zoneMatchRate:
		layer.Needs |= HasMatchRates
	}
	return layer
}

// fillsZones reports whether zones are filled, by any measure.
func (m *Map) fillsZones() bool {
	return m.shows(zoneKeys[zoneCount], HasZones) || m.shows(zoneKeys[zoneDensity], HasZones) ||
		m.shows(zoneKeys[zoneMatchRate], HasMatchRates) || m.showsDifference(result.ZonePlace)
}

func (by zoneMeasure) legend(m *Map) render.LegendEntry {
	entry := render.LegendEntry{Label: m.endsTitle() + " per zone", Colour: zoneColours[3], Swatch: render.AreaSwatch}
	switch by {
	case zoneDensity:
		entry.Label = m.endsTitle() + " per km²"
	case zoneMatchRate:
		entry.Label = "Match rate by zone"
		entry.Colour = matchRateColours[4]
	}
	return entry
}

// of returns the measure of a zone of a map that has a view.
func (by zoneMeasure) of(m *Map, number int) float64 {
	count := m.View.ZoneCounts[number]
	switch by {
	case zoneDensity:
		return PerSquareKm(count.Ends, m.Zones.Set.SquareKm(number))
	case zoneMatchRate:
		return 100 * float64(count.Matched) / float64(max(count.Ends, 1))
	}
	return float64(count.Ends)
}

// zoneClasses divide the zones that have trips.
type zoneClasses struct {
	scale
	bounds  []float64
	colours []render.Colour
}

// classes returns none if no zone has trips.
func (by zoneMeasure) classes(m *Map) zoneClasses {
	const busiestOneIn = 50
	if by == zoneMatchRate {
		return zoneClasses{bounds: matchRateBounds, colours: matchRateColours}
	}
	m = m.peak()
	top := m.Zones.tops[by].get(m.View, func() float64 {
		return topClass(len(m.View.ZoneCounts), func(number int) float64 { return by.of(m, number) }, busiestOneIn)
	})
	if top == 0 {
		return zoneClasses{}
	}
	classes := zoneClasses{scale: m.Scales.hold(zoneKeys[by], top)}
	var least float64
	if by == zoneCount {
		least = 1
	}
	// Zones differ far more than streets do, so each class spans more where there is room.
	stride := 1
	if classes.top >= 500 {
		stride = 2
	}
	classes.bounds = classBounds(classes.top, least, len(zoneColours), stride)
	classes.colours = zoneColours[len(zoneColours)-len(classes.bounds):]
	return classes
}

func (by zoneMeasure) draw(m *Map, frame *render.Frame) {
	if m.View == nil {
		drawZoneOutlines(m, frame)
		return
	}
	classes := by.classes(m)
	fills := m.Zones.fills[by].getScaled(m.View, classes.top, func() []int8 {
		fills := make([]int8, len(m.View.ZoneCounts)) // 0 for a zone with no trips, and else its class from 1
		for number, count := range m.View.ZoneCounts {
			if count.Ends > 0 {
				fills[number] = int8(1 + rangeOf(classes.bounds, by.of(m, number)))
			}
		}
		return fills
	})
	pens := []paint.Pen{{}}
	for _, colour := range classes.colours {
		pens = append(pens, render.Fill(colour.In(frame.Theme), zoneOpacity))
	}
	frame.Polygons(render.FillLevel, m.Zones.polygons(), func(number int) paint.Pen { return pens[fills[number]] })
	drawFillBorders(m, frame)
}

// drawFillBorders separates filled zones, unless they are so small that borders would hide the colours.
func drawFillBorders(m *Map, frame *render.Frame) {
	const leastPixels = 12
	if m.Zones.Set.Len() < manyZones || m.Zones.spacing()*frame.View.PixelsPerUnit() > leastPixels*frame.View.Scale {
		colour := render.Blend(frame.Theme.Background, frame.Theme.Text, 0.4)
		drawBorders(m, frame, render.FillLevel, render.Stroke(colour, 0.35*frame.View.Scale, 0.6))
	}
}

// manyZones is the number above which they may be too small to tell apart.
const manyZones = 1000

func drawZoneOutlines(m *Map, frame *render.Frame) {
	const roomyPixels = 25
	pen := render.Stroke(zoneBorderColour.In(frame.Theme), 0.8*frame.View.Scale, 0.7)
	if m.Zones.Set.Len() >= manyZones {
		pixels := m.Zones.spacing() * frame.View.PixelsPerUnit() / frame.View.Scale
		pen.Opacity *= min(pixels/roomyPixels+0.1, 1)
	}
	if m.showsStreetNumbers() { // those lines must stand out
		pen.Opacity /= 2
	}
	drawBorders(m, frame, render.BorderLevel, pen)
}

func drawBorders(m *Map, frame *render.Frame, level render.Level, pen paint.Pen) {
	frame.Lines(level, render.Stroked{Lines: m.Zones.polygons().Outlines(frame.View, 0), Pen: pen})
}

// zoneKeyHeight is that of the colours in a key, in logical pixels.
const zoneKeyHeight = 10

func (by zoneMeasure) numbers(m *Map, frame *render.Frame) render.Key {
	if m.View == nil {
		return render.Key{}
	}
	classes := by.classes(m)
	key := render.Key{Shape: render.BarShape, Held: classes.held}
	for i, colour := range classes.colours {
		symbol := render.Symbol{
			Label:  classLabel(classes.bounds, i),
			Colour: render.Blend(frame.Theme.Background, colour.In(frame.Theme), zoneOpacity),
			Size:   zoneKeyHeight,
		}
		if by == zoneMatchRate {
			symbol.Label = fmt.Sprintf("%g%%", classes.bounds[i])
		}
		key.Symbols = append(key.Symbols, symbol)
	}
	return key
}

func pickZone(m *Map, click Click, priority Priority) Hit {
	number, found := m.Zones.At(click)
	if !found {
		return Hit{}
	}
	return Hit{Target: number, Priority: priority}
}
