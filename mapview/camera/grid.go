package camera

import "math"

// GridShift is the number of fraction bits in [Grid.Step].
const GridShift = 44

// A Grid is a camera made ready to place millions of points, in whole numbers
// so that every loop puts a point in the same pixel.
type Grid struct {
	Left          uint32 // the picture's corner, in units
	Top           int64
	Step          uint64 // pixels per unit
	Width, Height int
}

// Grid returns the camera's pixels.
func (c Camera) Grid() Grid {
	k := c.PixelsPerUnit()
	return Grid{
		Left:  uint32(int64(math.Round(c.X - float64(c.Width)/2/k))),
		Top:   int64(math.Round(c.Y - float64(c.Height)/2/k)),
		Step:  uint64(k * (1 << GridShift)),
		Width: c.Width, Height: c.Height,
	}
}

// Units returns the least offset from the corner that lies the given number of
// pixels from it.
func (g Grid) Units(pixels int) int64 {
	return int64((uint64(pixels)<<GridShift + g.Step - 1) / g.Step)
}

// Box returns the places that are in the picture.
func (g Grid) Box() Box {
	return Box{
		Min: Point{g.Left, clampY(float64(g.Top))},
		Max: Point{g.Left + uint32(min(g.Units(g.Width), World)-1), clampY(float64(g.Top + g.Units(g.Height) - 1))},
	}
}

// Pixel returns where p falls, in or out of the picture, by the shorter way
// round the world. The pixel's own number is the whole part.
func (g Grid) Pixel(p Point) (x, y float64) {
	k := float64(g.Step) / (1 << GridShift)
	half := int64(float64(g.Width) / 2 / k)
	return float64(int64(int32(p.X-g.Left-uint32(half)))+half) * k, float64(int64(p.Y)-g.Top) * k
}
