package network

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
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
	Features   featureList               `json:"features"`
	Shape      *geojson.Geometry         `json:"geometry"`
	ID         jsontext.Value            `json:"id"`
	Properties map[string]jsontext.Value `json:"properties"`
	System     struct {
		Properties struct {
			Name string `json:"name"`
		} `json:"properties"`
	} `json:"crs"`
}

// A featureList hands each feature to its reader as it is decoded, and keeps none.
type featureList struct{ reader *jsonReader }

func (list *featureList) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if list.reader == nil || decoder.PeekKind() != '[' {
		return decoder.SkipValue()
	}
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var feature jsonObject
		if err = json.UnmarshalDecode(decoder, &feature); err == nil {
			err = list.reader.add(&feature)
		}
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

// A jsonReader makes a layer of features.
type jsonReader struct {
	*builder
	ctx   context.Context
	text  *featureReader
	layer *layer
	count int

	// The first Point says where the ids are. Features that come before it wait, if they may need one.
	id      func(*jsonObject) jsontext.Value
	waiting []*jsonObject
}

// readGeoJSON also takes a file with one feature a line.
func readGeoJSON(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	r := &jsonReader{builder: b, ctx: ctx, layer: &layer{where: counting("feature")}}
	r.text = &featureReader{Reader: unicode.UTF8BOM.NewDecoder().Reader(file), name: b.name}
	decoder := jsontext.NewDecoder(r.text, jsontext.AllowDuplicateNames(true), json.MatchCaseInsensitiveNames(true))
	for {
		object := &jsonObject{Features: featureList{r}}
		err := json.UnmarshalDecode(decoder, object)
		if errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return r.layer, r.flush(func(*jsonObject) jsontext.Value { return nil })
		}
		switch r.layer.crs = cmp.Or(r.layer.crs, object.System.Properties.Name); {
		case err != nil || object.Type == "FeatureCollection":
		case object.Type == "Feature":
			err = r.add(object)
		case object.Coordinates != nil || object.Geometries != nil:
			err = r.add(&jsonObject{Shape: &object.Geometry})
		default:
			err = &fault.Error{File: b.name, Cause: "this JSON is not GeoJSON", Remedy: "Export the network as GeoJSON or CSV."}
		}
		if explained, ok := errors.AsType[*fault.Error](err); ok {
			return nil, explained
		} else if err != nil {
			return nil, err
		}
	}
}

func (r *jsonReader) add(f *jsonObject) error {
	r.text.ended()
	switch kind := f.shapeType(); {
	case r.id != nil || r.waiting == nil && !strings.HasSuffix(kind, "Point") && kind != "GeometryCollection":
		var text string
		if r.id != nil {
			if text = string(r.id(f)); text == "null" {
				text = ""
			} else if strings.HasPrefix(text, `"`) {
				_ = json.Unmarshal([]byte(text), &text) // it was decoded a moment ago
			}
		}
		r.count++
		r.layer.add(decodeShape(f.Shape), text, r.count)
		return r.ctx.Err()
	case kind != "Point":
		r.waiting = append(r.waiting, f)
		return nil
	}
	names := slices.Sorted(maps.Keys(f.Properties))
	at, err := r.idAmong(names)
	id := func(f *jsonObject) jsontext.Value { return f.ID }
	if err != nil {
		return err
	} else if at >= 0 {
		id = func(f *jsonObject) jsontext.Value { return f.Properties[names[at]] }
	}
	r.layer.hasIDs, r.waiting = id(f) != nil, append(r.waiting, f)
	return r.flush(id)
}

// flush adds the features that are waiting, once it is known where their ids are.
func (r *jsonReader) flush(id func(*jsonObject) jsontext.Value) (err error) {
	for r.id = id; len(r.waiting) > 0 && err == nil; r.waiting = r.waiting[1:] {
		err = r.add(r.waiting[0])
	}
	return err
}

func (f *jsonObject) shapeType() string {
	if f.Shape == nil {
		return ""
	}
	return f.Shape.Type
}

// decodeShape returns nil for a geometry that cannot be used.
func decodeShape(shape *geojson.Geometry) geom.T {
	if shape == nil || shape.Coordinates != nil && bytes.Contains(*shape.Coordinates, []byte("null")) { // a decoder would take it for 0
		return nil
	}
	if shape.Geometries != nil && tooNested(*shape.Geometries) {
		return nil
	}
	var point []float64
	if shape.Type == "Point" && shape.Coordinates != nil && json.Unmarshal(*shape.Coordinates, &point) == nil && len(point) >= 2 {
		return geom.NewPointFlat(geom.XY, point[:2]) // the library's own decoder is slower
	}
	decoded, err := shape.Decode()
	if err != nil {
		return nil
	}
	return decoded
}
