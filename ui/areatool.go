package ui

import (
	"slices"

	"curbside/app/layers"
	"curbside/mapview"
	"curbside/mapview/camera"
	"curbside/matcher"
)

const (
	// maxCorners is the most corners that an area may have and still be edited.
	maxCorners = 120
	// leastSketch is how wide a drawn area must be, in logical pixels. A smaller one is a slip of the hand.
	leastSketch = 4
)

// A dragKind is what the drag in progress does.
type dragKind int

const (
	noDrag dragKind = iota // there is none, or it has been cancelled
	panning
	drawingBox // from a fixed corner, which is also how a box is edited
	drawingLasso
	movingCorner
)

// areaTool is the map's tool. It draws an area while the bar is open, and moves
// an area's corners at any time. It leaves all else to the usual tool.
type areaTool struct {
	usual    mapview.PanAndPick
	w        *window
	bar      *areaBar
	onChange func() // the sketch has changed, or the bar has closed

	drag   dragKind
	sketch []camera.Point // the outline so far; it is replaced, never changed
	anchor camera.Point   // a box's fixed corner
	corner int            // the one in sketch that is moving
	edits  bool           // the drag changes the filter's area, instead of replacing it
}

// marks returns the outline that stands in for the view's area, if any, and the corners that can be dragged.
// It drops a finished sketch once the view has caught up with it.
func (t *areaTool) marks() (sketch, corners []camera.Point) {
	if t.drag == noDrag || t.drag == panning {
		a := t.w.analysis
		if a.View == nil || a.View.Filter.Within == a.Filter.Within {
			t.sketch = nil
		}
	}
	switch {
	case t.sketch == nil:
		return nil, t.corners()
	case t.drag == drawingLasso:
		return t.sketch, nil
	}
	return t.sketch, t.sketch
}

// corners returns those of the view's area, if it is simple enough to edit.
func (t *areaTool) corners() []camera.Point {
	view := t.w.analysis.View
	if view == nil || view.Area() == nil {
		return nil
	}
	polygons := view.Area().Polygons()
	if len(polygons) != 1 || len(polygons[0]) != 1 || len(polygons[0][0]) > maxCorners {
		return nil
	}
	var corners []camera.Point
	for _, corner := range polygons[0][0] {
		corners = append(corners, camera.ProjectEastmost(corner))
	}
	if corners[0] == corners[len(corners)-1] {
		corners = corners[:len(corners)-1]
	}
	return corners
}

// Click adds or removes a zone while zones are being chosen, and otherwise picks.
func (t *areaTool) Click(m *mapview.Map, x, y float64) {
	zones := t.w.mapPanel.content.Zones
	if !t.bar.isOpen || t.bar.mode != byZones || zones == nil {
		t.usual.Click(m, x, y)
		return
	}
	if number, found := zones.At(layers.Click{View: m.Camera(), X: x, Y: y}); found {
		t.w.analysis.ToggleZone(int(number))
	}
}

// Press decides what a drag does.
func (t *areaTool) Press(m *mapview.Map, x, y float64) {
	view := m.Camera()
	corners := t.corners()
	grabbed := nearestCorner(corners, layers.Click{View: view, X: x, Y: y})
	t.edits = grabbed >= 0
	t.anchor = view.At(x, y)
	switch {
	case t.edits && isBox(corners):
		t.drag = drawingBox
		t.anchor = corners[(grabbed+2)%4]
	case t.edits:
		t.drag = movingCorner
		t.corner = grabbed
		t.sketch = corners
	case !t.bar.isOpen || t.bar.mode == byZones:
		t.drag = panning
	case t.bar.mode == byBox:
		t.drag = drawingBox
	default:
		t.drag = drawingLasso
		t.sketch = []camera.Point{t.anchor}
	}
}

// Drag changes the sketch, or moves the map.
func (t *areaTool) Drag(m *mapview.Map, x, y, dx, dy float64) {
	at := m.Camera().At(x, y)
	switch t.drag {
	case noDrag:
		return
	case panning:
		t.usual.Drag(m, x, y, dx, dy)
		return
	case drawingBox:
		t.sketch = []camera.Point{t.anchor, {X: at.X, Y: t.anchor.Y}, at, {X: t.anchor.X, Y: at.Y}}
	case drawingLasso:
		t.sketch = append(t.sketch, at) // frames in progress keep their shorter slices
	case movingCorner:
		t.sketch = slices.Clone(t.sketch)
		t.sketch[t.corner] = at
	}
	t.onChange()
}

// Release makes the sketch the filter's area, and closes the bar so that a drag moves the map again.
func (t *areaTool) Release(m *mapview.Map) {
	finished := t.drag
	t.drag = noDrag
	if finished == noDrag || finished == panning {
		return
	}
	view := m.Camera()
	if finished == drawingLasso {
		t.sketch = simplified(t.sketch, view)
	}
	if isSliver(t.sketch, view) {
		t.sketch = nil
		t.onChange()
		return
	}
	a := t.w.analysis
	end := a.Filter.Within.End
	t.bar.isOpen = t.bar.isOpen && t.edits
	if finished == drawingBox {
		a.SelectBox(camera.Between(t.sketch[0], t.sketch[2]))
	} else {
		a.SelectLasso(t.sketch)
	}
	if t.edits {
		a.SetWithin(matcher.Within{Shape: a.Filter.Within.Shape, End: end}) // an edit keeps the end that the area tests, whichever is on show
	}
	t.onChange()
}

// Cancel drops the drag in progress, or else closes the bar, or else clears what was picked.
func (t *areaTool) Cancel(m *mapview.Map) {
	switch {
	case t.drag != noDrag && t.drag != panning:
		t.drag = noDrag
		t.sketch = nil
	case t.bar.isOpen:
		t.bar.isOpen = false
	default:
		t.usual.Cancel(m)
	}
	t.onChange()
}
