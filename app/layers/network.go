package layers

import (
	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

const networkKey Key = "network"

var networkColour = render.Colour{Light: 0x98a0a8, Dark: 0x59616b}

// networkLayer is the streets and, close up, their nodes. While the nodes' own
// layer is shown, that one draws and picks them.
var networkLayer = Layer{
	Key:   networkKey,
	Needs: HasNetwork,
	Usual: always,
	Legend: func(m *Map) render.LegendEntry {
		entry := render.LegendEntry{Label: "Network", Colour: networkColour, Swatch: render.LineSwatch}
		if m.Roads != nil && m.Roads.Lines.Len() == 0 {
			entry.Colour = nodeColour // it has only nodes
			entry.Swatch = render.DotSwatch
		}
		return entry
	},
	Draw: func(m *Map, frame *render.Frame) {
		drawNetwork(m, frame)
		if !m.Shown.Has(nodesKey) {
			drawNodes(m, frame)
		}
	},
	Pick: func(m *Map, click Click) Hit {
		// Where another layer searches the same streets or nodes, this one need not.
		switch {
		case m.MatchesEdges() && !m.showsStreetNumbers():
			return pickStreet(m, click)
		case !m.MatchesEdges() && !m.Shown.Has(nodesKey):
			return pickNode(m, click)
		}
		return Hit{}
	},
}

// drawNetwork draws a network's lines or, if it has none, a dot for each node.
// What may not be matched is fainter.
func drawNetwork(m *Map, frame *render.Frame) {
	roads := m.Roads
	view := frame.View
	width := min(max((view.Zoom-11)*0.3, 0.4), 2.2) * view.Scale
	pen := render.Stroke(networkColour.In(frame.Theme), width, 1)
	if m.fillsZones() || m.showsFlows() {
		pen.Opacity = 0.45 // the network is only a background to those
	}
	switch {
	case roads.Lines.Len() == 0:
		radius := width + 0.6*view.Scale
		dots := frame.Circles(roads.Nodes, radius, func(int) float64 { return radius })
		frame.Paint(render.LineLevel, func(strip paint.Strip) {
			for _, dot := range dots {
				strip.Disc(dot.X, dot.Y, dot.Radius, pen)
			}
		})
	case m.isRestricted() && len(roads.Network.Edges) > 0:
		faint := pen
		faint.Opacity *= faintOpacity
		frame.Lines(render.LineLevel,
			render.Stroked{Lines: roads.Lines, Pen: faint}, render.Stroked{Lines: m.eligibleLines(), Pen: pen})
	default:
		frame.Lines(render.LineLevel, render.Stroked{Lines: roads.Lines, Pen: pen})
	}
}

// faintOpacity is that of the roads and nodes that may not be matched.
const faintOpacity = 0.3

// isRestricted reports whether the trips were matched to only some of the network.
func (m *Map) isRestricted() bool {
	if m.View == nil {
		return false
	}
	snap := m.View.Result.Job.Snap
	return snap.Where != "" || snap.Connected
}

// nodeIsEligible reports whether trips may be matched to a node.
func (m *Map) nodeIsEligible(node int) bool { return !m.isRestricted() || m.View.NodeIsEligible(node) }

// stationRadius returns the radius in pixels at which a network with no edges
// shows every node above the trips. It is 0 while so many would hide the trips.
func stationRadius(roads *Roads, view camera.Camera) float64 {
	return markerRadius(len(roads.Nodes), roads.spacing(), view)
}

// markerRadius returns the radius in pixels for so many places, some units apart.
// It is 0 while they would hide the trips.
func markerRadius(places int, spacing float64, view camera.Camera) float64 {
	const (
		least, greatest = 2.5, 5 // in logical pixels
		few             = 1000   // places, which are shown however close together they are
		spacingInRadii  = 10
	)
	radius := spacing * view.PixelsPerUnit() / view.Scale / spacingInRadii
	if radius < least && places > few {
		return 0
	}
	return min(max(radius, least), greatest) * view.Scale
}

// junctionRadius returns the radius in pixels at which the network shows every
// node above the trips. It is 0 until the map is zoomed in to street level.
func junctionRadius(view camera.Camera) float64 {
	const streetZoom = 15.5
	if view.Zoom < streetZoom {
		return 0
	}
	return min(view.Zoom-streetZoom+2, 4.5) * view.Scale
}
