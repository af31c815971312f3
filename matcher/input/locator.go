package input

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"curbside/matcher/fault"
	"curbside/matcher/table"
)

// A Position names the columns of a position, or numbers them from 1: two of
// coordinates, or one of WKT. What is left empty is found.
type Position struct{ Lon, Lat, Geometry string }

// find returns the candidates for longitude and latitude, by [table.Part].
func (p Position) find(header []string, end table.End) (found [2][]int) {
	for part, name := range [...]string{table.Lon: p.Lon, table.Lat: p.Lat} {
		if name != "" {
			found[part] = table.Chosen(header, name)
		} else {
			found[part] = table.Find(header, end, table.Part(part))
		}
	}
	return found
}

// In reports whether names hold the position of an end.
func (p Position) In(names []string, end table.End) bool {
	// A column's number says nothing of where the header is.
	if _, err := strconv.Atoi(cmp.Or(p.Geometry, p.Lon, p.Lat)); err == nil {
		p = Position{}
	}
	if p.Geometry != "" {
		return table.Named(names, p.Geometry) != nil
	}
	found := p.find(names, end)
	return found[table.Lon] != nil && found[table.Lat] != nil
}

// A Locator reads a position from each row.
type Locator struct {
	Lon, Lat int // columns; the same one for WKT
	swapWKT  bool
}

// IsWKT reports whether the position is in one column of WKT.
func (l Locator) IsWKT() bool { return l.Lon == l.Lat }

// Parse returns the position in a row's two fields, as the file gives it.
// Its kind is Null if either coordinate is, and Numeric if both are.
func (l Locator) Parse(lon, lat []byte) (x, y float64, kind table.Kind) {
	if l.IsWKT() {
		if lon, lat = splitPoint(table.Value(lon)); l.swapWKT {
			lon, lat = lat, lon
		}
	}
	x, kind = table.Number(lon)
	y, other := table.Number(lat)
	if kind == table.Numeric || other == table.Null {
		kind = other
	}
	return x, y, kind
}

// splitPoint returns the coordinates in "POINT (x y)", which may have an SRID
// before it and a height. For anything else it returns text that is null or
// not a number, as the value is. A WKT library would allocate for every row.
func splitPoint(value []byte) (x, y []byte) {
	kind, inside, _ := bytes.Cut(value[bytes.IndexByte(value, ';')+1:], []byte("("))
	inside, closed := bytes.CutSuffix(inside, []byte(")"))
	switch isPoint := len(kind) >= 5 && bytes.EqualFold(kind[:5], []byte("POINT")); {
	case isPoint && bytes.EqualFold(bytes.TrimSpace(kind[5:]), []byte("EMPTY")):
		return nil, nil
	case isPoint && closed:
		x, y, _ = bytes.Cut(bytes.TrimSpace(inside), []byte(" "))
		y, _, _ = bytes.Cut(bytes.TrimSpace(y), []byte(" "))
		if len(y) > 0 {
			return x, y
		}
	}
	if table.IsNumber(value) {
		value = []byte("not a point")
	}
	return value, value
}

// sampled returns the sample's values in a column.
func (t *Table) sampled(column int) []string {
	values := make([]string, len(t.Sample))
	for i, row := range t.Sample {
		if column < len(row) {
			values[i] = row[column]
		}
	}
	return values
}

// WKTColumns returns the columns that hold WKT and may be an end's.
func (t *Table) WKTColumns(end table.End) []int {
	var found []int
	for column, name := range t.Header {
		namedFor := func(end table.End) bool { return table.Find([]string{name}, end, table.Geometry) != nil }
		if (namedFor(end) || end == table.NoEnd && !namedFor(table.Destination)) && slices.ContainsFunc(t.sampled(column), table.IsWKT) {
			found = append(found, column)
		}
	}
	return found
}

// Has reports whether the table's names or WKT give any part of an end's position.
func (t *Table) Has(end table.End) bool {
	found := Position{}.find(t.Header, end)
	return found[table.Lon] != nil || found[table.Lat] != nil || t.WKTColumns(end) != nil
}

// Locate finds the position of an end, which messages call what. remedy says
// how the user can choose its columns.
func (t *Table) Locate(p Position, end table.End, what, remedy string) (l Locator, err error) {
	one := func(found []int, part table.Part, name string) (int, error) {
		if name != "" {
			return t.One(found, "column "+fault.Quote(name), "Check the name.")
		}
		return t.One(found, what+" "+part.String(), remedy)
	}
	found := p.find(t.Header, end)
	switch named := found[table.Lon] != nil || found[table.Lat] != nil || p != (Position{}); {
	case p.Geometry != "":
		l.Lon, err = one(table.Chosen(t.Header, p.Geometry), table.Geometry, p.Geometry)
		l.Lat = l.Lon
	case !named && t.WKTColumns(end) != nil:
		l.Lon, err = one(t.WKTColumns(end), table.Geometry, "")
		l.Lat = l.Lon
	case !named && t.HeaderLine == table.NoHeader:
		var pairs []Locator
		if pairs, err = t.Guess(1, remedy); err == nil {
			l = pairs[0]
		}
	default:
		var latErr error
		l.Lon, err = one(found[table.Lon], table.Lon, p.Lon)
		l.Lat, latErr = one(found[table.Lat], table.Lat, p.Lat)
		if err = cmp.Or(err, latErr); err == nil && l.IsWKT() {
			err = &fault.Error{File: t.String(), Cause: fault.Quote(t.Header[l.Lon]) + " cannot be both the longitude and the latitude", Remedy: remedy}
		}
	}
	if err != nil {
		return l, err
	}
	return t.Adopt(l, what)
}

// Adopt applies the swap to a locator, notes it in the survey and checks that
// the sample's numbers suit the coordinate system.
func (t *Table) Adopt(l Locator, what string) (Locator, error) {
	if t.options.Swap {
		l = Locator{l.Lat, l.Lon, true}
	}
	t.Survey.Use(l.Lon, what+" longitude")
	if t.Survey.Use(l.Lat, what+" latitude"); l.IsWKT() {
		t.Survey.Use(l.Lat, what+" geometry")
	}
	return l, t.CRS.Check(t.String(), t.Points(l))
}

// Points returns the sample's positions, as the file gives them, less 0,0.
func (t *Table) Points(l Locator) []orb.Point {
	var points []orb.Point
	lons, lats := t.sampled(l.Lon), t.sampled(l.Lat)
	for i := range lons {
		if x, y, kind := l.Parse([]byte(lons[i]), []byte(lats[i])); kind == table.Numeric && math.Abs(x)+math.Abs(y) > 0 {
			points = append(points, orb.Point{x, y})
		}
	}
	return points
}
