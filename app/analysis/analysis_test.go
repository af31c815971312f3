package analysis_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/analysis"
	"curbside/app/apptest"
	"curbside/matcher"
	"curbside/matcher/export"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// opened returns an analysis that has begun to match the sample, and a
// function that lets it finish whatever it is doing.
func opened(t *testing.T) (a *analysis.Analysis, settle func()) {
	t.Helper()
	a, settle = started(t)
	nodes, pickups := apptest.Sample(t, 3000)
	a.Open(nodes, []string{pickups})
	return a, settle
}

func TestOnlyTheLatestChoiceShows(t *testing.T) {
	a, settle := opened(t)
	a.Open(apptest.Write(t, "n.csv", "id,lon,lat\nn,1,2\n"), []string{apptest.Write(t, "t.csv", "lon,lat\n1,2\n1,2.001\n")})
	settle()
	for radius := range uint32(120) {
		a.SetRadius(radius * 100)
	}
	settle()
	assert.Equal(t, matcher.Counts{matcher.Matched: 2}, a.View.Counts)
	assert.Empty(t, a.Hotspots)

	a.Match()
	a.SetTrips([]string{apptest.Write(t, "t.csv", "lon,lat\n")}, trips.Options{})
	settle()
	assert.Nil(t, a.View, "the result of the earlier trips came through")
}

func TestCancellingLeavesNoResultAndNoFile(t *testing.T) {
	a, settle := opened(t)
	settle()
	dir := t.TempDir()
	request := a.ExportRequest(a.View)
	request.Settings.Outputs.Rows = filepath.Join(dir, "out.csv")
	request.Settings.Outputs.SetTable("hotspots", filepath.Join(dir, "hotspots.csv"))
	a.Export(request)
	a.Cancel()
	settle()
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)

	a.Match()
	a.Cancel()
	settle()
	assert.Nil(t, a.View)
	assert.Equal(t, "Matching was cancelled.", a.Outcome)
}

func TestASavedNetworkGivesTheSameResultInANewRun(t *testing.T) {
	a, settle := opened(t)
	settle()
	before := a.View.Counts
	for range 3 {
		a.AddNode(a.Hotspots[0].Peak.LonLat())
		settle()
	}
	a.UndoNode()
	settle()
	assert.Equal(t, 2, a.Unsaved())
	assert.Greater(t, a.View.Counts[matcher.Matched], before[matcher.Matched])

	dir := t.TempDir()
	nodes := filepath.Join(dir, "amended.csv")
	exported := filepath.Join(dir, "out.csv")
	a.SaveNetwork(nodes, func() {
		request := a.ExportRequest(a.View)
		request.Settings.Outputs.Rows = exported
		a.Export(request)
	})
	settle()
	assert.Zero(t, a.Unsaved())
	want, _ := apptest.Export(t, apptest.Job(t, nodes, a.TripPaths[0]), export.Options{})
	assert.Equal(t, want, apptest.Read(t, exported))
}

func TestTripsChosenWhileTheNetworkIsReadStillPlaceIt(t *testing.T) {
	loop := apptest.NewLoop()
	a := analysis.New(loop.Post)
	a.SetNetwork(apptest.Write(t, "n.csv", "A,40.75,-73.99\n"), network.Options{})
	a.SetTrips([]string{apptest.Write(t, "t.csv", "lon,lat\n-73.99,40.75\n")}, trips.Options{})
	a.Match()
	loop.While(t, a.Busy)
	require.NoError(t, a.NetworkErr)
	assert.Equal(t, matcher.Counts{matcher.Matched: 1}, a.View.Counts)
}

func TestTripsThatCannotBeReadAreNotOverwritten(t *testing.T) {
	a, settle := started(t)
	var failure error
	a.OnError = func(err error) { failure = err }
	const text = "name,colour\nAda,red\n"
	unreadable := apptest.Write(t, "t.csv", text)
	a.Open(apptest.Write(t, "n.csv", "id,lon,lat\nn,1,2\n"), []string{unreadable})
	settle()
	require.Error(t, a.TripsErr)
	a.SaveNetwork(unreadable, func() {})
	settle()
	require.ErrorContains(t, failure, "one of the input files")
	assert.Equal(t, text, apptest.Read(t, unreadable))
}

func TestCorrectingTheTripsKeepsWhatStillApplies(t *testing.T) {
	a, settle := opened(t)
	a.SetDropoffs(true)
	settle()
	a.SetEnd(trips.Dropoff)
	a.SetFilter(matcher.Filter{Skip: matcher.UnmatchedSet})
	a.SetFormula("pickup_distance_m > 5")
	settle()
	want := a.View.Filter
	require.NotEmpty(t, want.Where)

	options := a.TripOptions
	options.Timezone = "UTC"
	a.CorrectTrips(options)
	settle()
	assert.Equal(t, want, a.View.Filter)
	assert.Equal(t, trips.Dropoff, a.View.End)

	options.Header = 1
	a.CorrectTrips(options)
	settle()
	assert.Equal(t, matcher.Filter{Skip: matcher.UnmatchedSet}, a.View.Filter)
}
