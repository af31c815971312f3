package ui

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/paulmach/orb/simplify"

	"curbside/app/layers"
	"curbside/mapview/camera"
)

// nearestCorner returns the index of the corner nearest to a click, or -1 if none is within its tolerance.
func nearestCorner(corners []camera.Point, click layers.Click) int {
	nearest := -1
	shortest := click.Tolerance()
	for i, corner := range corners {
		x, y := click.View.Grid().Pixel(corner)
		if distance := math.Hypot(x-click.X, y-click.Y); distance < shortest {
			nearest = i
			shortest = distance
		}
	}
	return nearest
}

// isBox reports whether there are four corners, joined by level and upright sides.
func isBox(corners []camera.Point) bool {
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; from.X != to.X && from.Y != to.Y {
			return false
		}
	}
	return len(corners) == 4
}

// simplified leaves a lasso few enough corners to edit, and moves its outline by a pixel or two.
func simplified(lasso []camera.Point, view camera.Camera) []camera.Point {
	origin := lasso[0]
	line := make(orb.LineString, len(lasso))
	for i, p := range lasso {
		line[i] = orb.Point{float64(origin.EastTo(p)), float64(p.Y)}
	}
	unitsPerPixel := view.Scale / view.PixelsPerUnit()
	line = simplify.DouglasPeucker(2 * unitsPerPixel).LineString(line)
	if last := len(line) - 1; planar.Distance(line[0], line[last]) < leastSketch*2*unitsPerPixel {
		line = line[:last] // it was meant to meet its start
	}
	corners := make([]camera.Point, len(line))
	for i, p := range line {
		corners[i] = camera.Point{X: origin.X + uint32(int32(p.X())), Y: uint32(p.Y())}
	}
	return corners
}

// isSliver reports whether an outline is too thin or too small to have been meant.
func isSliver(outline []camera.Point, view camera.Camera) bool {
	if len(outline) < 3 {
		return true
	}
	box := camera.Enclosing(outline)
	return float64(min(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y))*view.PixelsPerUnit() < leastSketch*view.Scale
}
