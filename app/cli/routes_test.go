package cli

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
)

// The triangle has the corners a, b and c. Its side from a to b is one-way, slow and 111.20 m
// long. The way round by c is 268.45 m. A one-way edge leads from c to the dead end d.
const (
	triangleGraph = `<graphml><key id="x" for="node" attr.name="x"/><key id="y" for="node" attr.name="y"/>
<key id="t" for="edge" attr.name="travel_time"/><key id="n" for="edge" attr.name="name"/><graph edgedefault="directed">
<node id="a"><data key="x">10</data><data key="y">0</data></node>
<node id="b"><data key="x">10.001</data><data key="y">0</data></node>
<node id="c"><data key="x">10.001</data><data key="y">0.001</data></node>
<node id="d"><data key="x">10.001</data><data key="y">0.002</data></node>
<edge source="a" target="b"><data key="t">60</data><data key="n">Slow Street</data></edge>
<edge source="b" target="c" directed="false"><data key="t">10.1</data></edge>
<edge source="c" target="a" directed="false"><data key="t">20.2</data></edge>
<edge source="c" target="d"><data key="t">5</data></edge>
</graph></graphml>`

	// triangleTrips go from a to b, back, from d to a, from a to itself, from a to far away, and from a to b again.
	triangleTrips = `pickup_datetime,pickup_lon,pickup_lat,dropoff_lon,dropoff_lat,metres
2014-01-06 07:10:00,10,0,10.001,0,500
2014-01-06 07:20:00,10.001,0,10,0,270
2014-01-06 07:30:00,10.001,0.002,10,0,900
2014-01-06 08:00:00,10,0,10,0,0
2014-01-06 08:10:00,10,0,11,0,900
2014-01-06 08:20:00,10,0,10.001,0,120
`
)

func routeTriangle(t *testing.T, flags ...string) outcome {
	t.Helper()
	got := run(t, triangleTrips, append([]string{"match", "--nodes", apptest.Write(t, "n.graphml", triangleGraph), "-"}, flags...)...)
	require.Zero(t, got.status, got.log)
	return got
}

func TestRoutesAddALengthAndAStatus(t *testing.T) {
	got := routeTriangle(t, "--routes", "--columns", "route_m,route_status")
	assert.Equal(t, "route_m,route_status\n111.20,routed\n268.45,routed\n,unreachable\n0.00,routed\n,unmatched\n111.20,routed\n", got.out)
	assert.Contains(t, got.log, "Routed: 4 (66.7%)")
	assert.Contains(t, got.log, "Unreachable: 1 trip")
	assert.Contains(t, got.log, "--connected")

	connected := routeTriangle(t, "--routes", "--connected", "--radius", "200")
	assert.Contains(t, connected.log, "Routed: 5 ")
	assert.NotContains(t, connected.log, "Unreachable")
}

func TestFormulasReadTheRoutes(t *testing.T) {
	got := routeTriangle(t, "--routes", "--where", "metres > 1.5 * route_m", "--add", "extra=round(metres - route_m)", "--columns", "metres,extra")
	assert.Equal(t, "metres,extra\n500,389\n", got.out)
	assert.NotContains(t, got.log, "Unreachable")
	assert.Equal(t, "metres\n900\n", routeTriangle(t, "--routes", "--where", `route_status == "unreachable"`, "--columns", "metres").out)
}

func TestAWeightChoosesThePathAndAddsItsCost(t *testing.T) {
	got := routeTriangle(t, "--weight", "travel_time", "--columns", "route_m,route_cost")
	assert.Equal(t, "route_m,route_cost\n268.45,30.3\n268.45,30.3\n,\n0.00,0\n,\n268.45,30.3\n", got.out)

	refused := run(t, triangleTrips, "match", "--nodes", apptest.Write(t, "n.graphml", triangleGraph), "-", "--weight", "name")
	assert.Equal(t, exitFailure, refused.status)
	assert.Contains(t, refused.log, `n.graphml, edge 0 (from node a to b): its weight "name", "Slow Street", is not a number`)
}

