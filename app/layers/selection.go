package layers

import (
	"slices"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

// Selected is a trip's end, a node, an edge, a zone or a path, or an end with what
// it is matched to. Any of its pointers may be nil.
type Selected struct {
	End     *camera.Point
	Node    *camera.Point  // drawn with the radius around it, and joined to the end
	Edge    *Edge          // highlighted
	Snapped *camera.Point  // the end's place on the edge, which is joined to it
	Zone    *Zone          // outlined
	Path    []camera.Point // a trip's route
	Label   string         // written beside the end, or the path
}

func equalSelected(a, b Selected) bool {
	return equalValues(a.End, b.End) && equalValues(a.Node, b.Node) && equalValues(a.Edge, b.Edge) &&
		equalValues(a.Snapped, b.Snapped) && equalValues(a.Zone, b.Zone) && slices.Equal(a.Path, b.Path) && a.Label == b.Label
}

// equalValues reports whether two pointers are both nil, or point to equal values.
func equalValues[T comparable](a, b *T) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}

// selectedColour is used by no layer, so that it stands out from them all.
var selectedColour = render.Colour{Light: 0x19e6ff, Dark: 0x19e6ff}

// selectionPens draw a line in the selection's colour, with a white and a black
// casing, one of which shows on any background. width is in logical pixels.
func selectionPens(width, scale float64) []paint.Pen {
	light, dark := render.ThemeFor(false), render.ThemeFor(true)
	return []paint.Pen{
		render.Stroke(light.Panel, (width+4.5)*scale, 1),
		render.Stroke(dark.Background, (width+2.5)*scale, 1),
		render.Stroke(selectedColour.In(light), width*scale, 1),
	}
}

var selectionLayer = Layer{Draw: func(m *Map, frame *render.Frame) {
	for _, s := range m.Marks.Selected {
		drawSelectedLines(m, frame, s)
	}
	annotate(m, frame, drawSelection)
}}

func drawSelectedLines(m *Map, frame *render.Frame, s Selected) {
	scale := frame.View.Scale
	if s.Zone != nil && m.Zones != nil && int(*s.Zone) < m.Zones.Set.Len() {
		shapes := m.Zones.Set.Shapes[*s.Zone:][:1]
		polygons := m.Zones.selected.get(&shapes[0], func() *render.Polygons { return render.NewPolygons(shapes) })
		outlines := polygons.Outlines(frame.View, 2*scale)
		for _, pen := range selectionPens(2, scale) {
			frame.Lines(render.MarkLevel, render.Stroked{Lines: outlines, Pen: pen})
		}
	}
	segments := render.AppendSegments(nil, s.Path)
	if s.Edge != nil {
		segments = render.AppendSegments(segments, m.Roads.edgeLine(*s.Edge))
	}
	if segments != nil {
		lines := render.NewLines(segments)
		for _, pen := range selectionPens(4, scale) {
			frame.Lines(render.MarkLevel, render.Stroked{Lines: lines, Pen: pen})
		}
	}
}

func drawSelection(m *Map, c markCanvas) {
	selected := m.Marks.Selected
	wholeTrip := len(selected) >= 2 && selected[0].End != nil && selected[1].End != nil
	routed := slices.ContainsFunc(selected, func(s Selected) bool { return s.Path != nil })
	if wholeTrip && !routed {
		x0, y0 := c.grid.Pixel(*selected[0].End)
		x1, y1 := c.grid.Pixel(*selected[1].End)
		c.Dashes(x0, y0, x1, y1, 7*c.Scale, c.halo)
		c.Dashes(x0, y0, x1, y1, 7*c.Scale, c.ink)
	}
	var radiusMetres float64
	if m.Features().All(HasPositions) {
		radiusMetres = m.radius()
	}
	for _, s := range selected {
		drawSelected(c, s, radiusMetres)
	}
	drawLabels(c, selected, wholeTrip)
}

// drawLabels puts the upper end's label above it, and the path's below the lower
// end's, so that they never overlap.
func drawLabels(c markCanvas, selected []Selected, wholeTrip bool) {
	const above, below, secondLine = -28, 8, 29 // in logical pixels
	label := func(text string, anchor camera.Point, offset float64) {
		if text != "" {
			x, y := c.grid.Pixel(anchor)
			c.LabelBeside(text, x, y+offset*c.Scale)
		}
	}
	if wholeTrip {
		upper, lower := selected[0], selected[1]
		if upper.End.Y >= lower.End.Y {
			upper, lower = lower, upper
		}
		label(upper.Label, *upper.End, above)
		label(lower.Label, *lower.End, below)
		for _, path := range selected[2:] {
			label(path.Label, *lower.End, secondLine)
		}
		return
	}
	for _, s := range selected {
		if s.End != nil {
			label(s.Label, *s.End, below)
		} else if len(s.Path) > 0 {
			label(s.Label, s.Path[len(s.Path)/2], below)
		}
	}
}

func drawSelected(c markCanvas, s Selected, radiusMetres float64) {
	if s.Node != nil && radiusMetres > 0 {
		x, y := c.grid.Pixel(*s.Node)
		c.haloedRing(x, y, radiusMetres*s.Node.UnitsPerMetre()*c.view.PixelsPerUnit())
	}
	for _, target := range []*camera.Point{s.Node, s.Snapped} {
		if target == nil {
			continue
		}
		x, y := c.grid.Pixel(*target)
		if s.End != nil {
			endX, endY := c.grid.Pixel(*s.End)
			c.haloedLine(endX, endY, x, y)
		}
		for _, pen := range selectionPens(7, c.Scale) {
			c.Disc(x, y, pen.Width/2, pen)
		}
	}
	if s.End != nil {
		x, y := c.grid.Pixel(*s.End)
		for _, pen := range selectionPens(2, c.Scale) {
			c.Ring(x, y, 8*c.Scale, pen)
		}
	}
}
