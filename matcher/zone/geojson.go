package zone

import (
	"slices"
	"strconv"

	"github.com/paulmach/orb"
)

// GeoJSON returns a collection with the area as its one feature. [LoadArea]
// reads exactly the same area from a file of it.
func (a *Area) GeoJSON() []byte {
	text := []byte(`{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":"Selected area"},"geometry":`)
	return append(AppendGeoJSON(text, a.polygons), "}]}\n"...)
}

// AppendGeoJSON appends polygons as a GeoJSON geometry, with every digit of their
// coordinates. Shells run anticlockwise and holes clockwise, as RFC 7946 asks.
func AppendGeoJSON(text []byte, polygons orb.MultiPolygon) []byte {
	if len(polygons) == 1 {
		text = append(text, `{"type":"Polygon","coordinates":`...)
		return append(appendPolygon(text, polygons[0]), '}')
	}
	text = append(text, `{"type":"MultiPolygon","coordinates":[`...)
	for i, polygon := range polygons {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendPolygon(text, polygon)
	}
	return append(text, "]}"...)
}

func appendPolygon(text []byte, polygon orb.Polygon) []byte {
	text = append(text, '[')
	for i, ring := range polygon {
		isHole := i > 0
		if isHole {
			text = append(text, ',')
		}
		vertices := slices.All(ring)
		if isClockwise := ring.Orientation() == orb.CW; isClockwise != isHole {
			vertices = slices.Backward(ring)
		}
		separator := byte('[')
		for _, p := range vertices {
			text = append(text, separator, '[')
			text = append(strconv.AppendFloat(text, p[0], 'f', -1, 64), ',')
			text = append(strconv.AppendFloat(text, p[1], 'f', -1, 64), ']')
			separator = ','
		}
		text = append(text, ']')
	}
	return append(text, ']')
}
