package zone

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"curbside/matcher/geometry"
	"curbside/matcher/nearest"
)

// An Area is a region: all that any of some polygons hold. It never changes, and
// is safe for concurrent use.
type Area struct {
	polygons orb.MultiPolygon
	index    *index
	box      []float64 // W, S, E and N, if it was given so
	files    []string
}

// newArea takes polygons over, whose rings are closed and unwrapped.
func newArea(polygons orb.MultiPolygon) *Area {
	return &Area{polygons: polygons, index: pack([]orb.MultiPolygon{polygons}).buildIndex()}
}

// Contains reports whether p lies in the area or on its border.
func (a *Area) Contains(p orb.Point) bool { return a.index.at(p) != None }

// A Relation says where the points of a box lie.
type Relation uint8

// The relations. They are bits, so those of two boxes combine by "or".
const (
	Outside Relation = 1                // the area contains none of them
	Inside  Relation = 2                // it contains them all
	Border           = Outside | Inside // a border is in or near the box, so each must be tested
)

// Relate tells for a whole box what [Area.Contains] would for each of its points.
func (a *Area) Relate(box orb.Bound) Relation {
	if !nearest.Valid(box.Min) || !nearest.Valid(box.Max) {
		return Border
	}
	units := unitBox{west: toUnits(box.Left()), south: toUnits(box.Bottom()), east: toUnits(box.Right()), north: toUnits(box.Top())}
	root := a.index.root
	relation := a.index.relate(a.index.rootNode, root, units)
	size := int64(1) << root.level
	if units.west < root.west || units.south < root.south || units.east >= root.west+size || units.north >= root.south+size {
		relation |= Outside
	}
	return cmp.Or(relation, Outside)
}

// A unitBox is a box in the index's units, with all four of its sides.
type unitBox struct{ west, south, east, north int64 }

// relate returns the relation of the part of a box that is in a cell, or 0 if there is none.
func (x *index) relate(n node, c cell, box unitBox) Relation {
	size := int64(1) << c.level
	switch {
	case box.east < c.west || box.north < c.south || box.west >= c.west+size || box.south >= c.south+size:
		return 0
	case n.isPlain() && n.zone() == None:
		return Outside
	case n.isPlain():
		return Inside
	case !n.isBranch():
		return Border
	}
	var relation Relation
	for quadrant, child := range x.branches[n.number()] {
		relation |= x.relate(child, c.child(quadrant), box)
		if relation == Border {
			break
		}
	}
	return relation
}

// Polygons returns the area's polygons, which must not be changed. Longitudes
// may run on past 180° in one that crosses the antimeridian.
func (a *Area) Polygons() orb.MultiPolygon { return a.polygons }

// Bound returns the bounds of [Area.Polygons].
func (a *Area) Bound() orb.Bound { return a.polygons.Bound() }

// SquareKm returns the sum of the polygons' areas on the sphere. It is too small
// for a ring that crosses itself.
func (a *Area) SquareKm() float64 { return squareKm(a.polygons) }

// Files returns the files that the area was read from.
func (a *Area) Files() []string { return a.files }

// String returns the area as W,S,E,N if it is a box, and otherwise as WKT.
// [LoadArea] reads exactly the same area from it.
func (a *Area) String() string {
	if a.box == nil {
		return geometry.FromPolygons(a.polygons).String()
	}
	sides := make([]string, len(a.box))
	for i, degrees := range a.box {
		sides[i] = strconv.FormatFloat(degrees, 'f', -1, 64)
	}
	return strings.Join(sides, ",")
}
