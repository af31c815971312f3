package network

import (
	"regexp"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
)

// geometryName matches the name of a column of geometries, as [idname.Words] spells it.
var geometryName = regexp.MustCompile(`^((the )?geom|geometry|e?wkt|e?wkb|shape|(multi ?)?polygon|boundary|geo ?json|geo shape)( (wkt|wkb|geom|geometry))?$`)

// HasGeometryName reports whether any of some names is that of a column of geometries.
func HasGeometryName(names []string) bool { return anyNamed(names, geometryName) }

// PolygonColumns returns the columns in which a table's first rows have polygons.
// One polygon may be longer than all that is sampled, and then only names tell.
func PolygonColumns(t *input.Table) []int {
	var found []int
	for column := range t.Header {
		isUnseen := len(t.Sample) == 0 && HasGeometryName(t.Header[column:column+1])
		if isUnseen || anyShape(t, column, geometry.Shape.IsArea) {
			found = append(found, column)
		}
	}
	return found
}

// anyShape reports whether a table's first rows have a geometry in a column that passes a test.
func anyShape(t *input.Table, column int, test func(geometry.Shape) bool) bool {
	return slices.ContainsFunc(t.Sample, func(row []string) bool {
		if column >= len(row) {
			return false
		}
		shape, err := geometry.ParseCell([]byte(row[column]))
		return err == nil && test(shape)
	})
}

func (b *builder) polygonsError() error {
	return &fault.Error{
		File: b.name, Cause: "it has polygons, which are zones and not points or roads",
		Remedy: "Give it as the zones {--zones}.",
	}
}
