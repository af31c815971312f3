package geometry

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/ewkb"
	"github.com/paulmach/orb/encoding/wkb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var canonical = []string{
	"POINT (-73.99 40.75)", "POINT Z (1 2 3)", "POINT M (1 2 3)", "POINT ZM (1 2 3 4)", "POINT EMPTY",
	"LINESTRING (1 2, 3 4)", "MULTIPOINT ((1 2), (3 4))", "MULTILINESTRING Z ((1 2 0, 3 4 0), (5 6 0, 7 8 0))",
	"MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)))", "GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (1 2, 3 4))",
	"MULTICURVE ((0 0, 1 1), COMPOUNDCURVE ((1 1, 2 2), CIRCULARSTRING (2 2, 3 3, 4 2)))",
}

func parsed(t *testing.T, text string) Shape {
	t.Helper()
	shape, err := Parse([]byte(text))
	require.NoError(t, err, text)
	return shape
}

func TestWKTIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range canonical {
		assert.Equal(t, text, parsed(t, text).String())
	}
	for text, want := range map[string]string{
		" point(1e1\t-2) ": "POINT (10 -2)", "POINTZ(1 2 3)": "POINT Z (1 2 3)", "SRID=2263;POINT(1 2 3)": "POINT Z (1 2 3)",
		"MULTIPOINT(1 2,3 4)": "MULTIPOINT ((1 2), (3 4))",
	} {
		assert.Equal(t, want, parsed(t, text).String())
	}
	assert.EqualValues(t, 2263, parsed(t, "SRID=2263;POINT(1 2)").SRID)
}

func TestWKBAgreesWithAnotherEncoder(t *testing.T) {
	line := orb.LineString{{1, 2}, {3, 4}}
	for want, shape := range map[string]orb.Geometry{
		"POINT (-73.99 40.75)":                                    orb.Point{-73.99, 40.75},
		"POINT EMPTY":                                             orb.Point{math.NaN(), math.NaN()},
		"MULTILINESTRING ((1 2, 3 4))":                            orb.MultiLineString{line},
		"POLYGON ((0 0, 1 0, 1 1, 0 0))":                          orb.Polygon{{{0, 0}, {1, 0}, {1, 1}, {0, 0}}},
		"GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (1 2, 3 4))": orb.Collection{line[0], line},
	} {
		for _, order := range []binary.ByteOrder{binary.BigEndian, binary.LittleEndian} {
			data := wkb.MustMarshal(shape, order)
			assert.Equal(t, want, parsed(t, hex.EncodeToString(data)).String())
			extended := parsed(t, `\x`+hex.EncodeToString(ewkb.MustMarshal(shape, 27700, order)))
			assert.Equal(t, want, extended.String())
			assert.EqualValues(t, 27700, extended.SRID)
			for n := range data {
				_, err := ParseWKB(data[:n])
				require.Error(t, err, "cut to %d bytes", n)
			}
		}
	}
	const oneTwoThree = "000000000000F03F" + "0000000000000040" + "0000000000000840"
	assert.Equal(t, "POINT Z (1 2 3)", parsed(t, "01E9030000"+oneTwoThree).String())
	assert.Equal(t, "POINT M (1 2 3)", parsed(t, "0101000040"+oneTwoThree).String())
}

func TestBadGeometriesAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "POINT", "POINT (1)", "POINT (1 2, 3 4)", "POINT (1 2) x", "POINTS (1 2)", "POINT Z (1 2)", "LINESTRING (1 2, 3 4 5)",
		"LINESTRING (1 2, 3 4", "MULTIPOINT (LINESTRING (1 2, 3 4))", "GEOMETRYCOLLECTION ((1 2))", "0102000000FFFFFFFF", "0163000000",
	} {
		_, err := Parse([]byte(text))
		require.Error(t, err, text)
	}
	for _, text := range []string{strings.Repeat("GEOMETRYCOLLECTION(", 1000), strings.Repeat("010700000001000000", 1000)} {
		_, err := Parse([]byte(text))
		require.ErrorIs(t, err, ErrTooLarge)
	}
}

func TestCurvesBecomeLines(t *testing.T) {
	straight := parsed(t, "COMPOUNDCURVE ((0 0, 1 0), CIRCULARSTRING (1 0, 2 0, 3 0))")
	assert.Equal(t, []orb.LineString{{{0, 0}, {1, 0}, {2, 0}, {3, 0}}}, straight.Lines())

	for text, side := range map[string]float64{"CIRCULARSTRING (-5 0, 3 4, 5 0)": 1, "CIRCULARSTRING (-5 0, 3 -4, 5 0)": -1} {
		arc := parsed(t, text).Lines()[0]
		assert.InDelta(t, segmentsPerCircle/2, len(arc), 3)
		for _, p := range arc {
			assert.InDelta(t, 5, math.Hypot(p[0], p[1]), 1e-9)
			assert.GreaterOrEqual(t, side*p[1], 0.0)
		}
	}
}

func TestEnds(t *testing.T) {
	first, last, ok := parsed(t, "MULTILINESTRING Z (EMPTY, (1 2 0, 3 4 0), (5 6 0, 7 8 0))").Ends()
	require.True(t, ok)
	assert.Equal(t, []orb.Point{{1, 2}, {7, 8}}, []orb.Point{first, last})
	_, _, ok = parsed(t, "POLYGON ((0 0, 1 0, 1 1, 0 0))").Ends()
	assert.False(t, ok)
}

func TestGeoJSONInACell(t *testing.T) {
	for cell, want := range map[string]string{
		`{"type": "Point", "coordinates": [1.5, 2]}`:                                  "POINT (1.5 2)",
		`{"coordinates": [[1, 2, 9], [3, 4, 9]], "type": "LineString"}`:               "LINESTRING Z (1 2 9, 3 4 9)",
		`{"type": "LineString", "coordinates": []}`:                                   "LINESTRING EMPTY",
		`{'type': 'Polygon', 'coordinates': (((0.0, 0.0), (1.0, 0.0), (1.0, 1.0)),)}`: "POLYGON ((0 0, 1 0, 1 1))",
		`{"type": "LineString", "coordinates": [[1, 2], [3]]}`:                        "",
		`{"latitude": 1, "longitude": 2}`:                                             "",
	} {
		shape, err := ParseCell([]byte(cell))
		assert.Equal(t, want, shape.String(), cell)
		assert.Equal(t, want == "", err != nil, cell)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range canonical {
		f.Add([]byte(text))
	}
	f.Add(wkb.MustMarshal(orb.Collection{orb.MultiLineString{{{1, 2}, {3, 4}}}}))
	f.Add([]byte(`{"type":"MultiPolygon","coordinates":[[[[0,0],[1,0,5],[1,1]]]]}`))
	f.Fuzz(func(_ *testing.T, data []byte) {
		for _, parse := range []func([]byte) (Shape, error){ParseCell, ParseWKB} {
			shape, _ := parse(data)
			shape.Polygons()
			shape.Points()
			shape.Lines()
			shape.Ends()
			shape.AppendWKT(nil)
		}
	})
}
