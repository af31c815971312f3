package network_test

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/network"
)

func read(t *testing.T, text string) (*network.Network, error) {
	t.Helper()
	return network.Read(t.Context(), apptest.Write(t, "n.csv", text), network.Options{})
}

func TestNodeListsAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain":          "id,lon,lat\n09123,-73.5,40.25\nA12N,-74,41\n",
		"another order":  "Latitude,name,NODE_ID,Longitude\r\n40.25,x,09123,-73.5\r\n41,y,A12N,-74",
		"a spreadsheet":  "\ufeffMy nodes;;\n;;\n\"ID\";\"X\";\"Y\"\n09123;-73,5;40,25\n;;\n A12N ;-74;41\n",
		"GTFS":           "stop_id,stop_name,stop_lat,stop_lon,zone_id\n09123,\"a, b\",40.25,-73.5,\nA12N,c,41,-74,\n",
		"projected, too": "osmid\tx\ty\tlon\tlat\n09123\t583000\t4500000\t-73.5\t40.25\nA12N\t583000\t4500000\t-74\t41\n",
	} {
		t.Run(name, func(t *testing.T) {
			n, err := read(t, text)
			require.NoError(t, err)
			assert.Equal(t, []string{"09123", "A12N"}, n.IDs)
			assert.Equal(t, []orb.Point{{-73.5, 40.25}, {-74, 41}}, n.Points)
			assert.Empty(t, n.Edges)
		})
	}
}

func TestAnEdgeListNamesNodesInOrderAndTheFirstPositionStands(t *testing.T) {
	n, err := read(t, "O_ID,O_X,O_Y,D_ID,D_X,D_Y\n7,1,2,3,4,5\n3,4.000008,5,9,1,2\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"7", "3", "9"}, n.IDs)
	assert.Equal(t, []orb.Point{{1, 2}, {4, 5}, {1, 2}}, n.Points)
	assert.Equal(t, []network.Edge{{From: 0, To: 1}, {From: 1, To: 2}}, n.Edges)
}

func TestBadNetworksAreRefusedWithThePlaceAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"id,lon,lat\n1,4,5\n\n2,0,0\n1,4,5.00001\n": `n.csv, line 5: node "1" is 1.12 m from where line 2 puts it. Correct one`,
		"id,lon,lat\n":                       "n.csv: there are no nodes below the header",
		"id,lon,lat\n1,2,\n":                 `n.csv, line 2: "" under "lat" is not a latitude in degrees. Correct it`,
		"id,lon,lat\n,2,3\n":                 "n.csv, line 2: a node has no id",
		"id,x,y\n1,323784.1,4694759.2\n":     `"323784.1" under "x" is not a longitude in degrees. If the network is projected`,
		"id,lon,lat\n1,39.9,116.4\n":         "exchange the names of their columns",
		"id,lon,lat\n1,2,3,4\n":              "n.csv, line 2: the row has 4 fields but the header has 3",
		"name,lon,lat\na,2,3\n":              `n.csv, line 1: there is no node id among "name", "lon", "lat". Name the columns`,
		"id,lon,lng,lat\n1,2,2,3\n":          `both "lon" and "lng" could be the node longitude`,
		"O_ID,O_X,O_Y,D_ID,D_X\n1,2,3,4,5\n": "there is no destination latitude",
		"1,40.7,-74.0\n2,40.8,-74.1\n":       "the file starts with numbers, not with column names",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestBoundsCrossTheAntimeridian(t *testing.T) {
	n, err := read(t, "id,lon,lat\n1,179.5,-17\n2,-179.5,-16\n")
	require.NoError(t, err)
	assert.True(t, n.Covers(orb.Point{-179.9, -16.5}))
	assert.True(t, n.Covers(orb.Point{179.9, -16.5}))
	assert.False(t, n.Covers(orb.Point{10, -16.5}))
}

func TestAddedNodesGetUnusedIDs(t *testing.T) {
	n, err := read(t, "id,lon,lat\n99999999999999999999,1,2\nA,3,4\n")
	require.NoError(t, err)
	more := n.With([]orb.Point{{5, 6}, {7, 8}})
	assert.Equal(t, []string{"99999999999999999999", "A", "100000000000000000000", "100000000000000000001"}, more.IDs)
	assert.Len(t, n.IDs, 2)
}