func TestOriginsAndDestinationsGainTheirRoutes(t *testing.T) {
	assert.Equal(t, "origin_id,destination_id,trips,route_m\na,a,1,0.00\na,b,2,111.20\nb,a,1,268.45\nd,a,1,\n",
		routeTriangle(t, "--routes", "--od", "-").out)
	assert.Equal(t, "origin_id,destination_id,trips,route_m,route_cost\na,a,1,0.00,0\na,b,2,268.45,30.3\nb,a,1,268.45,30.3\nd,a,1,,\n",
		routeTriangle(t, "--weight", "travel_time", "--od", "-").out)
}

func TestFlowsHaveARowForEachAllowedDirection(t *testing.T) {
	assert.Equal(t, `edge_id,from_id,to_id,name,length_m,trips
0,a,b,Slow Street,111.20,2
1,b,c,,111.20,1
1,c,b,,111.20,0
2,c,a,,157.25,1
2,a,c,,157.25,0
3,c,d,,111.20,0
`, routeTriangle(t, "--flows", "-").out)

	assert.Contains(t, routeTriangle(t, "--flows", "-", "--interval", "1h").out, `length_m,interval_start,trips
0,a,b,Slow Street,111.20,2014-01-06 07:00:00,1
0,a,b,Slow Street,111.20,2014-01-06 08:00:00,1
1,b,c,,111.20,2014-01-06 07:00:00,1
1,b,c,,111.20,2014-01-06 08:00:00,0
`)
	assert.Contains(t, routeTriangle(t, "--flows", "-", "--hours", "23").out, "0,a,b,Slow Street,111.20,0\n")

	lines := filepath.Join(t.TempDir(), "flows.geojson")
	routeTriangle(t, "--no-rows", "--flows", lines)
	assert.Regexp(t, `\[\[10\.001,0\.001\],\[10\.001,0\]\].*"from_id":"c","to_id":"b"`, apptest.Read(t, lines))
}

func TestEveryFormatGivesItsOneWayStreets(t *testing.T) {
	const nodes = "node_id,x_coord,y_coord\na,10,0\nb,10.001,0\nc,10.001,0.001\n"
	line := func(oneway, points string) string {
		return `{"type":"Feature","properties":{"oneway":"` + oneway + `"},"geometry":{"type":"LineString","coordinates":[` + points + `]}}`
	}
	for name, files := range map[string][]string{ // names and texts; the first is the network
		"edge list": {"n.csv", `O_ID,O_X,O_Y,D_ID,D_X,D_Y
a,10,0,b,10.001,0
b,10.001,0,c,10.001,0.001
c,10.001,0.001,b,10.001,0
c,10.001,0.001,a,10,0
`},
		"GMNS": {"node.csv", nodes, "link.csv", "link_id,from_node_id,to_node_id,directed\n1,a,b,true\n2,c,b,false\n3,a,c,false\n"},
		"GeoJSON": {"n.geojson", `{"type":"FeatureCollection","features":[` + line("-1", "[10.001,0],[10,0]") + "," +
			line("no", "[10,0],[10.001,0.001],[10.001,0]") + "]}"},
		"OSM": {"n.osm", `<osm version="0.6"><node id="1" lon="10" lat="0"/><node id="2" lon="10.001" lat="0"/>
<node id="3" lon="10.001" lat="0.001"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="junction" v="roundabout"/></way>
<way id="2"><nd ref="1"/><nd ref="3"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>`},
	} {
		folder := t.TempDir()
		for file := range slices.Chunk(files, 2) {
			require.NoError(t, os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o600))
		}
		got := run(t, triangleTrips, "match", "--nodes", filepath.Join(folder, files[0]), "-", "--routes", "--columns", "route_m")
		assert.True(t, strings.HasPrefix(got.out, "route_m\n111.20\n268.45\n"), "%s: %v", name, got)
	}
}

