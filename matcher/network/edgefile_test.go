package network_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/network"
)

func TestAFileOfEdgesMaySpellWholeIDsWithAPoint(t *testing.T) {
	for nodes, edges := range map[string]string{
		"id,lon,lat\n10,-73.99,40.75\n20,-73.98,40.75\n":     "from,to\n20.0,10\n",
		"id,lon,lat\n10.0,-73.99,40.75\n20.0,-73.98,40.75\n": "from,to\n20,10.0\n",
		"id,lon,lat\n10,-73.99,40.75\n10.0,-73.98,40.75\n":   "from,to\n10.0,10\n",
	} {
		options := network.Options{Edges: apptest.Write(t, "edges.csv", edges)}
		n, err := network.Read(t.Context(), apptest.Write(t, "nodes.csv", nodes), options)
		require.NoError(t, err, nodes)
		assert.Equal(t, []network.Edge{{From: 1, To: 0}}, n.Edges, nodes)
	}
}

func TestEdgesThatAreLeftOutAreCounted(t *testing.T) {
	for _, text := range []string{
		graphML("directed", `<edge source="a" target="b"/><edge source="a" target="lost"/>`),
		"O_ID,O_X,O_Y,D_ID,D_X,D_Y\na,-73.99,40.75,b,-73.98,40.75\nb,-73.98,40.75,c,,\n",
	} {
		n, err := read(t, text)
		require.NoError(t, err)
		assert.Len(t, n.Edges, 1)
		assert.Contains(t, n.Inspection.Notes, "Edges left out, because a node of theirs is unknown or has no usable position: 1.")
	}
}

func TestTheNetworkNamesTheColumnOfItsEdgeIDs(t *testing.T) {
	n, err := read(t, "O_ID,O_X,O_Y,D_ID,D_X,D_Y,Link_ID\na,-73.99,40.75,b,-73.98,40.75,L7\n")
	require.NoError(t, err)
	assert.Equal(t, "Link_ID", n.EdgeIDName)
	assert.Equal(t, "L7", n.EdgeID(0))
}
