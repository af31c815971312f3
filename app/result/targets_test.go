package result

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/aggregate"
	"curbside/matcher/clock"
	"curbside/matcher/export"
	"curbside/matcher/trips"
)

// requireSameEdgesAsARun holds a view's counts to the rows that its job writes.
func requireSameEdgesAsARun(t *testing.T, view *View) {
	t.Helper()
	job := view.Job()
	job.Add = []matcher.Added{{Name: "hour", Formula: "hour(pickup_datetime)"}}
	text, report := apptest.Export(t, job, export.Options{})
	require.Equal(t, report.Trips, view.Trips)
	require.Equal(t, report.Disconnected[view.End], view.Disconnected[view.End])
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	require.EqualValues(t, len(lines)-1, view.Kept())

	n := job.Network
	edgeOf := map[string]int{}
	for edge := range n.Edges {
		edgeOf[n.EdgeID(edge)] = n.Original(edge)
	}
	cell := func(line []string, name string) string { return line[slices.Index(lines[0], name)] }
	perNode := make(aggregate.ByNode[uint32], len(n.IDs))
	perEdge := make([]uint32, len(n.Edges))
	edgeHours := map[int][24]int64{}
	nodeHours := map[int][24]int64{}
	count := func(byItem map[int][24]int64, item int, line []string) {
		hours := byItem[item]
		if hour, err := strconv.Atoi(cell(line, "hour")); err == nil {
			hours[hour]++
		}
		byItem[item] = hours
	}
	end := view.End.String()
	for _, line := range lines[1:] {
		node := slices.Index(n.IDs, cell(line, end+"_nearest_id"))
		switch cell(line, end+"_status") {
		case "matched":
			edge := edgeOf[cell(line, end+"_edge_id")]
			perEdge[edge]++
			perNode[node][density.Matched]++
			count(edgeHours, edge, line)
			count(nodeHours, node, line)
		case "too_far":
			perNode[node][density.Unmatched]++
		}
	}
	require.Equal(t, perNode, view.NodeCounts)
	for edge, counts := range view.EdgeCounts {
		require.Equal(t, perEdge[edge], counts[density.Matched], "edge %d", edge)
	}
	busiest := slices.Index(perEdge, slices.Max(perEdge))
	require.Equal(t, edgeHours[busiest], view.EdgeHours(busiest))
	node := int(n.Edges[busiest].To)
	require.Equal(t, nodeHours[node], view.NodeHours(node))
}

func TestEdgesGiveWhatANewRunWouldAtAnyRadius(t *testing.T) {
	nodes, tripsPath := apptest.Sample(t, 1500)
	job := apptest.Job(t, nodes, tripsPath)
	job.Reading.Dropoffs = true
	onEdges, err := collected(t, job).WithSnap(t.Context(), matcher.Snap{Edges: true, Carry: []string{"lat"}}, nil)
	require.NoError(t, err)
	for _, where := range []string{"", `pickup_side == "left" || dropoff_along_m > 40`, `pickup_edge_id == -1 || dropoff_lat > 40.75`} {
		r, err := onEdges.Rematch(t.Context(), job.Network, where, nil)
		require.NoError(t, err)
		for round, radius := range []uint32{100_00, 0, 8_25, 5000_00} {
			filter := matcher.Filter{Period: clock.Period{SkipWeekdays: uint32(round)}}
			requireSameEdgesAsARun(t, r.View(radius, filter, trips.End(round/2)))
		}
	}
}

// twoIslands has a street stored both ways, and another that it does not reach.
const twoIslands = `<graphml><key id="x" for="node" attr.name="x"/><key id="y" for="node" attr.name="y"/>
<key id="k" for="edge" attr.name="kind"/><graph edgedefault="directed">
<node id="A"><data key="x">10</data><data key="y">50</data></node>
<node id="B"><data key="x">10.01</data><data key="y">50</data></node>
<node id="C"><data key="x">10</data><data key="y">50.01</data></node>
<node id="D"><data key="x">10.01</data><data key="y">50.01</data></node>
<edge source="A" target="B"><data key="k">out</data></edge><edge source="B" target="A"><data key="k">back</data></edge>
<edge source="C" target="D"><data key="k">out</data></edge><edge source="C" target="A"><data key="k">out</data></edge>
</graph></graphml>`

func onTwoIslands(t *testing.T) *Result {
	t.Helper()
	return collected(t, apptest.Job(t, apptest.Write(t, "n.graphml", twoIslands), apptest.Write(t, "t.csv",
		"pickup_datetime,lon,lat\n2014-01-06 07:00,10.004,50.0001\n2014-01-06 09:00,10.007,50.0001\n"+
			"2014-01-06 09:00,10.0099,50.01\n2014-01-06 09:00,10.005,50.005\n")))
}

func TestAReversedEdgeCountsOnTheEarlierOne(t *testing.T) {
	r, err := onTwoIslands(t).WithSnap(t.Context(), matcher.Snap{Edges: true, Where: `kind == "back"`}, nil)
	require.NoError(t, err)
	view := r.View(100_00, matcher.Filter{}, trips.Pickup)
	assert.Equal(t, aggregate.ByNode[uint32]{{2, 2}, {}, {}, {}}, view.EdgeCounts)
	assert.Equal(t, [24]int64{7: 1, 9: 1}, view.EdgeHours(1))
	assert.Equal(t, 3, view.Streets())
	assert.False(t, view.EdgeIsEligible(0))
	requireSameEdgesAsARun(t, view)
}

func TestAViewSaysWhatEdgesWouldGainAndWhatLiesOutsideTheLargestPart(t *testing.T) {
	onNodes := onTwoIslands(t)
	view := onNodes.View(100_00, matcher.Filter{}, trips.Pickup)
	assert.EqualValues(t, 1, view.Disconnected[trips.Pickup])
	assert.Equal(t, [24]int64{9: 1}, view.NodeHours(3))

	onEdges, err := onNodes.WithSnap(t.Context(), matcher.Snap{Edges: true}, nil)
	require.NoError(t, err)
	gain, err := view.WouldMatch(onEdges.Job.Targets)
	require.NoError(t, err)
	assert.EqualValues(t, 2, gain)
	requireSameEdgesAsARun(t, onEdges.View(100_00, matcher.Filter{}, trips.Pickup))
}

func TestAFormulaOnAnAddedColumnOutlastsAnotherSnap(t *testing.T) {
	job := onTwoIslands(t).Job
	job.Add = []matcher.Added{{Name: "twice", Formula: "lon * 2"}}
	job.Filter.Where = "twice > 20.012"
	onEdges, err := collected(t, job).WithSnap(t.Context(), matcher.Snap{Edges: true}, nil)
	require.NoError(t, err)
	assert.EqualValues(t, 2, onEdges.View(100_00, matcher.Filter{}, trips.Pickup).Kept())
}
