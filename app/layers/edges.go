package layers

import (
	"math"

	"github.com/paulmach/orb"

	"curbside/mapview/camera"
	"curbside/mapview/render"
	"curbside/matcher/network"
)

// edgeLines are a network's lines, edge by edge.
type edgeLines struct {
	vertices []camera.Point
	starts   []uint32 // of each edge's vertices, and then the end of the last
}

func newEdgeLines(n *network.Network) *edgeLines {
	lines := &edgeLines{starts: make([]uint32, 1, len(n.Edges)+1)}
	var line orb.LineString
	for edge := range n.Edges {
		line = n.AppendLine(line[:0], edge)
		lines.vertices = appendProjected(lines.vertices, line)
		lines.starts = append(lines.starts, uint32(len(lines.vertices)))
	}
	return lines
}

// of returns the vertices of an edge's line.
func (e *edgeLines) of(edge int) []camera.Point { return e.vertices[e.starts[edge]:e.starts[edge+1]] }

// owned returns the lines' segments, each owned by its edge.
func (e *edgeLines) owned() render.OwnedLines {
	var segments []render.Segment
	var owners []uint32
	for edge := range len(e.starts) - 1 {
		segments = render.AppendSegments(segments, e.of(edge))
		for len(owners) < len(segments) {
			owners = append(owners, uint32(edge))
		}
	}
	return render.NewOwnedLines(segments, owners)
}

// sortedLines sorts the network's edges into so many sets of lines. classOf gives
// the set of an edge, or -1 to leave it out, and is called from several goroutines at once.
func (r *Roads) sortedLines(numClasses int, classOf func(edge int) int) []render.Lines {
	return r.ownedLines().Divide(numClasses, classOf)
}

// nearestEdge finds the edge nearest to a click, within its tolerance, and
// gives the distance in pixels. Of a street stored in both directions it gives
// the earlier edge, which has the count.
func (r *Roads) nearestEdge(click Click) (edge Edge, distance float64, found bool) {
	lines := r.edgeLines()
	place := click.View.At(click.X, click.Y)
	pixelsPerUnit := click.View.PixelsPerUnit()
	nearby := camera.Around(place, click.Tolerance()/pixelsPerUnit)

	nearest := -1
	shortest := click.Tolerance()
	for candidate := range r.Network.Edges {
		line := lines.of(candidate)
		for i := 1; i < len(line); i++ {
			if !nearby.Intersects(camera.Between(line[i-1], line[i])) {
				continue
			}
			pixels := unitsToSegment(place, line[i-1], line[i]) * pixelsPerUnit
			if pixels < shortest {
				shortest = pixels
				nearest = candidate
			}
		}
	}
	if nearest < 0 {
		return 0, 0, false
	}
	return Edge(r.Network.Original(nearest)), shortest, true
}

// pickStreet finds the street that a click is near.
func pickStreet(m *Map, click Click) Hit {
	edge, _, found := m.Roads.nearestEdge(click)
	if !found {
		return Hit{}
	}
	return Hit{Target: edge, Priority: NearShape}
}

// unitsToSegment returns the distance on the map from p to the segment between two points.
func unitsToSegment(p, from, to camera.Point) float64 {
	x, y := float64(from.EastTo(p)), float64(p.Y)-float64(from.Y)
	dx, dy := float64(from.EastTo(to)), float64(to.Y)-float64(from.Y)
	if dx == 0 && dy == 0 {
		return math.Hypot(x, y)
	}
	share := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(x-share*dx, y-share*dy)
}

// eligibleLines returns the lines of the edges that may be matched, each street once.
func (m *Map) eligibleLines() render.Lines {
	roads := m.Roads
	if m.View == nil {
		return roads.allEdges()
	}
	return roads.eligible.get(m.View.Result, func() render.Lines { return roads.linesOf(m.View.EdgeIsEligible) })
}

// linesOf returns the lines of the edges that pass a test, each street once.
func (r *Roads) linesOf(passes func(edge int) bool) render.Lines {
	return r.sortedLines(1, func(edge int) int {
		original := r.Network.Original(edge)
		addedBefore := original != edge && passes(original)
		if passes(edge) && !addedBefore {
			return 0
		}
		return -1
	})[0]
}
