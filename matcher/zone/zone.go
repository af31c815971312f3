// Package zone finds the polygon that holds a point, exactly.
//
// A [Set] is a file's zones, and an [Area] is one region to keep trips within.
// For both, sides are straight in longitude and latitude, a point on a border
// is held, and a point in a hole is not. Where a ring crosses itself, the parts
// that it goes round an odd number of times are inside.
package zone

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/place"
)

// A Set is some zones. It never changes, and is safe for concurrent use.
type Set struct {
	place.List

	// These are by the number of a zone, in degrees. Longitudes run on past 180°
	// in a polygon that crosses the antimeridian.
	Shapes []orb.MultiPolygon
	Bounds []orb.Bound

	Bound orb.Bound // of all the zones

	index    func() *index // built when first needed, which for trips with only ids is never
	squareKm func() []float64
}

// New makes zones of values in memory. Shapes with one id are one zone. names may be nil.
func New(ids, names []string, shapes []orb.MultiPolygon) (*Set, error) {
	if len(shapes) == 0 || len(ids) != len(shapes) || names != nil && len(names) != len(shapes) {
		return nil, errors.New("zones need at least one shape, and an id for each")
	}
	features := place.Features{
		Kind: place.Zones, Count: len(shapes), ID: "id", Attributes: []place.Attribute{{Name: "id", Values: ids}},
		Where: func(feature int) string { return fmt.Sprint("shape ", feature+1) },
	}
	if names != nil {
		features.Attributes = append(features.Attributes, place.Attribute{Name: "name", Values: names})
	}
	own := make([]orb.MultiPolygon, len(shapes))
	for i, shape := range shapes {
		own[i] = geometry.FromPolygons(shape).Polygons() // a copy, with closed rings
		if len(own[i]) == 0 || !isOnEarth(own[i]) {
			return nil, fmt.Errorf("zone %q needs a polygon of longitudes and latitudes", ids[i])
		}
	}
	return newSet(features, own)
}

// newSet groups features into zones. It takes their shapes over.
func newSet(features place.Features, shapes []orb.MultiPolygon) (*Set, error) {
	list, owners, err := features.Group()
	if err != nil {
		return nil, err
	}
	s := &Set{List: list, Shapes: make([]orb.MultiPolygon, list.Len()), Bounds: make([]orb.Bound, list.Len())}
	for feature, shape := range shapes {
		for _, polygon := range shape {
			unwrap(polygon)
		}
		zone := owners[feature]
		s.Shapes[zone] = append(s.Shapes[zone], shape...)
	}
	s.Bound = s.Shapes[0].Bound()
	for zone, shape := range s.Shapes {
		s.Bounds[zone] = shape.Bound()
		s.Bound = s.Bound.Union(s.Bounds[zone])
	}
	packed := pack(s.Shapes)
	s.index = sync.OnceValue(packed.buildIndex)
	s.squareKm = sync.OnceValue(func() []float64 {
		areas := make([]float64, len(s.Shapes))
		for zone, shape := range s.Shapes {
			areas[zone] = squareKm(shape)
		}
		return areas
	})
	return s, nil
}

// isOnEarth reports whether every vertex is a longitude and a latitude. Longitudes
// may go round once more, and a latitude may be past a pole by rounding.
func isOnEarth(shape orb.MultiPolygon) bool {
	isBad := func(p orb.Point) bool { return !(math.Abs(p[0]) <= 540 && math.Abs(p[1]) <= 90.001) }
	for _, polygon := range shape {
		for _, ring := range polygon {
			if slices.ContainsFunc(ring, isBad) {
				return false
			}
		}
	}
	return true
}

// KnownBy returns the zones with the ids that [place.List.KnownBy] gives, which
// is s itself if it has them already. s may be nil.
func (s *Set) KnownBy(column string) *Set {
	if s == nil {
		return nil
	}
	known := *s
	known.List = s.List.KnownBy(column)
	if known.IDColumn == s.IDColumn {
		return s
	}
	return &known
}

// At returns the number of the first zone that holds p, or [None].
func (s *Set) At(p orb.Point) uint32 { return s.index().at(p) }

// Locate sets zones to what [Set.At] gives for each of the points.
func (s *Set) Locate(points []orb.Point, zones []uint32) { s.index().locate(points, zones) }

// SquareKm returns a zone's area on the sphere.
func (s *Set) SquareKm(zone int) float64 { return s.squareKm()[zone] }

// LabelPoint returns a point well inside a zone's largest polygon. It takes time
// in proportion to the zone's vertices.
func (s *Set) LabelPoint(zone int) orb.Point { return labelPoint(s.Shapes[zone]) }

// Area returns the region that some zones cover.
func (s *Set) Area(zones []uint32) *Area {
	var polygons orb.MultiPolygon
	for _, zone := range zones {
		for _, polygon := range s.Shapes[zone] {
			polygons = append(polygons, slices.Clone(polygon))
		}
	}
	return newArea(polygons)
}

// Facts describes the zones.
func (s *Set) Facts() []input.Fact {
	vertices := 0
	area := 0.0
	for zone, shape := range s.Shapes {
		vertices += countVertices(shape)
		area += s.SquareKm(zone)
	}
	facts := []input.Fact{
		{Name: "Zones", Value: fmt.Sprintf("%s, with %s vertices, over %s km²",
			s.DescribeCount(), humanize.Comma(int64(vertices)), humanize.FormatFloat("#,###.#", area))},
	}
	if s.HasOtherIDs() {
		facts = append(facts, input.Fact{Name: "Results use", Value: "the ids in " + fault.Quote(s.IDColumn) + ", as the trips do"})
	}
	return facts
}
