package paint

import "math"

// A Pen is how a shape is drawn.
type Pen struct {
	Ink     Ink
	Width   float64 // of a line, in pixels
	Opacity float64
}

// dab covers part of a pixel, where part may run past 0 and 1.
func (pen Pen) dab(pixel *Ink, part float64) {
	if part <= 0 {
		return
	}
	if part > 1 {
		part = 1
	}
	*pixel = Mix(*pixel, pen.Ink, uint32(part*pen.Opacity*Solid))
}

// span returns the whole numbers from low to high that are also from first up to end.
func span(low, high float64, first, end int) (from, to int) {
	if high < float64(first) || low >= float64(end) {
		return 0, 0
	}
	return max(int(low), first), min(int(high)+1, end)
}

// Line draws a straight line with round ends.
func (s Strip) Line(x0, y0, x1, y1 float64, pen Pen) {
	if y1 < y0 {
		x0, y0, x1, y1 = x1, y1, x0, y0
	}
	edge := pen.Width/2 + 0.5
	top, bottom := span(y0-edge, y1+edge, s.Top, s.Bottom)
	west, east := x0, x1
	if east < west {
		west, east = east, west
	}
	length := math.Sqrt((x1-x0)*(x1-x0) + (y1-y0)*(y1-y0))
	if top == bottom || length == 0 {
		return
	}
	dx, dy := (x1-x0)/length, (y1-y0)/length
	for y := top; y < bottom; y++ {
		down := float64(y) + 0.5 - y0
		left, right := west-edge, east+edge
		if dy > 1e-6 { // only the part of the row that the line crosses
			middle, half := x0+down*dx/dy, edge/dy
			left, right = max(left, middle-half), min(right, middle+half)
		}
		from, to := span(left, right, 0, s.Width)
		row := s.Row(y)
		for x := from; x < to; x++ {
			over := float64(x) + 0.5 - x0
			away := math.Abs(over*dy - down*dx)
			if past := math.Abs(over*dx+down*dy-length/2) - length/2; past > 0 {
				away = math.Sqrt(away*away + past*past)
			}
			pen.dab(&row[x], edge-away)
		}
	}
}

// Dashes draws a line of dashes and gaps of one length.
func (s Strip) Dashes(x0, y0, x1, y1, dash float64, pen Pen) {
	length := math.Hypot(x1-x0, y1-y0)
	if length == 0 {
		return
	}
	// Zoomed in, nearly all of the line is far off the frame.
	dx, dy := (x1-x0)/length, (y1-y0)/length
	nearest, reach := -x0*dx-y0*dy, float64(s.Width+s.Bottom)
	for at := 2 * dash * math.Floor(max(nearest-reach, 0)/(2*dash)); at < min(nearest+reach, length); at += 2 * dash {
		to := min(at+dash, length)
		s.Line(x0+at*dx, y0+at*dy, x0+to*dx, y0+to*dy, pen)
	}
}

// Disc fills a circle.
func (s Strip) Disc(x, y, radius float64, pen Pen) { s.band(x, y, -1, radius, pen) }

// Ring draws a circle's outline.
func (s Strip) Ring(x, y, radius float64, pen Pen) {
	s.band(x, y, radius-pen.Width/2, radius+pen.Width/2, pen)
}

// band fills the space between two circles.
func (s Strip) band(cx, cy, inner, outer float64, pen Pen) {
	inner, outer = inner-0.5, outer+0.5
	top, bottom := span(cy-outer, cy+outer, s.Top, s.Bottom)
	for y := top; y < bottom; y++ {
		down := float64(y) + 0.5 - cy
		half := math.Sqrt(max(outer*outer-down*down, 0))
		hole := math.Sqrt(max(inner*math.Abs(inner)-down*down, 0))
		from, to := span(cx-half, cx+half, 0, s.Width)
		row := s.Row(y)
		for x := from; x < to; x++ {
			over := float64(x) + 0.5 - cx
			if math.Abs(over) < hole {
				x = max(x, int(cx+hole)-1)
				continue
			}
			away := math.Sqrt(over*over + down*down)
			pen.dab(&row[x], min(outer-away, away-inner))
		}
	}
}

// A Circle is a centre and a radius, in pixels.
type Circle struct{ X, Y, Radius float64 }

// Union tints whatever lies in any of the circles, once. Its work grows with
// their height, not their area.
func (s Strip) Union(circles []Circle, pen Pen) {
	// Each row holds +1 where a circle begins and -1 where it ends.
	stride := s.Width + 1
	changes := make([]int32, stride*(s.Bottom-s.Top))
	for _, c := range circles {
		top, bottom := span(c.Y-c.Radius, c.Y+c.Radius, s.Top, s.Bottom)
		for y := top; y < bottom; y++ {
			down := float64(y) + 0.5 - c.Y
			if half2 := c.Radius*c.Radius - down*down; half2 > 0 {
				half := math.Sqrt(half2)
				from, to := span(c.X-half+0.5, c.X+half-0.5, 0, s.Width)
				changes[(y-s.Top)*stride+from]++
				changes[(y-s.Top)*stride+max(from, to)]--
			}
		}
	}
	cover := uint32(pen.Opacity * Solid)
	for y := s.Top; y < s.Bottom; y++ {
		row, depth := s.Row(y), int32(0)
		for x, change := range changes[(y-s.Top)*stride:][:s.Width] {
			if depth += change; depth > 0 {
				row[x] = Mix(row[x], pen.Ink, cover)
			}
		}
	}
}
