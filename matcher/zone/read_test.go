package zone_test

import (
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/assets/sample"
	"curbside/internal/fault"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/zone"
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t *testing.T, path string, options zone.Options) *zone.Set {
	t.Helper()
	set, err := zone.Read(t.Context(), path, options)
	require.NoError(t, err)
	return set
}

const threeFeatures = `OBJECTID,zone,LocationID,borough,the_geom
1,Quay,56,North,"POLYGON ((10 50, 11 50, 11 51, 10 51, 10 50))"
2,Hill,7,North,"MULTIPOLYGON Z (((11 50 0, 13 50 0, 13 51 0, 11 51 0)))"
3,Quay,56,North,"POLYGON ((12 50, 14 50, 14 51, 12 51, 12 50))"
4,Nowhere,264,,
`

func TestFeaturesWithOneIDAreOneZone(t *testing.T) {
	path := write(t, "zones.csv", threeFeatures)
	set := read(t, path, zone.Options{})
	assert.Equal(t, []string{"56", "7"}, set.IDs)
	assert.Equal(t, []string{"Quay", "Hill"}, set.Names)
	found := make([]uint32, 4)
	set.Locate([]orb.Point{{11, 50.5}, {11.5, 50.5}, {12.5, 50.5}, {15, 50.5}}, found)
	assert.Equal(t, []uint32{0, 1, 0, zone.None}, found)
	assert.Contains(t, set.Inspection.Notes, "Features left out, for having no polygon: 1.")

	assert.Equal(t, []string{"North"}, read(t, path, zone.Options{ID: "Borough"}).IDs)
	assert.Equal(t, []string{"0", "1", "2"}, read(t, path, zone.Options{ID: network.NoID}).IDs)
	assert.Zero(t, read(t, path, zone.Options{Options: input.Options{Swap: true}}).At(orb.Point{50.5, 10.5}))
}

func TestZonesThatSeemSwappedAreNoted(t *testing.T) {
	set := read(t, write(t, "zones.csv", "id,wkt\n1,\"POLYGON ((40.7 -74, 40.8 -74, 40.8 -73.9))\"\n"), zone.Options{})
	assert.Contains(t, strings.Join(set.Inspection.Notes, " "), "swapped they would lie near")
}

func TestPolygonsAreNoNetwork(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, sample.Write(t.Context(), dir, 10))
	for _, path := range []string{write(t, "zones.csv", threeFeatures), sample.ZonesPath(dir)} {
		_, err := network.Read(t.Context(), path, network.Options{})
		require.Error(t, err)
		assert.Contains(t, fault.WithFlags(err), "--zones")
		assert.Equal(t, network.Polygons, network.Identify(t.Context(), path))
	}
	roads, trips := sample.Paths(dir)
	assert.Equal(t, network.Roads, network.Identify(t.Context(), roads))
	assert.Equal(t, network.Trips, network.Identify(t.Context(), trips))
	assert.Equal(t, network.Trips, network.Identify(t.Context(), sample.RidesPath(dir)))
	assert.Equal(t, network.Stations, network.Identify(t.Context(), sample.StationsPath(dir)))
	assert.Equal(t, network.Points, network.Identify(t.Context(), write(t, "nodes.csv", "id,lon,lat\n1,10.5,50.5\n")))
}

func TestTheSamplesZonesCoverItsNetwork(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, sample.Write(t.Context(), dir, 10))
	path, _ := sample.Paths(dir)
	roads, err := network.Read(t.Context(), path, network.Options{})
	require.NoError(t, err)
	found := make([]uint32, len(roads.Points))
	read(t, sample.ZonesPath(dir), zone.Options{}).Locate(roads.Points, found)
	assert.NotContains(t, found, uint32(zone.None))
}

func TestAFirstPolygonLongerThanTheSample(t *testing.T) {
	ring := star(rand.New(rand.NewPCG(1, 14)), orb.Point{10, 50}, 1, 0.1, 20_000)
	path := write(t, "zones.csv", fmt.Sprintf("name,WKT\nWood,%q\n", geometry.FromPolygons(orb.MultiPolygon{{ring}})))
	set := read(t, path, zone.Options{})
	assert.Equal(t, []string{"Wood"}, set.IDs)
	assert.Zero(t, set.At(orb.Point{10, 50}))
}

// shapefile returns a .shp with one record of rings.
func shapefile(rings ...orb.Ring) string {
	const polygonType, headerBytes, boxBytes = 5, 100, 32
	little := binary.LittleEndian
	var starts, vertices []byte
	for _, ring := range rings {
		starts = little.AppendUint32(starts, uint32(len(vertices)/16))
		for _, p := range ring {
			vertices = little.AppendUint64(little.AppendUint64(vertices, math.Float64bits(p[0])), math.Float64bits(p[1]))
		}
	}
	record := append(little.AppendUint32(nil, polygonType), make([]byte, boxBytes)...)
	record = little.AppendUint32(little.AppendUint32(record, uint32(len(rings))), uint32(len(vertices)/16))
	record = slices.Concat(record, starts, vertices)
	header := make([]byte, headerBytes+8)
	binary.BigEndian.PutUint32(header, 9994)
	binary.BigEndian.PutUint32(header[24:], uint32(len(header)+len(record))/2)
	binary.BigEndian.PutUint32(header[headerBytes+4:], uint32(len(record))/2)
	return string(header) + string(record)
}

