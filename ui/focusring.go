package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/mapview"
)

// A focusRing is drawn around a control, on a layer above it.
type focusRing struct {
	layer *fyne.Container
	shape *canvas.Rectangle
}

const ringWidth = 2

func newFocusRing() *focusRing {
	shape := &canvas.Rectangle{StrokeWidth: ringWidth, CornerRadius: 6}
	shape.Hide()
	return &focusRing{layer: container.NewWithoutLayout(shape), shape: shape}
}

func (r *focusRing) hide() { setShown(r.shape, false) }

// surround rings as much of a control as root shows.
func (r *focusRing) surround(control, root fyne.CanvasObject) {
	parents, isShown := parentsOf(control, root)
	if !isShown {
		r.hide()
		return
	}
	origin := boundsOf(r.layer)
	area := ringAround(control).intersect(origin)
	for _, parent := range parents {
		if _, clips := parent.(*container.Scroll); clips {
			area = area.intersect(boundsOf(parent))
		}
	}
	if area.isEmpty() {
		r.hide()
		return
	}
	place(r.shape, area.left-origin.left, area.top-origin.top, area.right-area.left, area.bottom-area.top)
	if colour := theme.Color(theme.ColorNamePrimary); colour != r.shape.StrokeColor || !r.shape.Visible() {
		r.shape.StrokeColor = colour
		r.shape.Show()
		r.shape.Refresh()
		canvas.Refresh(r.layer) // the canvas does not know a shape that it has never drawn
	}
}

// ringAround returns the outer edge of a control's ring. Links, checks and sliders have empty margins, so theirs lie inside.
func ringAround(control fyne.CanvasObject) rect {
	area := boundsOf(control)
	switch control.(type) {
	case *widget.Hyperlink, *widget.Check:
		area.right = min(area.right, area.left+control.MinSize().Width+ringWidth)
		return area.shrunk(ringWidth)
	case *widget.Slider:
		area.left += 2 * ringWidth
		area.right -= 2 * ringWidth
		return area
	case *mapview.Map:
		return area
	}
	return area.shrunk(-ringWidth - 1)
}
