package paint

import "math"

// A Circle is a centre and a radius, in pixels.
type Circle struct{ X, Y, Radius float64 }

// A Band is whatever lies within a radius of a straight line, in pixels.
type Band struct{ X0, Y0, X1, Y1, Radius float32 }

// Union tints whatever lies in any of the circles, once. Its work grows with
// their height, not their area.
func (s Strip) Union(circles []Circle, pen Pen) {
	covered := newCoverage(s)
	for _, c := range circles {
		covered.addCircle(c)
	}
	covered.tint(pen)
}

// UnionOfBands is [Strip.Union] for bands.
func (s Strip) UnionOfBands(bands []Band, pen Pen) {
	covered := newCoverage(s)
	for _, b := range bands {
		covered.addBand(b)
	}
	covered.tint(pen)
}

// A coverage records which pixels of a strip lie in some shape.
type coverage struct {
	Strip
	// Each row holds +1 where a shape begins and -1 where it ends. A row is one
	// longer than the strip is wide.
	changes []int32
}

func newCoverage(s Strip) *coverage {
	return &coverage{Strip: s, changes: make([]int32, (s.Width+1)*(s.Bottom-s.Top))}
}

// changesIn returns the change at each pixel of row y.
func (c *coverage) changesIn(y int) []int32 { return c.changes[(y-c.Top)*(c.Width+1):][:c.Width] }

// addRun covers the pixels of row y whose centres lie from left to right.
func (c *coverage) addRun(y int, left, right float64) {
	from, to := pixelRange(left+0.5, right-0.5, 0, c.Width)
	rowStart := (y - c.Top) * (c.Width + 1)
	c.changes[rowStart+from]++
	c.changes[rowStart+max(from, to)]--
}

func (c *coverage) addCircle(circle Circle) {
	top, bottom := pixelRange(circle.Y-circle.Radius, circle.Y+circle.Radius, c.Top, c.Bottom)
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - circle.Y
		halfWidthSquared := circle.Radius*circle.Radius - dy*dy
		if halfWidthSquared > 0 {
			halfWidth := math.Sqrt(halfWidthSquared)
			c.addRun(y, circle.X-halfWidth, circle.X+halfWidth)
		}
	}
}

// addBand treats a band as a circle that slides along the line.
func (c *coverage) addBand(band Band) {
	x0, y0 := float64(band.X0), float64(band.Y0)
	x1, y1 := float64(band.X1), float64(band.Y1)
	radius := float64(band.Radius)
	if y1 < y0 {
		x0, x1 = x1, x0
		y0, y1 = y1, y0
	}
	top, bottom := pixelRange(y0-radius, y1+radius, c.Top, c.Bottom)
	if top == bottom {
		return
	}
	// A level line is tilted very slightly, so that it needs no case of its own.
	height := max(y1-y0, 1e-6)
	slope := (x1 - x0) / height
	// The circle that reaches furthest right in a row has its centre this far
	// below the row, and the one that reaches furthest left as far above.
	offset := radius * slope / math.Sqrt(1+slope*slope)

	// reach returns the centre and the half width, in a row, of the circle that is
	// nearest to some way down the line. Both row and down are measured from y0.
	reach := func(row, down float64) (x, halfWidth float64) {
		down = min(max(down, 0), height)
		return x0 + down*slope, math.Sqrt(max(radius*radius-(row-down)*(row-down), 0))
	}
	for y := top; y < bottom; y++ {
		row := float64(y) + 0.5 - y0
		if row <= -radius || row >= height+radius {
			continue
		}
		leftX, leftHalf := reach(row, row-offset)
		rightX, rightHalf := reach(row, row+offset)
		c.addRun(y, leftX-leftHalf, rightX+rightHalf)
	}
}

// tint paints the covered pixels.
func (c *coverage) tint(pen Pen) {
	cover := uint32(pen.Opacity * Solid)
	for y := c.Top; y < c.Bottom; y++ {
		row := c.Row(y)
		var inside int32 // how many shapes the pixel is in
		for x, change := range c.changesIn(y) {
			inside += change
			if inside > 0 {
				row[x] = Mix(row[x], pen.Ink, cover)
			}
		}
	}
}
