package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher"
)

func TestRealFilesGiveTheirCounts(t *testing.T) {
	r := newRig(t, "")
	for _, c := range apptest.RealPairs {
		r.open(apptest.Real(t, "networks/"+c.Nodes), []string{apptest.Real(t, "trips/"+c.Trips)})
		r.settle()
		require.NotNil(t, r.analysis.View, c)
		assert.EqualValues(t, c.Rows, r.analysis.View.Kept(), c)
		assert.EqualValues(t, c.Matched, r.analysis.View.Counts[matcher.Matched], c)
	}
}

func TestRealFilesGiveTheirRefusals(t *testing.T) {
	const graph, head = "graph_data.csv", "yellow_2014-01_head.csv"
	for files, want := range map[[2]string]string{
		{"no_coordinates.graphml", head}:           "no x and y coordinates",
		{"gmns_projected_node.csv", head}:          "no projected coordinate system",
		{graph, "tlc/yellow_tripdata_2016-07.csv"}: "PULocationID give taxi zones",
		{graph, "yellow_2014-01_truncated.csv.gz"}: "the gzip data is cut short",
	} {
		r := newRig(t, "")
		var failure string
		r.analysis.OnError = func(err error) { failure = sentence(err) }
		r.open(apptest.Real(t, "networks/"+files[0]), []string{apptest.Real(t, "trips/"+files[1])})
		r.settle()
		assert.Nil(t, r.analysis.View, files)
		assert.Contains(t, r.files.networkNote.String()+r.files.tripsNote.String()+failure, want)
	}
}
