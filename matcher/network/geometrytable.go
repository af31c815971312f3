package network

import (
	"context"
	"fmt"

	"curbside/internal/fault"
	"curbside/matcher/feature"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// readGeometries reads a table that has each row's geometry in one column.
func (r *rowReader) readGeometries(ctx context.Context) error {
	located := r.nodes[0]
	l := new(layer)
	for _, name := range r.table.Header {
		l.addField(feature.Field{Name: name})
	}
	pointColumns := l.pointFeatures.attributes.columns
	lineColumns := l.lineFeatures.attributes.columns
	if located.id != noColumn {
		l.nodeIDs = pointColumns[located.id]
	}
	var srid SharedSRID
	err := EachRow(ctx, r.table, func(block *table.Block, row int) error { return r.addGeometryRow(l, &srid, block, row) })
	if err != nil {
		return err
	}
	toDegrees(l.points, located.System, r.options.Swap)
	toDegrees(l.lines.vertices, located.System, r.options.Swap)
	if err := r.addLayer(l); err != nil {
		return err
	}
	r.NodeAttributes.remove(pointColumns[located.Lon])
	r.EdgeAttributes.remove(lineColumns[located.Lon])
	return nil
}

// addGeometryRow adds a row's geometry and attributes to a layer.
func (r *rowReader) addGeometryRow(l *layer, srid *SharedSRID, block *table.Block, row int) error {
	if r.isNotStop(block, row) {
		r.notStops++
		return nil
	}
	geometryColumn := r.nodes[0].Lon
	shape, _ := geometry.ParseCell(table.Value(block.Raw(row, geometryColumn))) // a damaged one is reported as having no position
	if r.options.CRS == "" {
		if err := srid.Add(shape.SRID, r.table, block.Line(row)); err != nil {
			return err
		}
	}
	return r.addFeature(l, shape, block.Line(row), func(column int) []byte {
		if column == geometryColumn {
			return nil
		}
		return table.Text(block.Raw(row, column))
	})
}

// A SharedSRID is the SRID that the geometries of a table state, or 0 until one has.
type SharedSRID int32

// Add takes the SRID of the geometry on a line, which may be 0. It fails if an earlier geometry has another.
func (s *SharedSRID) Add(srid int32, t *input.Table, line int) error {
	if *s == 0 {
		*s = SharedSRID(srid)
	}
	if srid == 0 || SharedSRID(srid) == *s {
		return nil
	}
	return &fault.Error{
		File: t.String(), Where: t.Where(line),
		Cause:  fmt.Sprintf("this geometry has the SRID %d, but an earlier one has %d", srid, *s),
		Remedy: "Export all of them in one coordinate system.",
	}
}
