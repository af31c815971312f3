package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
)

// withTrips matches some trips to two nodes in New York.
func withTrips(t *testing.T, text string) *rig {
	t.Helper()
	return newRig(t, apptest.Write(t, "n.csv", twoNodes), apptest.Write(t, "t.csv", text))
}

// tapIn taps one of a row of buttons.
func (r *rig) tapIn(buttons *fyne.Container, label string) {
	r.t.Helper()
	require.True(r.t, buttons.Visible(), label)
	for _, object := range buttons.Objects {
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			r.tap(button)
			return
		}
	}
	require.Fail(r.t, "there is no such button", label)
}

// detailOf returns the visible control of the Details dialog that has a label.
func detailOf[T fyne.CanvasObject](r *rig, label string) T {
	r.t.Helper()
	var control T
	found := false
	for _, part := range slices.Concat(r.details.groups...) {
		if part.label == label && part.box.Visible() {
			control, found = part.box.Objects[1].(T)
		}
	}
	require.True(r.t, found, "Details has no %q", label)
	return control
}

func (r *rig) chooseDetail(label, item string) {
	r.t.Helper()
	list := detailOf[*widget.Select](r, label)
	require.Contains(r.t, list.Options, item)
	list.SetSelected(item)
	r.settle()
}

func TestUTCTimesAreMatchedAtOnceAndAskForTheirZone(t *testing.T) {
	r := withTrips(t, "pickup_time,lon,lat\n2014-01-10T03:30:00Z,-73.99,40.75\n")
	assert.Equal(t, "100% matched", r.summary.headline.String())
	assert.True(t, r.time.question.zone.Visible() && !r.filter.periodFilter.root.Visible())
	assert.False(t, r.summary.hoursBox.Visible())
	r.assertNoOverlap("the question of the zone")

	r.tapIn(r.time.question.zone, "Choose a zone…")
	r.assertNoOverlap("the list of zones")
	r.enter(r.timezones.search, "atlantis")
	assert.Contains(t, r.timezones.note.String(), "No zone has that name")
	r.enter(r.timezones.search, "new york")
	assert.Equal(t, "Pickups run from 2014-01-09 to 2014-01-09, in America/New_York.", r.filter.note.String())
	assert.EqualValues(t, 1, r.analysis.View.Hours[22].Total())
	assert.False(t, r.time.question.zone.Visible())

	r.filter.setHours(22, 22)
	r.settle()
	assert.Contains(t, r.exportBothWays(), "2014-01-10T03:30:00Z")

	r.showTripDetails()
	r.settle()
	r.tap(detailOf[*widget.Button](r, "Time zone, for UTC times"))
	r.press("No zone")
	r.press("Use")
	r.tapIn(r.time.question.zone, "Use UTC")
	assert.EqualValues(t, 1, r.analysis.View.Hours[3].Total())
}

func TestDatesWithNoHourCannotBeFilteredByHourUntilTheTimeIsChosen(t *testing.T) {
	r := withTrips(t, "date,lon,lat,\"left, at\"\n2014-01-09,-73.99,40.75,20:15\n")
	assert.True(t, r.filter.hours.Disabled())
	assert.False(t, r.filter.from.Disabled() || r.summary.hoursBox.Visible())
	assert.Contains(t, r.filter.note.String(), "Hours cannot be filtered")
	assert.Contains(t, r.time.caption.String(), "no time of day")
	r.tap(r.controls.exportButton)
	assert.Equal(t, []string{"Of the whole time", "Every day", "Every week"}, r.export.interval.Options)
	r.press("Cancel")

	r.showTripDetails()
	r.settle()
	r.chooseDetail("Date, if separate", "date")
	r.chooseDetail("Time", "left, at")
	r.press("Use")
	assert.EqualValues(t, 1, r.analysis.View.Hours[20].Total())
	assert.True(t, r.summary.hoursBox.Visible() && !r.filter.hours.Disabled())
}

func TestEitherSwappedFileIsOneClickFromRight(t *testing.T) {
	right := apptest.Write(t, "right.csv", twoNodes)
	swapped := apptest.Write(t, "swapped.csv", "id,lon,lat\nA,40.75,-73.99\nB,40.76,-73.98\n")
	for label, files := range map[string][2]string{
		"Swap the trips' lon and lat":    {right, swapped},
		"Swap the network's lon and lat": {swapped, right},
	} {
		r := newRig(t, files[0], files[1])
		assert.Contains(t, r.summary.advice.String(), "Antarctica")
		first, ok := r.summary.swaps.Objects[0].(*widget.Button)
		require.True(t, ok)
		require.Equal(t, label, first.Text)
		r.tap(first)
		assert.Equal(t, "100% matched", r.summary.headline.String())
		assert.InDelta(t, -73.99, r.analysis.Nodes.Points[0].Lon(), 1e-9)
		assert.False(t, r.summary.swaps.Visible())
	}
}

func TestTheDropoffBoxWaitsForColumnsToBeChosen(t *testing.T) {
	r := withTrips(t, "lon,lat,across,up\n-73.99,40.75,-73.98,40.76\n")
	assert.True(t, r.controls.dropoffs.Disabled())
	assert.Contains(t, r.controls.dropoffsNote.String(), "No drop-offs were found")
	r.switchEnd()
	r.settle()
	require.NotNil(t, r.analysis.View)

	r.showTripDetails()
	r.settle()
	r.chooseDetail("Drop-off longitude", "across")
	r.chooseDetail("Drop-off latitude", "up")
	r.press("Use")
	assert.Contains(t, r.summary.subline.String(), "Both ends matched: 100%")

	r.controls.dropoffs.SetChecked(false)
	r.settle()
	assert.False(t, r.controls.dropoffs.Disabled() || r.controls.dropoffsNote.Visible())
	r.tap(r.controls.exportButton)
	r.press("Copy as a command")
	assert.NotContains(t, r.app.Clipboard().Content(), "--dropoff")
}

func TestDetailsChooseTheColumnsOfAFileOfEdges(t *testing.T) {
	r := withTrips(t, "lon,lat\n-73.99,40.75\n")
	edges := apptest.Write(t, "e.csv", "street,here,there\nBroadway,A,B\n")
	edgesField := func() *field {
		f, ok := detailOf[*fyne.Container](r, "Separate file of edges").Objects[0].(*field)
		require.True(t, ok)
		return f
	}
	r.showNetworkDetails()
	r.settle()
	r.enter(edgesField(), edges)
	assert.Contains(t, r.details.found.String(), "choose them under Details")

	r.chooseDetail("Edges' first ids", "here")
	r.chooseDetail("Edges' second ids", "there")
	r.assertNoOverlap("the columns of edges")
	r.press("Use")
	assert.Equal(t, "2 nodes, 1 edge", r.files.networkNote.String())
	r.tap(r.controls.exportButton)
	r.press("Copy as a command")
	assert.Contains(t, r.app.Clipboard().Content(), "--edges-from here --edges-to there")
	r.press("Cancel")

	// The choices go with their file.
	r.showNetworkDetails()
	r.settle()
	r.enter(edgesField(), apptest.Write(t, "e.csv", "to,from\nA,B\n"))
	assert.Equal(t, "Auto: from", detailOf[*widget.Select](r, "Edges' first ids").Selected)
	r.enter(edgesField(), "")
	r.press("Use")
	assert.Equal(t, "2 nodes", r.files.networkNote.String())
}
