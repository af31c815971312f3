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

	// Selected is a node, or the ends of a trip, which are joined by a dashed line.
	Selected []Selected
}

// A Selected is a trip's end, a node with the radius around it, or both, joined
// by a line with a label.
type Selected struct {
	End, Node *camera.Point
	Label     string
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

	if both := marks.Selected; len(both) == 2 && both[0].End != nil && both[1].End != nil {
		fromX, fromY := grid.Pixel(*both[0].End)
		toX, toY := grid.Pixel(*both[1].End)
		outlined(func(p paint.Pen) { strip.Dashes(fromX, fromY, toX, toY, 7*unit, p) })
	}
	for _, mark := range marks.Selected {
		var endX, endY float64
		if mark.End != nil {
			endX, endY = grid.Pixel(*mark.End)
		}
		if mark.Node != nil {
			x, y := grid.Pixel(*mark.Node)
			outlined(func(p paint.Pen) { strip.Ring(x, y, s.Radius*mark.Node.UnitsPerMetre()*view.PixelsPerUnit(), p) })
			if mark.End != nil {
				outlined(func(p paint.Pen) { strip.Line(endX, endY, x, y, p) })
			}
			strip.Disc(x, y, 6*unit, halo)
			strip.Disc(x, y, 4.5*unit, ink)
		}
		if mark.End != nil {
			outlined(func(p paint.Pen) { strip.Ring(endX, endY, 7*unit, p) })
		}
	}
	for i, mark := range marks.Selected {
		if mark.End != nil && mark.Label != "" {
			x, y := grid.Pixel(*mark.End)
			// Of two labels, the upper end's goes above it, so that they never overlap.
			if other := marks.Selected[len(marks.Selected)-1-i].End; other != nil && (other.Y > mark.End.Y || other.Y == mark.End.Y && i > 0) {
				y -= 36 * unit
			}
			r.letters.tag(frame, mark.Label, x+12*unit, y+8*unit, unit, colours)
		}
	}
}
