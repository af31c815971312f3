package network_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/internal/fault"
	"curbside/matcher/network"
)

// fuzzGraph checks that whatever a file holds, reading it explains itself, or
// gives a graph that can be described.
func fuzzGraph(f *testing.F, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "network") // PBF cannot be read from a stream
	f.Fuzz(func(t *testing.T, content []byte) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		n, err := network.Read(t.Context(), path, network.Options{})
		if err != nil {
			require.NotErrorIs(t, err, fault.ErrInternal)
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		require.NotEmpty(t, n.Facts())
		for edge := range n.Edges {
			require.NotEmpty(t, n.EdgeTitle(edge))
		}
	})
}

func FuzzPBF(f *testing.F) {
	fuzzGraph(f, plainPBF("DenseNodes", "\x02"), apptest.Read(f, "testdata/roads.osm.pbf"))
}

func FuzzOSMXML(f *testing.F) { fuzzGraph(f, apptest.Read(f, "testdata/roads.osm")) }

func FuzzGraphML(f *testing.F) {
	fuzzGraph(f,
		graphML("undirected", `<edge id="7" source="b" target="a" directed="true"/>`),
		`<graphml><key id="c" for="graph" attr.name="crs"/><key id="x" attr.name="x"/><key id="y" attr.name="y"/>`+
			`<key id="g" for="edge" attr.name="geometry"/><key id="n" for="edge" attr.name="name"><default>['A', 'B']</default></key>`+
			`<graph><data key="c">epsg:4326</data><node id="1"><data key="x">1</data><data key="y">2</data></node>`+
			`<edge source="1" target="1"><data key="g">LINESTRING (1 2, 1 3, 1 2)</data></edge></graph></graphml>`)
}

func FuzzEdgeLists(f *testing.F) {
	fuzzGraph(f,
		"O_ID,O_X,O_Y,D_ID,D_X,D_Y,name,oneway,wkt\na,1,2,b,3,4,A;B,yes,\"LINESTRING (3 4, 2 2, 1 2)\"\nb,3,4,a,1,2,,no,\n",
		"u,v,from,to,wkt\na,b,b,a,\"LINESTRING (1 2, 3 4)\"\nb,c,b,c,\"MULTILINESTRING ((1 2, 5 6))\"\n")
}