func TestAnEdgeListWithNoReversesMustBeSaidToBeDirectedOrNot(t *testing.T) {
	list := apptest.Write(t, "n.csv", "O_ID,O_X,O_Y,D_ID,D_X,D_Y\na,10,0,b,10.001,0\n")
	nodes := apptest.Write(t, "n.csv", "id,lon,lat\na,10,0\nb,10.001,0\n")
	edges := apptest.Write(t, "e.csv", "from,to\na,b\n")
	for _, network := range [][]string{{"--nodes", list}, {"--nodes", nodes, "--edges", edges}} {
		route := func(flags ...string) outcome {
			return run(t, triangleTrips, slices.Concat([]string{"match", "-", "--routes", "--columns", "route_status"}, network, flags)...)
		}
		assert.Equal(t, exitFailure, route().status)
		assert.Contains(t, route().log, "--directed yes or --directed no")
		assert.Contains(t, route("--directed", "yes").out, "route_status\nrouted\nunreachable\n")
		assert.Contains(t, route("--directed", "no").out, "route_status\nrouted\nrouted\n")
	}
	assert.Contains(t, run(t, triangleTrips, "match", "-", "--routes", "--nodes", nodes).log, "no edges to route along")
}

func TestARouteMayBeLongerThanTheEquator(t *testing.T) {
	list := "O_ID,O_X,O_Y,D_ID,D_X,D_Y\n"
	lons := []string{"10", "110", "-150", "-50", "50", "150"}
	for i := range lons[1:] {
		list += fmt.Sprintf("%d,%s,0,%d,%s,0\n", i, lons[i], i+1, lons[i+1])
	}
	got := run(t, "pickup_lon,pickup_lat,dropoff_lon,dropoff_lat\n10,0,150,0\n150,0,10,0\n",
		"match", "-", "--nodes", apptest.Write(t, "n.csv", list), "--directed", "yes", "--routes", "--columns", "route_m,route_status")
	assert.Equal(t, "route_m,route_status\n55597540.12,routed\n,unreachable\n", got.out)
}

func csvRows(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

// numberOrZero reads a cell that is a number or empty.
func numberOrZero(t *testing.T, cell string) float64 {
	t.Helper()
	if cell == "" {
		return 0
	}
	number, err := strconv.ParseFloat(cell, 64)
	require.NoError(t, err)
	return number
}

func TestTheRealRoutesHoldRowForRow(t *testing.T) {
	want := csvRows(t, apptest.Read(t, apptest.Real(t, "expected/yellow_2014-01_head.routes.csv")))
	var firstFlows string
	for _, threads := range []string{"1", "3"} {
		flows := filepath.Join(t.TempDir(), "flows.csv")
		got := run(t, "", "match", "--nodes", apptest.Real(t, "networks/manhattan.graphml"), apptest.Real(t, "trips/yellow_2014-01_head.csv"),
			"--columns", "pickup_node_id,dropoff_node_id,route_m,route_status", "--flows", flows, "--threads", threads)
		rows := csvRows(t, got.out)
		require.Len(t, rows, len(want), got.log)
		var routed float64
		for i, row := range rows {
			require.Equal(t, []string{want[i][0], want[i][1], want[i][3]}, []string{row[0], row[1], row[3]}, "row %d", i)
			require.InDelta(t, numberOrZero(t, want[i][2]), numberOrZero(t, row[2]), 0.00506, "row %d", i)
			routed += numberOrZero(t, row[2])
		}
		assert.Contains(t, got.log, "Routed: 5,838 ")
		assert.Contains(t, got.log, "Unreachable: 4 trips")

		var loaded float64
		for _, row := range csvRows(t, apptest.Read(t, flows)) {
			loaded += numberOrZero(t, row[4]) * numberOrZero(t, row[5])
		}
		assert.InEpsilon(t, routed, loaded, 1e-5) // each length is rounded to the centimetre
		if firstFlows == "" {
			firstFlows = apptest.Read(t, flows)
		}
		assert.Equal(t, firstFlows, apptest.Read(t, flows))
	}
}

func TestAFaultInAFileOfEdgesNamesThatFile(t *testing.T) {
	nodes := apptest.Write(t, "nodes.csv", "id,lon,lat\na,-73.99,40.75\nb,-73.98,40.75\n")
	edges := apptest.Write(t, "edges.csv", "from,to,minutes\na,b,2\nb,a,slow\n")
	for _, flags := range []string{"--weight minutes", "--weight hours", "--snap edges --carry hours"} {
		words := append([]string{"match", "--nodes", nodes, "--edges", edges, "-"}, strings.Fields(flags)...)
		assert.Regexp(t, `edges\.csv(, edge 1 .*)?: its`, run(t, triangleTrips, words...).log, flags)
	}
}
