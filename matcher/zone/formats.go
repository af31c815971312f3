package zone

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/feature"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// previewRows is how many features an inspection shows.
const previewRows = 100

// readFeatures reads GeoJSON, a GeoPackage or a Shapefile.
func (r *reader) readFeatures(ctx context.Context, file *input.File) error {
	r.where = func(number int) string { return fmt.Sprint("feature ", number) }
	gis, err := file.GIS(ctx, r.options.Encoding)
	if err != nil {
		return err
	}
	defer gis.Close()
	mayHoldAnything := func(l feature.Layer) bool { return l.Type == geometry.None }
	layer, err := gis.Choose(r.options.Layer, r.inspection, feature.Layer.HasPolygons, mayHoldAnything)
	if err != nil {
		return err
	}
	features, err := gis.Read(ctx, layer)
	if err != nil {
		return err
	}
	for _, sidecar := range gis.Sidecars {
		if sidecar.Path != file.Path {
			r.others = append(r.others, sidecar.Path)
			r.othersSeen = append(r.othersSeen, sidecar.Seen)
		}
	}
	schema := features.Schema()
	err = features.Read(ctx, func(f *feature.Feature) error {
		if len(r.inspection.Rows) < previewRows {
			r.inspection.Rows = append(r.inspection.Rows, slices.Clone(f.Values))
		}
		if f.Invalid {
			return r.damagedShape(f.Number)
		}
		for _, field := range schema.Fields[len(r.attributes):] { // GeoJSON gains them as it is read
			if err := r.addAttribute(field.Name, field.IsKey); err != nil {
				return err
			}
		}
		return r.add(f.Shape, f.Number, func(attribute int) string { return f.Values[attribute] })
	})
	r.inspection.Header = schema.Names()
	r.statedCRS = schema.CRS
	return err
}

// readTable reads a table with a column of polygons.
func (r *reader) readTable(ctx context.Context, file *input.File) error {
	isHeader := func(names []string) bool {
		hasChosen := r.options.Geometry != "" && table.Named(names, r.options.Geometry) != nil
		return hasChosen || network.HasGeometryName(names)
	}
	t, err := file.Table(ctx, r.options.Options, r.inspection, isHeader)
	if err != nil {
		return err
	}
	defer t.Close()
	found := network.PolygonColumns(t)
	if r.options.Geometry != "" {
		found = table.Chosen(t.Header, r.options.Geometry)
	} else if found == nil {
		if t.Has(table.NoEnd) || t.Has(table.Origin) {
			r.pointsOrLines++
		}
		return r.noPolygons()
	}
	column, err := t.One(found, "column of polygons "+r.options.Geometry, "Choose it {--nodes-wkt}.")
	if err != nil {
		return err
	}
	r.where = t.Where
	r.inspection.Use(column, input.Zone.Role(input.Geometry))
	for _, name := range t.Header {
		if err := r.addAttribute(name, false); err != nil {
			return err
		}
	}
	return r.readRows(ctx, t, column)
}

// readRows reads a table's rows, given the column of their polygons.
func (r *reader) readRows(ctx context.Context, t *input.Table, column int) error {
	var srid network.SharedSRID
	err := network.EachRow(ctx, t, func(block *table.Block, row int) error {
		line := block.Line(row)
		cell := table.Value(block.Raw(row, column))
		shape, err := geometry.ParseCell(cell)
		if err != nil && !table.IsNull(cell) && string(cell) != "None" {
			return r.damagedShape(line)
		}
		if r.options.CRS == "" {
			if err := srid.Add(shape.SRID, t, line); err != nil {
				return err
			}
		}
		return r.add(shape, line, func(attribute int) string {
			if attribute == column {
				return ""
			}
			return string(table.Text(block.Raw(row, attribute)))
		})
	})
	r.statedCRS = t.StatedCRS
	if srid != 0 {
		r.statedCRS = fmt.Sprint("EPSG:", srid)
	}
	if tooLong, ok := errors.AsType[*fault.Error](err); ok && strings.HasPrefix(tooLong.Cause, "this row is longer") {
		tooLong.Remedy = "Save polygons as large as this in a GeoPackage, a Shapefile, GeoJSON or GeoParquet."
	}
	return err
}
