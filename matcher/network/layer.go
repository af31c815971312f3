package network

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/twpayne/go-geom"

	"curbside/matcher/crs"
	"curbside/matcher/fault"
	"curbside/matcher/nearest"
	"curbside/matcher/table"
)

// A layer is the points and lines of a file, in its own coordinates. Every
// format that is not a table is read into one.
type layer struct {
	crs    string
	where  func(at int) string
	hasIDs bool

	points []point
	lines  []line
	links  [][2]string // edges between ids
	empty  []int       // places of features with no geometry
	areas  int
}

type point struct {
	orb.Point
	id string
	at int
}

type line struct {
	orb.LineString
	at int
}

// Numbered ends the description of nodes that have no ids.
const Numbered = ", numbered from 0"

// nowhere is the position of a node that has none.
var nowhere = orb.Point{math.NaN(), math.NaN()}

func counting(unit string) func(int) string {
	return func(at int) string { return fmt.Sprint(unit, " ", at) }
}

// add takes a feature's geometry, which may be nil.
func (l *layer) add(shape geom.T, id string, at int) {
	vertices := func(from, to int) (path orb.LineString) {
		for ; from < to; from += shape.Stride() {
			path = append(path, orb.Point(shape.FlatCoords()[from:from+2]))
		}
		return path
	}
	if shape == nil || shape.Empty() {
		l.empty = append(l.empty, at)
		return
	}
	switch shape := shape.(type) {
	case *geom.Point, *geom.MultiPoint:
		for _, p := range vertices(0, len(shape.FlatCoords())) {
			l.points = append(l.points, point{p, id, at})
		}
	case *geom.LineString:
		l.lines = append(l.lines, line{vertices(0, len(shape.FlatCoords())), at})
	case *geom.MultiLineString:
		from := 0
		for _, to := range shape.Ends() {
			l.lines, from = append(l.lines, line{vertices(from, to), at}), to
		}
	case *geom.GeometryCollection:
		for _, part := range shape.Geoms() {
			l.add(part, id, at)
		}
	default:
		l.areas++
	}
}

// idAmong returns which of a layer's attributes holds the ids, or -1.
func (b *builder) idAmong(names []string) (int, error) {
	b.Survey.Header = names
	found := findID(names, b.options.ID, table.NoEnd)
	if found == nil && (b.options.ID == "" || b.options.ID == NoID) {
		return -1, nil
	}
	at, err := (&table.Reader{Name: b.name, Header: names}).One(found, "node id "+b.options.ID, "Choose the id {--nodes-id}.")
	if err == nil {
		b.Survey.Use(at, "node id")
	}
	return at, err
}

// addLayer makes nodes of a layer's points or, if it has none, of its lines'
// ends and shared vertices.
func (b *builder) addLayer(l *layer) error {
	b.where = l.where
	if err := b.toDegrees(l); err != nil {
		return err
	}
	if l.areas > 0 {
		b.Survey.Note(fmt.Sprintf("Areas left out, for being neither points nor lines: %d.", l.areas))
	}
	for _, at := range l.empty {
		b.usable(nowhere, at)
	}
	var err error
	if len(l.points) > 0 {
		err = b.addPoints(l)
	} else {
		err = b.addJunctions(l.lines)
	}
	if err != nil {
		return err
	}

	for _, link := range l.links {
		b.join(b.byID.find([]byte(link[0])), b.byID.find([]byte(link[1])))
	}
	for _, path := range l.lines {
		previous := uint32(noNode)
		for _, p := range path.LineString {
			if node, is := b.byPosition[p]; is {
				b.join(previous, node)
				previous = node
			}
		}
		b.Shapes = append(b.Shapes, slices.DeleteFunc(path.LineString, func(p orb.Point) bool { return !nearest.Valid(p) }))
	}
	return nil
}

func (b *builder) toDegrees(l *layer) error {
	system, err := crs.Parse(b.name, cmp.Or(b.options.CRS, l.crs))
	if err != nil {
		return err
	}
	b.Survey.CRS = system.Name
	var sample []orb.Point
	convert := func(p *orb.Point) {
		if b.options.Swap {
			p[0], p[1] = p[1], p[0]
		}
		if len(sample) < 1000 {
			sample = append(sample, *p)
		}
		*p = system.ToDegrees(*p)
	}
	for i := range l.points {
		convert(&l.points[i].Point)
	}
	for _, path := range l.lines {
		for i := range path.LineString {
			convert(&path.LineString[i])
		}
	}
	return system.Check(b.name, sample)
}

func (b *builder) addPoints(l *layer) (err error) {
	hasIDs := l.hasIDs && b.options.ID != NoID
	if b.Survey.Nodes = cmp.Or(b.Survey.Nodes, "its points"); !hasIDs {
		b.Survey.Nodes += Numbered
	}
	for n, p := range l.points {
		var number uint32
		if hasIDs {
			number, err = b.add([]byte(p.id), p.Point, p.at)
		} else {
			number, err = b.addNumbered(n, p.Point, p.at)
		}
		if err != nil {
			return err
		}
		if len(l.lines) > 0 && number != noNode {
			b.byPosition[p.Point] = number
		}
	}
	return nil
}

func (b *builder) addJunctions(lines []line) error {
	b.Survey.Nodes, b.Survey.Roles = "the ends and shared vertices of its lines"+Numbered, nil
	if id := b.options.ID; id != "" && id != NoID {
		return &fault.Error{File: b.name, Cause: "lines give their nodes no ids", Remedy: "Choose no id, or a layer of points."}
	}
	found := junctions[orb.Point]{}
	for number, path := range lines {
		found.add(number, path.LineString)
	}
	for _, path := range lines {
		for _, p := range path.LineString {
			if found.has(p) || !nearest.Valid(p) {
				if _, err := b.addAt(p, path.at); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// junctions finds the vertices that end a line or that lines share. It holds
// the number of the one line that passes through a vertex, or junction.
type junctions[Vertex comparable] map[Vertex]int

const junction = -1

func (j junctions[Vertex]) add(number int, path []Vertex) {
	for i, v := range path {
		if other, seen := j[v]; i == 0 || i == len(path)-1 || seen && other != number {
			j[v] = junction
		} else {
			j[v] = number
		}
	}
}

func (j junctions[Vertex]) has(v Vertex) bool { return j[v] == junction }
