package network

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/geojson"
	"golang.org/x/text/encoding/unicode"

	"curbside/matcher/fault"
	"curbside/matcher/input"
)

// A jsonObject is a feature collection, a feature or a geometry. Ids stay raw,
// because long numbers would lose digits as floats.
type jsonObject struct {
	geojson.Geometry
	Features   []jsonObject               `json:"features"`
	Shape      *geojson.Geometry          `json:"geometry"`
	ID         json.RawMessage            `json:"id"`
	Properties map[string]json.RawMessage `json:"properties"`
	System     struct {
		Properties struct {
			Name string `json:"name"`
		} `json:"properties"`
	} `json:"crs"`
}

// readGeoJSON also takes a file with one feature a line.
func readGeoJSON(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	l := &layer{where: counting("feature")}
	var features []jsonObject
	for decoder := json.NewDecoder(unicode.UTF8BOM.NewDecoder().Reader(file)); ctx.Err() == nil; {
		var object jsonObject
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		switch l.crs = cmp.Or(l.crs, object.System.Properties.Name); {
		case object.Type == "FeatureCollection":
			features = append(features, object.Features...)
		case object.Type == "Feature":
			features = append(features, object)
		case object.Coordinates != nil || object.Geometries != nil:
			features = append(features, jsonObject{Shape: &object.Geometry})
		default:
			return nil, &fault.Error{File: b.name, Cause: "this JSON is not GeoJSON", Remedy: "Export the network as GeoJSON or CSV."}
		}
	}

	id := func(jsonObject) json.RawMessage { return nil }
	if first := slices.IndexFunc(features, func(f jsonObject) bool { return f.Shape != nil && f.Shape.Type == "Point" }); first >= 0 {
		names := slices.Sorted(maps.Keys(features[first].Properties))
		at, err := b.idAmong(names)
		if err != nil {
			return nil, err
		}
		if id = func(f jsonObject) json.RawMessage { return f.ID }; at >= 0 {
			id = func(f jsonObject) json.RawMessage { return f.Properties[names[at]] }
		}
		l.hasIDs = id(features[first]) != nil
	}
	for i, f := range features {
		var shape geom.T
		// The decoder would take a null coordinate for 0.
		if decoded, err := f.Shape.Decode(); err == nil && decoded != nil && (f.Shape.Coordinates == nil || !bytes.Contains(*f.Shape.Coordinates, []byte("null"))) {
			shape = decoded
		}
		var text string
		if raw := id(f); json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		l.add(shape, text, i+1)
	}
	return l, ctx.Err()
}
