package scene

import (
	"image"
	"strconv"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
)

// Marks are the few things drawn over the layers.
type Marks struct {
	Added    []camera.Point // nodes that the user has added
	Hotspots []camera.Point // numbered from 1

	// What is selected: a pickup, a node with the radius around it, or both,
	// joined by a line with a label.
	Pickup, Node *camera.Point
	Label        string
}

func (r *Renderer) drawMarks(frame *image.RGBA, view camera.Camera, s *Scene, colours *Colours) {
	strip, grid, unit := paint.Whole(frame), view.Grid(), view.Scale
	ink, halo := pen(colours.Text, 1.5*unit, 1), pen(colours.Paper, 4*unit, 0.85)
	outlined := func(draw func(paint.Pen)) {
		draw(halo)
		draw(ink)
	}
	marks := &s.Marks
	for _, p := range marks.Added {
		x, y := grid.Pixel(p)
		strip.Disc(x, y, 9*unit, halo)
		strip.Disc(x, y, 7.5*unit, pen(colours.Added, 0, 1))
		strip.Line(x-3.5*unit, y, x+3.5*unit, y, pen(colours.Paper, 1.6*unit, 1))
		strip.Line(x, y-3.5*unit, x, y+3.5*unit, pen(colours.Paper, 1.6*unit, 1))
	}
	for rank := len(marks.Hotspots); rank > 0; rank-- {
		// The number stands beside the spot, so as not to hide it.
		x, y := grid.Pixel(marks.Hotspots[rank-1])
		outlined(func(p paint.Pen) { strip.Line(x+3*unit, y-3*unit, x+14*unit, y-14*unit, p) })
		strip.Disc(x+16*unit, y-16*unit, 11*unit, halo)
		strip.Disc(x+16*unit, y-16*unit, 9.5*unit, ink)
		r.letters.centred(frame, strconv.Itoa(rank), x+16*unit, y-16*unit, unit, colours.Paper)
	}

	var pickupX, pickupY float64
	if marks.Pickup != nil {
		pickupX, pickupY = grid.Pixel(*marks.Pickup)
	}
	if marks.Node != nil {
		x, y := grid.Pixel(*marks.Node)
		outlined(func(p paint.Pen) { strip.Ring(x, y, s.Radius*marks.Node.UnitsPerMetre()*view.PixelsPerUnit(), p) })
		if marks.Pickup != nil {
			outlined(func(p paint.Pen) { strip.Line(pickupX, pickupY, x, y, p) })
		}
		strip.Disc(x, y, 6*unit, halo)
		strip.Disc(x, y, 4.5*unit, ink)
	}
	if marks.Pickup != nil {
		outlined(func(p paint.Pen) { strip.Ring(pickupX, pickupY, 7*unit, p) })
		if marks.Label != "" {
			r.letters.tag(frame, marks.Label, pickupX+12*unit, pickupY+8*unit, unit, colours)
		}
	}
}
