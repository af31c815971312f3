package network

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/wkb"

	"curbside/matcher/fault"
	"curbside/matcher/input"
)

// A featureTable is one of a GeoPackage's layers.
type featureTable struct {
	name, column, shape, crs string
}

// readGeoPackage takes the nodes from the chosen layer, or else the layer of
// points, or else that of lines. Beside points, an only layer of lines is drawn.
func readGeoPackage(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	if _, err := file.Random(); err != nil {
		return nil, err
	}
	db, err := input.OpenSQLite(file.Path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	tables, err := featureTables(ctx, db)
	if err != nil && strings.Contains(err.Error(), "no such table") {
		return nil, &fault.Error{File: b.name, Cause: "this SQLite database is not a GeoPackage with features", Remedy: "Export the network as a GeoPackage or CSV."}
	} else if err != nil {
		return nil, err
	}
	where := func(is func(featureTable) bool) []featureTable {
		return slices.DeleteFunc(slices.Clone(tables), func(t featureTable) bool { return !is(t) })
	}
	lines := where(func(t featureTable) bool { return strings.HasSuffix(t.shape, "LINESTRING") })
	chosen := where(func(t featureTable) bool { return strings.EqualFold(t.name, cmp.Or(b.options.Layer, "nodes")) })
	for _, others := range [][]featureTable{where(func(t featureTable) bool { return strings.HasSuffix(t.shape, "POINT") }), lines, tables} {
		if len(chosen) == 0 && b.options.Layer == "" {
			chosen = others
		}
	}
	for _, t := range tables {
		b.Survey.Layers = append(b.Survey.Layers, t.name)
	}
	if len(chosen) != 1 {
		return nil, input.NoSuchLayer(b.name, "layer", b.options.Layer, b.Survey.Layers)
	}
	nodes := chosen[0]
	b.Survey.Layer = nodes.name

	attributes, err := column(ctx, db, "SELECT name FROM pragma_table_info(?)", nodes.name)
	if err != nil {
		return nil, err
	}
	at, err := b.idAmong(attributes)
	if err != nil {
		return nil, err
	}
	l, id := &layer{crs: nodes.crs, where: counting("feature"), hasIDs: at >= 0}, "NULL"
	if l.hasIDs {
		id = identifier(attributes[at])
	}
	if err := nodes.read(ctx, db, id, l); err != nil || len(l.points) == 0 || len(lines) != 1 || lines[0].crs != nodes.crs {
		return l, err
	}
	var drawn layer
	err = lines[0].read(ctx, db, "NULL", &drawn)
	l.lines = drawn.lines
	return l, err
}

func featureTables(ctx context.Context, db *sql.DB) (tables []featureTable, err error) {
	// Systems 0 and -1 are the format's own marks for undefined.
	rows, err := db.QueryContext(ctx, `
		SELECT table_name, column_name, upper(geometry_type_name), CASE
			WHEN srs_id <= 0 OR definition IS NULL THEN ''
			WHEN upper(organization) = 'EPSG' THEN 'EPSG:' || organization_coordsys_id
			WHEN upper(organization) = 'GDAL' THEN ''
			ELSE definition END
		FROM gpkg_geometry_columns LEFT JOIN gpkg_spatial_ref_sys USING (srs_id) ORDER BY table_name`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var t featureTable
		if err := rows.Scan(&t.name, &t.column, &t.shape, &t.crs); err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, rows.Err()
}

func column(ctx context.Context, db *sql.DB, query, argument string) (values []string, err error) {
	rows, err := db.QueryContext(ctx, query, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		values = append(values, "")
		if err := rows.Scan(&values[len(values)-1]); err != nil {
			return nil, err
		}
	}
	return values, rows.Err()
}

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (t featureTable) read(ctx context.Context, db *sql.DB, id string, l *layer) error {
	rows, err := db.QueryContext(ctx, fmt.Sprintf("SELECT %s, CAST(%s AS TEXT) FROM %s", identifier(t.column), id, identifier(t.name)))
	if err != nil {
		return err
	}
	defer rows.Close()
	for at := 1; rows.Next(); at++ {
		var blob []byte
		var id sql.NullString
		if err := rows.Scan(&blob, &id); err != nil {
			return err
		}
		l.add(unpackGeometry(blob), id.String, at)
	}
	return rows.Err()
}

// unpackGeometry reads the WKB after a GeoPackage's own header, or returns nil.
func unpackGeometry(blob []byte) geom.T {
	if len(blob) < 8 {
		return nil
	}
	envelope := [8]int{0, 32, 48, 48, 64}[blob[3]>>1&7]
	shape, err := wkb.Read(&wkbReader{Reader: bytes.NewReader(blob[min(8+envelope, len(blob)):])})
	if err != nil {
		return nil
	}
	return shape
}
