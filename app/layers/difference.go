package layers

import (
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

// The colours of two periods that are compared. Brown and teal stay apart for
// colour-blind eyes, and neither is a colour of trips.
var (
	FirstColour  = render.Colour{Light: 0xb4741c, Dark: 0xe0a63f}
	SecondColour = render.Colour{Light: 0x0b8578, Dark: 0x3fc4b3}
)

// differenceKeys name the layers, by [result.PlaceKind].
var differenceKeys = [...]Key{
	result.NodePlace:   "node-difference",
	result.StreetPlace: "street-difference",
	result.ZonePlace:   "zone-difference",
}

// differenceNeeds are the layers' needs, likewise.
var differenceNeeds = [...]Features{
	result.NodePlace:   HasComparison | HasNetwork,
	result.StreetPlace: HasComparison | streetsNeed,
	result.ZonePlace:   HasComparison | HasZones,
}

var (
	nodeDifferenceLayer = Layer{
		Key:        differenceKeys[result.NodePlace],
		Needs:      differenceNeeds[result.NodePlace],
		NeedsTrips: true,
		Usual:      func(has Features) bool { return has.All(HasPositions) && !has.All(HasEdgeMatches) },
		Group:      nodesGroup,
		Legend:     differenceLegend("node", render.DotSwatch),
		Numbers:    nodeDifferenceNumbers,
		Draw:       drawNodeDifferences,
		Pick:       pickNode,
	}
	streetDifferenceLayer = Layer{
		Key:        differenceKeys[result.StreetPlace],
		Needs:      differenceNeeds[result.StreetPlace],
		NeedsTrips: true,
		Usual:      always,
		Group:      streetsGroup,
		Legend:     differenceLegend("street", render.LineSwatch),
		Numbers:    streetDifferenceNumbers,
		Draw:       drawStreetDifferences,
		Pick:       pickColouredStreet,
	}
	zoneDifferenceLayer = Layer{
		Key:        differenceKeys[result.ZonePlace],
		Needs:      differenceNeeds[result.ZonePlace],
		NeedsTrips: true,
		Usual:      func(has Features) bool { return !has.All(HasNetwork | HasPositions) },
		Group:      zonesGroup,
		Legend:     differenceLegend("zone", render.AreaSwatch),
		Numbers:    zoneDifferenceNumbers,
		Draw:       drawZoneDifferences,
		Pick:       func(m *Map, click Click) Hit { return pickZone(m, click, InFill) },
	}
)

func differenceLegend(noun string, swatch render.Swatch) func(*Map) render.LegendEntry {
	return func(*Map) render.LegendEntry {
		return render.LegendEntry{Label: "Difference by " + noun, Colour: SecondColour, Swatch: swatch}
	}
}

// comparison returns the map's, unless it is an earlier one whose places have other numbers.
func (m *Map) comparison() *result.Comparison {
	c := m.Comparison
	if c == nil || m.View == nil {
		return nil
	}
	if c.First.Job().Network != m.View.Job().Network || c.First.Zones() != m.View.Zones() || c.First.OnEdges() != m.View.OnEdges() {
		return nil
	}
	return c
}

// showsDifference reports whether the places of a kind are drawn by their differences.
func (m *Map) showsDifference(kind result.PlaceKind) bool {
	return m.comparison() != nil && m.shows(differenceKeys[kind], differenceNeeds[kind])
}

// showsAnyDifference reports whether places of any kind are.
func (m *Map) showsAnyDifference() bool {
	return m.showsDifference(result.NodePlace) || m.showsDifference(result.StreetPlace) || m.showsDifference(result.ZonePlace)
}

// differenceAt returns how many more a place has in the second period. The map must have a comparison.
func (m *Map) differenceAt(kind result.PlaceKind, number int) float64 {
	return float64(m.Comparison.At(result.Place{Kind: kind, Number: number}).Difference())
}

func periodNames(c *result.Comparison) (first, second string) {
	return phrase.Periods(c.First.Filter.Period, c.Second.Filter.Period)
}

// differenceCaption says what a key's numbers are.
func (m *Map) differenceCaption() string {
	firstName, secondName := periodNames(m.Comparison)
	const longest = 34 // in characters, beyond which the legend would grow wide
	if caption := secondName + " minus " + firstName; len([]rune(caption)) <= longest {
		return caption
	}
	return "second period minus first"
}

// comparisonNotes name the two periods, and say how many trips each has.
func comparisonNotes(c *result.Comparison) []string {
	firstName, secondName := periodNames(c)
	return []string{
		"First period, " + firstName + ": " + MatchNote(c.First),
		"Second period, " + secondName + ": " + MatchNote(c.Second),
	}
}

// differenceTip gives a place's counts in both periods. The map must have a comparison.
func (m *Map) differenceTip(kind result.PlaceKind, number int) string {
	c := m.Comparison
	change := c.At(result.Place{Kind: kind, Number: number})
	firstName, secondName := periodNames(c)
	return phrase.Number(int64(change.First)) + " in " + firstName + " · " + phrase.Number(int64(change.Second)) + " in " + secondName +
		" · " + phrase.Signed(change.Difference())
}

func (m *Map) streetDifferences() signedClasses {
	const greatestOneIn = 100
	return m.signedClassesOf(result.StreetPlace, &m.Roads.differenceTop, greatestOneIn)
}

// differenceWidth returns that of a class of streets, in logical pixels.
func differenceWidth(classes signedClasses, class int, frame *render.Frame) float64 {
	widths := [differenceClasses]float64{0.3, 0.6, 1}
	return streetStyle{width: widths[classes.strength(class)]}.pixels(frame.View)
}

func drawStreetDifferences(m *Map, frame *render.Frame) {
	classes := m.streetDifferences()
	if classes.count() == 0 {
		return
	}
	lines := m.Roads.differenceLines.getScaled(m.Comparison, classes.top, func() []render.Lines {
		return m.Roads.sortedLines(classes.count(), func(edge int) int { return classes.of(m.differenceAt(result.StreetPlace, edge)) })
	})
	sets := make([]render.Stroked, len(lines))
	for class := range sets {
		width := differenceWidth(classes, class, frame) * frame.View.Scale
		sets[class] = render.Stroked{Lines: lines[class], Pen: render.Stroke(classes.colour(class).In(frame.Theme), width, 1)}
	}
	frame.Lines(render.ValueLevel, sets...)
}

func streetDifferenceNumbers(m *Map, frame *render.Frame) render.Key {
	classes := m.streetDifferences()
	return classes.key(m, func(class int) render.Symbol {
		return render.Symbol{Colour: classes.colour(class).In(frame.Theme), Size: differenceWidth(classes, class, frame)}
	})
}

func (m *Map) zoneDifferences() signedClasses {
	const greatestOneIn = 30
	return m.signedClassesOf(result.ZonePlace, &m.Zones.differenceTop, greatestOneIn)
}

func drawZoneDifferences(m *Map, frame *render.Frame) {
	classes := m.zoneDifferences()
	if classes.count() > 0 {
		frame.Polygons(render.FillLevel, m.Zones.polygons(), func(number int) paint.Pen {
			class := classes.of(m.differenceAt(result.ZonePlace, number))
			if class < 0 {
				return paint.Pen{}
			}
			return render.Fill(classes.colour(class).In(frame.Theme), zoneOpacity)
		})
	}
	drawFillBorders(m, frame)
}

func zoneDifferenceNumbers(m *Map, frame *render.Frame) render.Key {
	classes := m.zoneDifferences()
	return classes.key(m, func(class int) render.Symbol {
		colour := render.Blend(frame.Theme.Background, classes.colour(class).In(frame.Theme), zoneOpacity)
		return render.Symbol{Colour: colour, Size: zoneKeyHeight}
	})
}
