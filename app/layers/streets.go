package layers

import (
	"math"

	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/mapview/render"
)

// The keys of the layers that colour and widen streets by their matched trips.
const (
	streetsKey       Key = "streets"
	streetsPer100Key Key = "streets-per-100m"
)

// A measure is what the streets are coloured by.
type measure int

const (
	byCount measure = iota
	byCountPer100Metres
	numMeasures
)

var (
	streetsLayer       = byCount.layer("street")
	streetsPer100Layer = byCountPer100Metres.layer("100 m")
)

// A streetStyle is how one class of streets is drawn.
type streetStyle struct {
	colour render.Colour
	width  float64 // as a share of the widest
}

// streetStyles go from the quietest class to the busiest. Each stands out more
// from the background than the last, also in grey, and none is a colour of trips.
var streetStyles = []streetStyle{
	{colour: render.Colour{Light: 0xe3b9d8, Dark: 0x5b3a78}, width: 0.22},
	{colour: render.Colour{Light: 0xdb8fc6, Dark: 0x8a4399}, width: 0.3},
	{colour: render.Colour{Light: 0xcc5cae, Dark: 0xbd50ae}, width: 0.42},
	{colour: render.Colour{Light: 0xa82a94, Dark: 0xea74b8}, width: 0.58},
	{colour: render.Colour{Light: 0x6f0f78, Dark: 0xffb0c8}, width: 0.78},
	{colour: render.Colour{Light: 0x2a0845, Dark: 0xfff6d8}, width: 1},
}

// pixels returns the style's width in a view, in logical pixels.
func (s streetStyle) pixels(view camera.Camera) float64 {
	widest := min(max(math.Exp2((view.Zoom-12)*0.55)*2.3, 2), 11)
	return s.width * widest
}

const (
	streetsGroup Group = "streets"
	streetsNeed        = HasNetwork | HasPositions | HasEdgeMatches
)

func (by measure) key() Key {
	if by == byCount {
		return streetsKey
	}
	return streetsPer100Key
}

func (by measure) layer(unit string) Layer {
	return Layer{
		Key:        by.key(),
		Needs:      streetsNeed,
		NeedsTrips: true,
		Usual:      func(Features) bool { return by == byCount },
		Group:      streetsGroup,
		Legend: func(m *Map) render.LegendEntry {
			label := m.endsTitle() + " per " + unit
			return render.LegendEntry{Label: label, Colour: streetStyles[3].colour, Swatch: render.LineSwatch}
		},
		Numbers: by.numbers,
		Draw:    by.draw,
		Pick:    pickColouredStreet,
	}
}

// showsStreets reports whether streets are coloured, by either measure.
func (m *Map) showsStreets() bool {
	return m.shows(streetsKey, streetsNeed) || m.shows(streetsPer100Key, streetsNeed) || m.showsDifference(result.StreetPlace)
}

// showsStreetNumbers reports whether streets are drawn by any number: their ends, a difference or their flows.
func (m *Map) showsStreetNumbers() bool { return m.showsStreets() || m.showsFlows() }

// of returns the measure of an edge of a map that has a view on edges.
func (by measure) of(m *Map, edge int) float64 {
	count := m.View.EdgeCounts[edge][density.Matched]
	if by == byCount {
		return float64(count)
	}
	return Per100Metres(count, m.Roads.Network.Lengths()[edge])
}

// streetClasses divide the streets that have trips, from the quietest.
type streetClasses struct {
	scale
	bounds []float64
	styles []streetStyle
}

// classes returns none if no street has trips.
func (by measure) classes(m *Map) streetClasses {
	const busiestOneIn = 200
	m = m.peak()
	top := m.Roads.tops[by].get(m.View, func() float64 {
		return topClass(len(m.View.EdgeCounts), func(edge int) float64 { return by.of(m, edge) }, busiestOneIn)
	})
	if top == 0 {
		return streetClasses{}
	}
	classes := streetClasses{scale: m.Scales.hold(by.key(), top)}
	var least float64
	if by == byCount {
		least = 1
	}
	classes.bounds = classBounds(classes.top, least, len(streetStyles), 1)
	classes.styles = streetStyles[len(streetStyles)-len(classes.bounds):]
	return classes
}

func (by measure) draw(m *Map, frame *render.Frame) {
	classes := by.classes(m)
	lines := m.Roads.classes[by].getScaled(m.View, classes.top, func() []render.Lines {
		return m.Roads.sortedLines(len(classes.bounds), func(edge int) int {
			if value := by.of(m, edge); value > 0 {
				return rangeOf(classes.bounds, value)
			}
			return -1
		})
	})
	sets := make([]render.Stroked, len(lines))
	for i, style := range classes.styles {
		pen := render.Stroke(style.colour.In(frame.Theme), style.pixels(frame.View)*frame.View.Scale, 1)
		sets[i] = render.Stroked{Lines: lines[i], Pen: pen}
	}
	frame.Lines(render.ValueLevel, sets...)
}

func (by measure) numbers(m *Map, frame *render.Frame) render.Key {
	classes := by.classes(m)
	key := render.Key{Shape: render.BarShape, Held: classes.held}
	for i, style := range classes.styles {
		key.Symbols = append(key.Symbols, render.Symbol{
			Label:  classLabel(classes.bounds, i),
			Colour: style.colour.In(frame.Theme),
			Size:   style.pixels(frame.View),
		})
	}
	return key
}

// pickColouredStreet finds the street that a click is on or near. One that it is
// on goes before the points, which the street covers.
func pickColouredStreet(m *Map, click Click) Hit {
	edge, distance, found := m.Roads.nearestEdge(click)
	if !found {
		return Hit{}
	}
	hit := Hit{Target: edge, Priority: NearShape}
	widest := streetStyles[len(streetStyles)-1].pixels(click.View)
	isColoured := byCount.of(m, int(edge)) > 0
	if m.showsDifference(result.StreetPlace) {
		isColoured = m.differenceAt(result.StreetPlace, int(edge)) != 0
	}
	if isColoured && distance <= max(widest/2, 2)*click.View.Scale {
		hit.Priority = OnShape
	}
	return hit
}
