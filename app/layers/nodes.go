package layers

import (
	"cmp"
	"math"
	"slices"

	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/mapview/paint"
	"curbside/mapview/render"
	"curbside/matcher"
)

const (
	nodesKey   Key   = "nodes"
	nodesGroup Group = "nodes"
)

var nodeColour = render.Colour{Light: 0x3b3560, Dark: 0xe4defc}

// nodesLayer gives each node a disc whose area stands for the trips matched to it.
var nodesLayer = Layer{
	Key:        nodesKey,
	Needs:      HasNetwork,
	NeedsTrips: true,
	Group:      nodesGroup,
	Legend: func(m *Map) render.LegendEntry {
		if m.hasAssigned() {
			return render.LegendEntry{Label: "Assigned to nodes", Colour: nodeColour, Swatch: render.RingSwatch}
		}
		return render.LegendEntry{Label: "Nodes by " + m.end().Noun() + "s", Colour: nodeColour}
	},
	Numbers: nodeNumbers,
	Draw:    drawNodes,
	Pick:    pickNode,
}

// maxNodeRadius is that at the top of the scale when zoomed far in, in logical pixels.
const maxNodeRadius = 24

// nodeSizes gives the radii of the nodes' discs in one view, in pixels.
type nodeSizes struct {
	least    float64 // of every node; 0 if only nodes with trips are drawn
	largest  float64 // of the busiest node; 0 if nodes are not sized by their trips
	scale    scale
	atTop    float64 // of a node with as many trips as the top of the scale
	count    func(node int) float64
	greatest float64 // of the counts; 0 if nodes are not sized by them
}

func newNodeSizes(m *Map, view camera.Camera) *nodeSizes {
	sizes := new(nodeSizes)
	// Matched to streets, junctions would only clutter them.
	if m.Shown.Has(networkKey) && !m.MatchesEdges() {
		sizes.least = junctionRadius(view)
		// Stations that are sized by their trips must be free to be small.
		if len(m.Roads.Network.Edges) == 0 && (m.View == nil || !m.Shown.Has(nodesKey)) && !m.showsDifference(result.NodePlace) {
			sizes.least = max(sizes.least, stationRadius(m.Roads, view))
		}
	}
	if m.View == nil || !m.Shown.Has(nodesKey) {
		return sizes
	}
	sizes.count = func(node int) float64 { return float64(m.View.NodeCounts[node][density.Matched]) }
	peak := m.peak()
	greatest := float64(m.Roads.maxNodeCount.get(peak.View, func() uint32 {
		var greatest uint32
		for _, counts := range peak.View.NodeCounts {
			greatest = max(greatest, counts[density.Matched])
		}
		return greatest
	}))
	if greatest > 0 {
		sizes.fit(m, view, greatest, peak.Scales.hold(nodesKey, roundToOneDigit(greatest)))
	}
	return sizes
}

// fit sizes the nodes by counts of which the greatest is above 0.
func (s *nodeSizes) fit(m *Map, view camera.Camera, greatest float64, held scale) {
	s.greatest = greatest
	s.scale = held
	s.atTop = min(max(math.Exp2((view.Zoom-12)*0.6)*3.5, 2), maxNodeRadius) * view.Scale
	if len(m.Roads.Network.Edges) == 0 {
		const busiestStation = 4 // times the radius of a plain one
		s.atTop = max(s.atTop, busiestStation*stationRadius(m.Roads, view))
	}
	s.largest = s.radiusFor(greatest)
}

// radius returns 0 for a node that has no disc.
func (s *nodeSizes) radius(node int) float64 {
	if s.greatest == 0 {
		return s.least
	}
	return s.radiusFor(s.count(node))
}

// radiusFor returns the radius of a node with so many trips, if nodes are sized by them.
func (s *nodeSizes) radiusFor(count float64) float64 {
	return max(s.least, s.atTop*math.Sqrt(count/s.scale.top))
}

