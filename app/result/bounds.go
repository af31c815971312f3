package result

import (
	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/matcher/trips"
)

// Bounds returns a box around the kept ends, less any far outliers, for the map to fit.
// Ends with only a zone id stand for their zones. It returns false if none is on the map.
func (v *View) Bounds() (camera.Box, bool) {
	if points := v.sampleKept(); len(points) > 0 {
		return camera.Extent(points)
	}
	var corners []camera.Point
	for number, count := range v.ZoneCounts {
		if count.Ends > 0 {
			box := camera.BoxOf(v.Zones().Bounds[number])
			corners = append(corners, box.Min, box.Max)
		}
	}
	return camera.Extent(corners)
}

// sampleKept returns an even sample of the kept ends that have a usable position.
func (v *View) sampleKept() []camera.Point {
	const samples = 4000
	stride := 1 + int(v.Kept()/samples)
	var points []camera.Point
	toSkip := 0
	for number, c := range v.chunks {
		for i, class := range v.Points[number].Classes {
			switch {
			case class == density.Hidden:
			case toSkip > 0:
				toSkip--
			case c.isUsable(i):
				points = append(points, c.Points[i])
				toSkip = stride - 1
			}
		}
	}
	return points
}

// Positions returns an even sample of the pickups that have a usable position.
func (r *Result) Positions() []camera.Point {
	const samples = 4000
	var points []camera.Point
	n := min(r.Rows, samples)
	for sample := range n {
		at := (2*sample + 1) * r.Rows / (2 * n)
		c := r.ends[trips.Pickup][at/chunkRows]
		if i := at % chunkRows; c.isUsable(i) {
			points = append(points, c.Points[i])
		}
	}
	return points
}
