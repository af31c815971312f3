package layers

import (
	"fmt"
	"slices"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
	"curbside/matcher"
)

const (
	pairsGroup   Group = "pairs"
	nodePairsKey Key   = "pairs"
	zonePairsKey Key   = "zone-pairs"

	// maxArcs is as many as a reader can follow.
	maxArcs = 50
	// widestArc is that at the top of the scale, in logical pixels.
	widestArc = 6
)

// An arc's colour goes from weakArcColour to arcColour as its trips grow.
var (
	weakArcColour = render.Colour{Light: 0x9b86d6, Dark: 0xb08d3a}
	arcColour     = render.Colour{Light: 0x35127a, Dark: 0xffe680}
)

// The layers of the strongest pairs of origin and destination, as arrows. While a
// node or a zone is selected, they are the pairs that start there.
var (
	nodePairsLayer = pairsLayer(nodePairsKey, HasNetwork, HasSelectedNode)
	zonePairsLayer = pairsLayer(zonePairsKey, HasZones, HasSelectedZone)
)

func pairsLayer(key Key, places, selected Features) Layer {
	noun := "node"
	if places == HasZones {
		noun = "zone"
	}
	return Layer{
		Key:        key,
		Needs:      places | HasDropoffs,
		NeedsTrips: true,
		Usual:      func(has Features) bool { return has.All(selected) },
		Group:      pairsGroup,
		Legend: func(m *Map) render.LegendEntry {
			entry := render.LegendEntry{Label: "Trips between " + noun + "s", Colour: arcColour, Swatch: render.LineSwatch}
			if m.Features().All(selected) {
				entry.Label = "Trips from this " + noun
			}
			return entry
		},
		Numbers: arcNumbers,
		Draw:    drawArcs,
	}
}

// WithArcsFrom returns a set that has the layer for the trips from a node or a zone.
func (s Set) WithArcsFrom(origin result.Place) Set {
	if origin.Kind == result.ZonePlace {
		return s.Switched(zonePairsKey, true)
	}
	return s.Switched(nodePairsKey, true)
}

// PairQuery returns the pairs that the map needs for its arcs, or nil if it draws none.
func (m Map) PairQuery() *result.PairQuery {
	query := &result.PairQuery{From: result.Anywhere}
	switch {
	case m.shows(zonePairsKey, HasZones|HasDropoffs):
		query.Zones = true
	case !m.shows(nodePairsKey, HasNetwork|HasDropoffs):
		return nil
	}
	if m.Origin != nil && m.Origin.Kind == query.Kind() {
		query.From = m.Origin.Number
	}
	return query
}

// originName names the map's origin, which it must have.
func (m *Map) originName() string {
	if m.Origin.Kind == result.ZonePlace {
		return m.Zones.Set.Title(m.Origin.Number)
	}
	return m.Roads.Network.NodeTitle(m.Origin.Number)
}

// arcs are the pairs that are drawn, the strongest first.
type arcs struct {
	scale
	pairs []result.Pair
}

// arcs returns false until the pairs that the map needs are ready.
func (m *Map) arcs() (arcs, bool) {
	if m.Pairs == nil || m.Pairs.PairQuery != *m.PairQuery() {
		return arcs{}, false
	}
	job, pairsJob := &m.View.Result.Job, &m.Pairs.View.Result.Job
	if job.Network != pairsJob.Network || job.Zones != pairsJob.Zones {
		return arcs{}, false
	}
	var drawn arcs
	for _, pair := range m.Pairs.Strongest {
		if pair.From != pair.To && len(drawn.pairs) < maxArcs {
			drawn.pairs = append(drawn.pairs, pair)
		}
	}
	if drawn.pairs != nil {
		drawn.scale = m.Scales.hold(m.pairScaleKey(), roundToOneDigit(float64(drawn.pairs[0].Trips)))
	}
	return drawn, true
}

// pen returns that of an arc with so many trips. Its width is in logical pixels.
func (a arcs) pen(trips float64, theme *render.Theme) paint.Pen {
	const hairline = 0.5
	share := trips / a.top
	colour := render.Blend(weakArcColour.In(theme), arcColour.In(theme), min(share, 1))
	return render.Stroke(colour, hairline+widestArc*min(share, 3), 1)
}

// pairPlace returns where the arcs of one of the pairs' nodes or zones meet.
func (m *Map) pairPlace(number int) camera.Point {
	if m.Pairs.Zones {
		return camera.Project(m.Zones.Set.LabelPoint(number))
	}
	return m.Roads.Nodes[number]
}

func drawArcs(m *Map, frame *render.Frame) {
	drawn, _ := m.arcs()
	grid := frame.View.Grid()
	scale := frame.View.Scale
	var shapes []paint.Arc
	var pens []paint.Pen
	for _, pair := range slices.Backward(drawn.pairs) {
		from, to := m.pairPlace(pair.From), m.pairPlace(pair.To)
		var arc paint.Arc
		arc.X0, arc.Y0 = grid.Pixel(from)
		_, arc.Y1 = grid.Pixel(to)
		arc.X1 = arc.X0 + float64(from.EastTo(to))*frame.View.PixelsPerUnit()
		pen := drawn.pen(float64(pair.Trips), frame.Theme)
		pen.Width = min(pen.Width*scale, arc.Length()) // or a short arc would be a blot
		shapes = append(shapes, arc)
		pens = append(pens, pen)
	}
	frame.Paint(render.HighlightLevel, func(strip paint.Strip) {
		for i, arc := range shapes {
			halo := render.Stroke(frame.Theme.Background, pens[i].Width, 1)
			strip.Arrow(arc, halo, min(pens[i].Width/4, 0.7*scale))
			strip.Arrow(arc, pens[i], 0)
		}
	})
}

func arcNumbers(m *Map, frame *render.Frame) render.Key {
	drawn, ready := m.arcs()
	switch {
	case !ready:
		return render.Key{Caption: "Counting…"}
	case drawn.pairs == nil:
		return render.Key{Caption: "none leads elsewhere"}
	}
	var trips int64
	for _, pair := range drawn.pairs {
		trips += pair.Trips
	}
	key := render.Key{
		Shape:   render.LineShape,
		Held:    drawn.held,
		Caption: "top " + phrase.Count(int64(len(drawn.pairs)), "pair") + ": " + matcher.Percent(trips, m.Pairs.Trips) + " of trips",
	}
	for _, number := range sampleNumbers(drawn.top, 0.5, 0.2) {
		pen := drawn.pen(number, frame.Theme)
		key.Symbols = append(key.Symbols, render.Symbol{Label: FormatRound(number), Colour: pen.Ink.Colour(), Size: pen.Width})
	}
	return key
}

// pairScaleKey names the scale of the map's arcs. Each origin has one of its own.
func (m *Map) pairScaleKey() Key {
	layer := nodePairsKey
	if m.Shown.Has(zonePairsKey) {
		layer = zonePairsKey
	}
	return Key(fmt.Sprint(layer, variantMark, m.Pairs.PairQuery))
}