// nodeNumbers gives the discs for up to three round counts, each about half as wide as the next.
func nodeNumbers(m *Map, frame *render.Frame) render.Key {
	view := frame.View
	const maxSymbols = 3
	sizes := newNodeSizes(m, view)
	key := render.Key{Shape: render.DiscShape, Held: sizes.scale.held}
	if m.hasAssigned() {
		key.Shape = render.RingShape
		key.Caption = "at random within each zone"
		if m.View.Shown[matcher.Matched] > 0 {
			key.Caption = "with the matched " + m.end().Noun() + "s"
		}
	}
	greatest := min(sizes.greatest, sizes.scale.top)
	for count := greatest; count >= 1 && len(key.Symbols) < maxSymbols; count /= 4 {
		count = roundDown(count)
		radius := sizes.radiusFor(count)
		symbol := render.Symbol{Label: FormatRound(count), Colour: nodeColour.In(frame.Theme), Size: 2 * radius / view.Scale}
		key.Symbols = slices.Insert(key.Symbols, 0, symbol)
		if radius == sizes.least {
			key.Symbols[0].Label = "≤" + symbol.Label // no disc is smaller
			break
		}
	}
	return key
}

func drawNodes(m *Map, frame *render.Frame) {
	sizes := newNodeSizes(m, frame.View)
	if sizes.least == 0 && sizes.largest == 0 {
		return
	}
	// A count of assigned ends was not measured there, so its disc is hollow.
	hollow := sizes.greatest > 0 && m.hasAssigned()
	draw := func(opacity float64, passes func(node int) bool) {
		discs := sizes.discs(m, frame, passes)
		pens := newDiscPens(frame, nodeColour, opacity, hollow)
		frame.Paint(render.SymbolLevel, func(strip paint.Strip) {
			for _, disc := range discs {
				pens.paint(strip, disc)
			}
		})
	}
	// Matched to edges, a trip counts at its edge's end, whether or not that is eligible.
	if m.isRestricted() && !m.MatchesEdges() {
		draw(faintOpacity, func(node int) bool { return !m.nodeIsEligible(node) })
		draw(1, m.nodeIsEligible)
		return
	}
	draw(1, func(int) bool { return true })
}

// discs returns those of the nodes that pass a test, in the order in which to paint them.
func (s *nodeSizes) discs(m *Map, frame *render.Frame, passes func(node int) bool) []paint.Circle {
	discs := frame.Circles(m.Roads.Nodes, max(s.least, s.largest), func(node int) float64 {
		if !passes(node) {
			return 0
		}
		return s.radius(node)
	})
	// Small discs go over large ones, unless they are too many to sort in a frame.
	const maxSorted = 10_000
	if len(discs) <= maxSorted {
		slices.SortStableFunc(discs, func(a, b paint.Circle) int { return cmp.Compare(b.Radius, a.Radius) })
	}
	return discs
}

// discPens paint nodes in one colour.
type discPens struct {
	fill, outline, rim paint.Pen
	hollow             bool
}

func newDiscPens(frame *render.Frame, colour render.Colour, opacity float64, hollow bool) *discPens {
	scale := frame.View.Scale
	return &discPens{
		fill:    render.Fill(colour.In(frame.Theme), 0.85*opacity),
		outline: render.Stroke(frame.Theme.Panel, scale, 0.9*opacity),
		rim:     render.Stroke(colour.In(frame.Theme), scale, 0.85*opacity),
		hollow:  hollow,
	}
}

func (p *discPens) paint(strip paint.Strip, disc paint.Circle) {
	if p.hollow {
		strip.Ring(disc.X, disc.Y, disc.Radius, p.rim)
		return
	}
	strip.Disc(disc.X, disc.Y, disc.Radius, p.fill)
	if disc.Radius >= 2*p.outline.Width {
		strip.Ring(disc.X, disc.Y, disc.Radius+p.outline.Width/2, p.outline)
	}
}

// pickNode finds the nearest node that a click is on or near.
func pickNode(m *Map, click Click) Hit {
	view := click.View
	grid := view.Grid()
	sizes := newNodeSizes(m, view)
	if m.showsDifference(result.NodePlace) {
		sizes = differenceSizes(m, view)
	}
	nearby := camera.Around(view.At(click.X, click.Y), (max(sizes.largest, click.Tolerance())+2*view.Scale)/view.PixelsPerUnit())

	var hit Hit
	shortest := math.Inf(1)
	for node, position := range m.Roads.Nodes {
		if !nearby.Has(position) {
			continue
		}
		x, y := grid.Pixel(position)
		distance := math.Hypot(x-click.X, y-click.Y)
		radius := sizes.radius(node)
		if distance >= shortest || distance > max(click.Tolerance(), radius) {
			continue
		}
		shortest = distance
		hit = Hit{Target: Node(node), Priority: NearShape}
		if radius > 0 && distance <= radius+view.Scale { // the outline counts too
			hit.Priority = OnShape
		}
	}
	return hit
}