func TestAShapefilesRingsMayComeInAnyOrderAndRunEitherWay(t *testing.T) {
	want := orb.MultiPolygon{
		{box(0, 0, 9, 9), box(1, 1, 8, 8)},
		{box(2, 2, 7, 7), box(3, 3, 4, 4)}, // an island in the lake, with a pond
		{box(10, 0, 12, 2)},
	}
	rng := rand.New(rand.NewPCG(4, 14))
	for try := range 10 {
		var rings []orb.Ring
		for _, polygon := range want.Clone() {
			for i, ring := range polygon {
				if (i == 0) == (try%2 == 0) {
					ring.Reverse()
				}
				rings = append(rings, ring)
			}
		}
		rng.Shuffle(len(rings), func(i, j int) { rings[i], rings[j] = rings[j], rings[i] })
		set := read(t, write(t, "zones.shp", shapefile(rings...)), zone.Options{})
		for i := range 26 * 20 {
			p := orb.Point{float64(i%26) / 2, float64(i/26) / 2}
			require.Equal(t, firstZone([]orb.MultiPolygon{want}, p), set.At(p), "try %d, at %v", try, p)
		}
		assert.InEpsilon(t, numbered(t, want).SquareKm(0), set.SquareKm(0), 1e-9)
	}
}

func TestBadZonesAreExplained(t *testing.T) {
	const triangle = `"POLYGON ((10 50, 11 50, 11 51))"`
	for content, want := range map[string][]string{
		"id,wkt\n1," + triangle + "\n2,\"POLYGON ((10 50, 11\"\n":                      {"line 3", "damaged"},
		"id,wkt\n1," + triangle + "\n2," + triangle + "\n," + triangle + "\n":          {"line 4", "no id", "--zones-id"},
		"id,wkt\n1,\"POLYGON ((980000 190000, 990000 190000, 990000 200000))\"\n":      {"too large for degrees", "--zones-crs"},
		"id,wkt\n1,\"POLYGON ((35 139, 36 139, 36 140))\"\n":                           {"line 2", "--zones-swap"},
		"id,a,b\n1," + triangle + "," + triangle + "\n":                                {"both", "--zones-wkt"},
		"id,lon,lat\n1,10.5,50.5\n":                                                    {"no polygons", "--stations"},
		"LocationID,Borough,Zone\n1,North,Quay\n":                                      {"no polygons"},
		`{"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[1],[2,3]]]}}`: {"feature 1", "damaged"},
	} {
		_, err := zone.Read(t.Context(), write(t, "zones", content), zone.Options{})
		require.Error(t, err, content)
		for _, words := range want {
			assert.Contains(t, fault.WithFlags(err), words)
		}
	}
}

func readCSV(t *testing.T, path string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(apptest.Read(t, path))).ReadAll()
	require.NoError(t, err)
	return rows
}

func TestTheTaxiZones(t *testing.T) {
	set := read(t, apptest.Real(t, "zones/taxi_zones.zip"), zone.Options{})
	require.Equal(t, 260, set.Len())
	assert.Equal(t, "LocationID", set.IDColumn)
	assert.Equal(t, "Newark Airport", set.Title(0))
	want := readCSV(t, apptest.Real(t, "expected/yellow_2014-01_head.zones.csv"))[1:]
	for row, trip := range readCSV(t, apptest.Real(t, "trips/yellow_2014-01_head.csv"))[1:] {
		for end, lonColumn := range []int{5, 9} {
			lon, _ := strconv.ParseFloat(trip[lonColumn], 64)
			lat, _ := strconv.ParseFloat(trip[lonColumn+1], 64)
			id := ""
			if number := set.At(orb.Point{lon, lat}); number != zone.None {
				id = set.IDs[number]
			}
			require.Equal(t, want[row][end], id, "row %d", row)
		}
	}
	for number := range set.Len() {
		assert.Equal(t, uint32(number), set.At(set.LabelPoint(number)))
	}
}

// Whatever a file holds, reading it explains itself, or gives zones that hold their own vertices.
func FuzzZones(f *testing.F) {
	f.Add([]byte("id,name,wkt\n7,Quay,\"POLYGON ((0 0, 4 0, 4 4, 0 0), (2 1, 3 1, 3 2))\"\n8,Hill,\"POLYGON ((179 1, -179 1, -179 2))\"\n"))
	f.Add([]byte(`{"type":"FeatureCollection","features":[{"type":"Feature","id":1,"properties":{"zone":"A"},` +
		`"geometry":{"type":"MultiPolygon","coordinates":[[[[0,0],[1,0],[1,1],[0,0]]]]}}]}`))
	f.Add([]byte(shapefile(box(0, 0, 9, 9), box(1, 1, 8, 8))))
	path := filepath.Join(f.TempDir(), "zones")
	f.Fuzz(func(t *testing.T, content []byte) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		set, err := zone.Read(t.Context(), path, zone.Options{})
		if err != nil {
			require.NotErrorIs(t, err, fault.ErrInternal)
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		require.NotEmpty(t, set.Facts())
		for number, shape := range set.Shapes {
			set.LabelPoint(number)
			shell := shape[0][0]
			if len(shell) > 1 && math.Abs(shell[0].Lon()) <= 180 && math.Abs(shell[0].Lat()) <= 90 {
				require.LessOrEqual(t, set.At(shell[0]), uint32(number))
			}
		}
	})
}
