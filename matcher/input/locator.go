package input

import (
	"bytes"
	"math"

	"github.com/paulmach/orb"

	"curbside/matcher/crs"
	"curbside/matcher/table"
)

// A Locator reads a position from each row.
type Locator struct {
	Lon, Lat int        // columns; the same one if a cell holds the whole position
	System   crs.System // that the coordinates are in

	pair      bool   // the cell holds two numbers, not a geometry
	exchanged bool   // the cell gives the latitude first
	vertex    vertex // of a geometry that has several
	srid      int32  // that a geometry must have if it has any; or anySRID
}

// InOneCell reports whether the position is in one column.
func (l Locator) InOneCell() bool { return l.Lon == l.Lat }

// IsWKT reports whether the position is in one column of geometries, which
// geometry.ParseCell reads.
func (l Locator) IsWKT() bool { return l.InOneCell() && !l.pair }

// Overlaps reports whether the two share a column.
func (l Locator) Overlaps(other Locator) bool {
	return l.Lon == other.Lon || l.Lon == other.Lat || l.Lat == other.Lon || l.Lat == other.Lat
}

// AtLineEnd returns a locator of the last points of the lines that l reads.
// By it, a row with a single point has no position.
func (l Locator) AtLineEnd() Locator {
	l.vertex = lineEnd
	return l
}

// exchange returns a locator that takes the coordinates in the other order.
func (l Locator) exchange() Locator {
	l.Lon, l.Lat = l.Lat, l.Lon
	l.exchanged = l.InOneCell() && !l.exchanged
	return l
}

// Parse returns the position in a row's two fields, as the file gives it.
// Its kind is Null if either coordinate is, and Numeric if both are.
func (l *Locator) Parse(lon, lat []byte) (x, y float64, kind table.Kind) {
	if !l.InOneCell() {
		return parseNumbers(lon, lat)
	}
	x, y, kind = l.parseCell(table.Value(lon))
	if l.exchanged {
		return y, x, kind
	}
	return x, y, kind
}

func parseNumbers(first, second []byte) (x, y float64, kind table.Kind) {
	x, kind = parseCoordinate(first)
	y, other := parseCoordinate(second)
	if kind == table.Numeric || other == table.Null {
		kind = other
	}
	return x, y, kind
}

// parseCoordinate is [table.Number], but also reads a negative number as a
// spreadsheet's accounting formats write it: (73.99) or 73.99-.
func parseCoordinate(raw []byte) (float64, table.Kind) {
	number, kind := table.Number(raw)
	if kind != table.Other {
		return number, kind
	}
	value := table.Value(raw)
	unsigned, isNegative := bytes.CutSuffix(value, []byte("-"))
	if bytes.HasPrefix(value, []byte("(")) {
		unsigned, isNegative = bytes.CutSuffix(value[1:], []byte(")"))
	}
	size, _ := table.Number(unsigned)
	if isNegative && size > 0 {
		return -size, table.Numeric
	}
	return number, kind
}

// sampled returns the sample's values in a column.
func (t *Table) sampled(column int) []string {
	values := make([]string, len(t.Sample))
	for i, row := range t.Sample {
		if column >= 0 && column < len(row) {
			values[i] = row[column]
		}
	}
	return values
}

// Points returns the sample's positions, as the file gives them, less 0,0.
func (t *Table) Points(l Locator) []orb.Point {
	var points []orb.Point
	lons := t.sampled(l.Lon)
	lats := t.sampled(l.Lat)
	for i := range lons {
		if x, y, kind := l.Parse([]byte(lons[i]), []byte(lats[i])); kind == table.Numeric && math.Abs(x)+math.Abs(y) > 0 {
			points = append(points, orb.Point{x, y})
		}
	}
	return points
}
