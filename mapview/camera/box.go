package camera

import (
	"slices"

	"github.com/paulmach/orb"
)

// A Box is the places from Min to Max, both included, going east and south.
// It lies across the antimeridian if Min.X is greater than Max.X.
type Box struct{ Min, Max Point }

// BoxOf returns the box of a bound in degrees, whose longitudes may pass 180°.
func BoxOf(b orb.Bound) Box {
	return Box{Min: Project(b.LeftTop()), Max: ProjectEastmost(b.RightBottom())}
}

// Around returns the box that reaches some units from p each way.
func Around(p Point, units float64) Box { return Box{Min: p, Max: p}.Padded(units) }

// Between returns the box with two points at its corners, the shorter way round the world.
func Between(a, b Point) Box {
	if a.EastTo(b) < 0 {
		a, b = b, a
	}
	return Box{Min: Point{X: a.X, Y: min(a.Y, b.Y)}, Max: Point{X: b.X, Y: max(a.Y, b.Y)}}
}

// Bounds returns the least box that holds some points and does not cross the antimeridian.
func Bounds(points []Point) Box {
	box := Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box.Min = Point{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = Point{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

// Enclosing is like [Bounds], but its box crosses the antimeridian if the points do.
func Enclosing(points []Point) Box {
	box := Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = box.With(p)
	}
	return box
}

func (b Box) width() uint32  { return b.Max.X - b.Min.X }
func (b Box) height() uint32 { return b.Max.Y - b.Min.Y }

// Span returns the length of the box's longer side, in units.
func (b Box) Span() uint32 { return max(b.width(), b.height()) }

// Padded returns the box with some units more on each side.
func (b Box) Padded(units float64) Box {
	b.Min.Y = clampY(float64(b.Min.Y) - units)
	b.Max.Y = clampY(float64(b.Max.Y) + units)
	// Any more would make the two sides pass each other, round the back of the world.
	room := World - 1 - b.width()
	added := uint32(min(2*units, float64(room)))
	b.Min.X -= added / 2
	b.Max.X += added / 2
	if added == room {
		b.Max.X = b.Min.X - 1
	}
	return b
}

// With returns the box stretched to hold p, the shorter way round.
func (b Box) With(p Point) Box {
	b.Min.Y = min(b.Min.Y, p.Y)
	b.Max.Y = max(b.Max.Y, p.Y)
	if b.Has(p) {
		return b
	}
	if p.X-b.Max.X < b.Min.X-p.X {
		b.Max.X = p.X
	} else {
		b.Min.X = p.X
	}
	return b
}

// Has reports whether p is in the box.
func (b Box) Has(p Point) bool {
	// An offset from before Min wraps round to a large number, so one
	// comparison tests both sides.
	return p.X-b.Min.X <= b.width() && p.Y-b.Min.Y <= b.height()
}

// HasBox reports whether all of another box is in this one.
func (b Box) HasBox(other Box) bool {
	// With both corners inside, the other box could still go round the back of the world.
	return b.Has(other.Min) && b.Has(other.Max) && other.Min.X-b.Min.X <= other.Max.X-b.Min.X
}

// Intersects reports whether two boxes share a place.
func (b Box) Intersects(other Box) bool {
	return b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y &&
		(other.Min.X-b.Min.X <= b.width() || b.Min.X-other.Min.X <= other.width())
}

// Within returns the part of the box that is in another, or all of that one if they share no place.
func (b Box) Within(other Box) Box {
	if !b.Intersects(other) {
		return other
	}
	shared := Box{Min: Point{X: other.Min.X, Y: max(b.Min.Y, other.Min.Y)}, Max: Point{X: other.Max.X, Y: min(b.Max.Y, other.Max.Y)}}
	if shared.Has(Point{X: b.Min.X, Y: shared.Min.Y}) {
		shared.Min.X = b.Min.X
	}
	if shared.Has(Point{X: b.Max.X, Y: shared.Min.Y}) {
		shared.Max.X = b.Max.X
	}
	return shared
}

// Extent returns a box around some sets of points, less each set's far
// outliers: those that would leave the rest a speck. It goes by a sample of a
// large set, and returns false if there are no points.
func Extent(sets ...[]Point) (Box, bool) {
	first := slices.IndexFunc(sets, func(set []Point) bool { return len(set) > 0 })
	if first < 0 {
		return Box{}, false
	}
	// X is measured from one of the points, so that it does not wrap round among them.
	origin := sets[first][len(sets[first])/2]
	var xs, ys []int64
	for _, set := range sets {
		for _, p := range sampleWithoutOutliers(set, origin) {
			xs = append(xs, int64(origin.EastTo(p)))
			ys = append(ys, int64(p.Y))
		}
	}
	return Box{
		Min: Point{X: origin.X + uint32(slices.Min(xs)), Y: uint32(slices.Min(ys))},
		Max: Point{X: origin.X + uint32(slices.Max(xs)), Y: uint32(slices.Max(ys))},
	}, true
}

// sampleWithoutOutliers returns some points from all through a set, less those
// far outside its middle half, and the few of a large set that straggle well beyond the rest.
func sampleWithoutOutliers(set []Point, origin Point) []Point {
	const (
		maxSample       = 4000
		outlierFactor   = 8 // times the interquartile range
		minSpreadMetres = 100
		stragglersOneIn = 250 // on each side
	)
	n := min(len(set), maxSample)
	if n == 0 {
		return nil
	}
	sample := make([]Point, n)
	xs, ys := make([]int64, n), make([]int64, n)
	for i := range sample {
		sample[i] = set[i*len(set)/n]
		xs[i], ys[i] = int64(origin.EastTo(sample[i])), int64(sample[i].Y)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	west, east := xs[n/4], xs[n-1-n/4]
	north, south := ys[n/4], ys[n-1-n/4]
	limit := outlierFactor * max(east-west, south-north, int64(minSpreadMetres*origin.UnitsPerMetre()))
	// bulk returns the range of all but the stragglers, with a twentieth more on each side.
	bulk := func(sorted []int64) (from, to int64) {
		from, to = sorted[n/stragglersOneIn], sorted[n-1-n/stragglersOneIn]
		return from - (to-from)/20, to + (to-from)/20
	}
	fromX, toX := bulk(xs)
	fromY, toY := bulk(ys)
	return slices.DeleteFunc(sample, func(p Point) bool {
		x, y := int64(origin.EastTo(p)), int64(p.Y)
		straggles := n >= maxSample/2 && (x < fromX || x > toX || y < fromY || y > toY)
		return straggles || x < west-limit || x > east+limit || y < north-limit || y > south+limit
	})
}
