package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app"
	"curbside/app/analysis"
	"curbside/app/apptest"
	"curbside/internal/background"
	"curbside/mapview/camera"
	"curbside/mapview/tiles"
	"curbside/matcher"
)

// A rig is a window on Fyne's test driver.
type rig struct {
	*window
	t    *testing.T
	loop apptest.Loop
}

// newTestApp returns an app on Fyne's test driver. Fyne's cache of widgets keeps time only
// when a picture is taken, so this takes one. Otherwise the windows of earlier tests would
// stay in memory, and the next picture would throw out the new window's widgets with them.
func newTestApp(t *testing.T) fyne.App {
	t.Helper()
	a := test.NewTempApp(t)
	test.NewCanvas().Capture()
	return a
}

func newRig(t *testing.T, nodes string, trips ...string) *rig {
	t.Helper()
	t.Setenv(app.TilesVariable, tiles.None)
	loop := apptest.NewLoop()
	r := &rig{window: newWindow(newTestApp(t), loop.Post), t: t, loop: loop}
	t.Cleanup(r.shutDown)
	r.start(nodes, trips)
	r.settle()
	return r
}

// small has a pickup that matches, two at one spot that do not, and one with no position.
func small(t *testing.T) *rig {
	t.Helper()
	return newRig(t, apptest.Write(t, "n.csv", "id,lon,lat\nA,10,50\nB,10.02,50.01\n"), apptest.Write(t, "t.csv",
		"pickup_time,lon,lat,note\n2014-01-06 07:00,10,50.0005,near\n2014-01-06 09:00,10.004,50,far\n"+
			"2014-01-11 09:00,10.004,50,far too\n2014-01-11 10:00,,,lost\n"))
}

func (r *rig) open(networkPath string, tripPaths []string) {
	r.openOnly(analysis.Dropped{Network: networkPath, Trips: tripPaths})
}

func (r *rig) settle() {
	r.loop.While(r.t, func() bool {
		return r.analysis.Busy() || r.mapPanel.view.Busy() || slices.ContainsFunc(r.runners, (*background.Runner).Busy)
	})
}

func (r *rig) tap(button *widget.Button) {
	test.Tap(button)
	r.settle()
}

func (r *rig) enter(f *field, text string) {
	r.Canvas().Focus(f)
	f.SetText(text)
	f.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	r.settle()
}

// press taps a button of the topmost dialog.
func (r *rig) press(label string) {
	r.t.Helper()
	require.True(r.t, r.inDialog(), "no dialog asks %q", label)
	for _, object := range test.LaidOutObjects(r.Canvas().Overlays().Top()) {
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			r.tap(button)
			return
		}
	}
	require.Fail(r.t, "the dialog has no such button", label)
}

// saveAs fills in the open save dialog.
func (r *rig) saveAs(path string) {
	r.t.Helper()
	name, ok := r.Canvas().Focused().(*field)
	require.True(r.t, ok)
	r.enter(name, path)
}

func (r *rig) click(lon, lat float64) {
	x, y := r.mapPanel.view.Camera().Grid().Pixel(camera.Project([2]float64{lon, lat}))
	r.point.pick(x, y)
	r.settle()
}

func TestControlsWaitForWhatTheyNeedAndErrorsSayWhatToDo(t *testing.T) {
	r := newRig(t, "")
	assert.True(t, r.mapPanel.welcome.root.Visible() && r.controls.matchButton.Disabled() && r.controls.exportButton.Disabled())

	nodes := filepath.Join(t.TempDir(), "n.csv")
	r.enter(r.files.network, `"`+nodes+`"`)
	assert.Equal(t, "n.csv: there is no such file. Check the name and the folder.", r.files.networkNote.String())
	require.NoError(t, os.WriteFile(nodes, []byte("id,lon,lat\nn,1,2\n"), 0o600))
	r.enter(r.files.network, nodes)
	assert.Equal(t, "1 node", r.files.networkNote.String())

	r.enter(r.files.trips, apptest.Write(t, "a.csv", "lon,lat\n1,2\n")+"; "+apptest.Write(t, "b.csv", "lat,lon\n9,9\n"))
	assert.Equal(t, "a.csv and 1 more: 50.0% matched - Curbside", r.Title())
	assert.False(t, r.controls.exportButton.Disabled())

	r.enter(r.controls.radius, "wide")
	assert.Contains(t, r.controls.radiusNote.String(), "The radius must be a number")
	assert.True(t, r.controls.exportButton.Disabled())
}

func TestANetworkAloneWaitsForTrips(t *testing.T) {
	r := newRig(t, apptest.Write(t, "n.csv", "id,lon,lat\nn,1,2\n"), []string{}...) // as the command line gives them
	assert.Equal(t, "CSV, Parquet, Excel, GeoJSON and more", r.files.tripsNote.String())
	assert.False(t, r.analysis.CanMatch() || r.files.tripDetails.Visible())
}

func TestDroppedFilesAreToldApartByTheirColumns(t *testing.T) {
	r := newRig(t, "")
	nodes, trips := apptest.Sample(t, 100)
	r.dropped(fyne.NewPos(600, 400), []fyne.URI{storage.NewFileURI(trips), storage.NewFileURI(nodes)})
	r.settle()
	assert.Equal(t, nodes, r.analysis.NetworkPath)
	assert.EqualValues(t, 100, r.analysis.View.Kept())
	assert.True(t, r.mapPanel.sampleCard.Visible())
}

func TestInspectingLinksTheMapThePointAndTheTable(t *testing.T) {
	r := small(t)
	r.tap(r.status.rows)
	r.click(10.004, 50)
	assert.Equal(t, "The nearest node is 285.90 m away, beyond the radius of 100 m.", r.point.meaning.String())
	assert.Contains(t, r.point.facts, fact{"note", "far"})
	assert.Equal(t, "285.90 m to node A", r.mapPanel.content.Marks.Selected[0].Label)

	r.point.step(1)
	r.settle()
	assert.Equal(t, "2 of 2 at this spot", r.point.position.String())
	assert.Equal(t, 2, r.rows.followed)
	r.point.copyAll()
	assert.Contains(t, r.app.Clipboard().Content(), "note\tfar too\n")

	r.controls.slider.SetValue(300)
	r.settle()
	assert.Equal(t, "Matched", r.point.title.String())
	assert.Equal(t, "75.0% matched", r.summary.headline.String())

	r.rows.table.Select(widget.TableCellID{Row: 3})
	r.settle()
	assert.Equal(t, "A coordinate is empty.", r.point.meaning.String())
	r.click(10, 50)
	assert.Equal(t, []fact{{"Id", "A"}, {"Longitude", "10"}, {"Latitude", "50"}, {"Matched", "3"}, {"Too far", "0"}}, r.point.facts)
}

func TestTheTableAndTheExportFollowTheFilter(t *testing.T) {
	r := small(t)
	r.tap(r.status.rows)
	r.tap(r.filter.weekdays[0])
	r.enter(r.filter.hours, "0-9")
	assert.Equal(t, "1–1 of 1 row", r.rows.label.String())

	path := apptest.Write(t, "out.csv", "old")
	r.tap(r.controls.exportButton)
	r.saveAs(path)
	r.press("Cancel")
	assert.Equal(t, "old", apptest.Read(t, path))
	r.press("Export")
	r.press("Replace")
	assert.Equal(t, "pickup_time,lon,lat,note,pickup_node_id,pickup_nearest_id,pickup_distance_m,pickup_status\n"+
		"2014-01-11 09:00,10.004,50,far too,-1,A,285.90,too_far\n", apptest.Read(t, path))

	r.filter.reset()
	r.summary.statuses[matcher.TooFar].check.SetChecked(false)
	r.enter(r.filter.to, "2014-01-10")
	assert.Equal(t, "near", r.rows.page.rows[0].Fields[3])
	assert.Len(t, r.rows.page.rows, 1)
}

func TestAnEmptyTableHasNoPagesToTurn(t *testing.T) {
	r := newRig(t, "")
	r.rows.toggle()
	for _, button := range []*widget.Button{r.rows.first, r.rows.back, r.rows.next, r.rows.last} {
		assert.True(t, button.Disabled())
	}
	assert.Equal(t, "No rows", r.rows.label.String())
}

func TestAnErrorGoesWithTheTextThatCausedIt(t *testing.T) {
	r := small(t)
	r.enter(r.controls.radius, "wide")
	r.enter(r.filter.hours, "soon")
	require.False(t, r.controls.canExport() || r.filter.commit())

	r.analysis.SetRadius(5000) // as when an analysis is opened
	r.analysis.SetPeriod(duringHours(7, 9).Period)
	r.settle()
	assert.Equal(t, []string{"50", "7-9"}, []string{r.controls.radius.Text, r.filter.hours.Text})
	assert.True(t, r.controls.canExport())
	assert.True(t, r.filter.commit())
}

func TestCorrectionsAreNotAppliedToTheCopyThatSavesAddedNodes(t *testing.T) {
	r := newRig(t, apptest.Write(t, "n.csv", "id,lon,lat\nA,50,10\n"), apptest.Write(t, "t.csv", "lon,lat\n10,50\n"))
	r.analysis.SwapNetwork()
	r.settle()
	r.analysis.AddNode([2]float64{10.01, 50})
	r.settle()
	r.showNetworkDetails()
	r.settle()
	r.press("Use")
	r.press("Save…")
	r.saveAs(filepath.Join(t.TempDir(), "amended.csv"))
	assert.Equal(t, 1, r.matched())
}

func TestAddedNodesAreNeverDroppedUnasked(t *testing.T) {
	r := small(t)
	r.hotspots.list.Select(0)
	r.tap(r.hotspots.add)
	assert.Equal(t, "Added a node: 2 more matched, from 25.0% to 75.0%.", r.status.message.String())

	other := apptest.Write(t, "other.csv", "id,lon,lat\nZ,1,1\n")
	for _, leave := range []func(){r.quit, r.openSample, func() { r.enter(r.files.network, other) }} {
		leave()
		r.press("Cancel")
		assert.Equal(t, 1, r.analysis.Unsaved())
	}
	saved := filepath.Join(t.TempDir(), "amended")
	r.enter(r.files.network, other)
	r.press("Save…")
	r.saveAs(saved)
	assert.Equal(t, "id,lon,lat\nA,10,50\nB,10.02,50.01\n1,10.004,50\n", apptest.Read(t, saved+".csv"))
	assert.Equal(t, other, r.analysis.NetworkPath)
}

func TestAmbiguousDatesAreAskedAbout(t *testing.T) {
	r := newRig(t, apptest.Write(t, "n.csv", "id,lon,lat\nn,1,2\n"), apptest.Write(t, "t.csv", "time,lon,lat\n4/1/2014 8:00,1,2\n"))
	assert.True(t, r.time.question.order.Visible() && !r.filter.periodFilter.root.Visible())
	dayFirst, ok := r.time.question.order.Objects[1].(*widget.Button)
	require.True(t, ok)
	r.tap(dayFirst)
	assert.Equal(t, "Pickups run from 2014-01-04 to 2014-01-04.", r.filter.note.String())
}

func TestFilesWithNoHeaderAreReadByEachOtherInEitherOrder(t *testing.T) {
	named := apptest.Write(t, "named.csv", "id,lon,lat\nA,-73.99,40.75\n")
	bare := apptest.Write(t, "bare.csv", "A,40.75,-73.99\n")
	for _, files := range [][2]string{{named, bare}, {bare, named}} {
		assert.Equal(t, "100% matched", newRig(t, files[0], files[1]).summary.headline.String())

		r := newRig(t, "")
		r.enter(r.files.trips, files[1])
		r.enter(r.files.network, files[0])
		assert.True(t, r.analysis.CanMatch())
		r = newRig(t, files[0])
		r.enter(r.files.trips, files[1])
		assert.Equal(t, "100% matched", r.summary.headline.String())
	}
}

func TestDetailsCorrectHowAFileIsRead(t *testing.T) {
	r := newRig(t, apptest.Write(t, "n.csv", "id,lon,lat\nA,1,2\n"), apptest.Write(t, "t.csv", "up;across\n2;1\n"))
	assert.Contains(t, r.files.tripsNote.String(), "Choose the columns under Details")
	r.showTripDetails()
	r.settle()
	var lists []*widget.Select
	for _, object := range test.LaidOutObjects(r.details.form) {
		if list, ok := object.(*widget.Select); ok && slices.Contains(list.Options, "across") {
			lists = append(lists, list)
		}
	}
	lists[0].SetSelected("across")
	lists[1].SetSelected("up")
	r.settle()
	assert.Equal(t, [][]string{{"pickup latitude", "pickup longitude"}, {"2", "1"}}, r.details.preview.table.cells)
	r.press("Use")
	assert.Equal(t, "100% matched", r.summary.headline.String())
}

func TestTheFilterOutlivesTheTripsDetails(t *testing.T) {
	r := small(t)
	r.enter(r.filter.hours, "9")
	r.enter(r.filter.formula.field, `note != "far"`)
	r.showTripDetails()
	r.settle()
	r.press("Use")
	assert.Equal(t, `note != "far"`, r.analysis.View.Filter.Where)
	assert.Equal(t, "9", r.filter.hours.Text)
	assert.EqualValues(t, 1, r.analysis.View.Kept())
}

// These keys and values are what released versions have stored.
func TestStoredPreferencesStillOpen(t *testing.T) {
	t.Setenv(app.TilesVariable, "")
	s := preferences{Preferences: test.NewTempApp(t).Preferences()}
	dir := t.TempDir()
	s.SetFloat("window.width", 1500)
	s.SetFloat("window.height", 900)
	s.SetStringList("recent", []string{`["/n.csv","/a.csv"]`, "damaged"})
	for key, value := range map[string]string{
		"theme":               "dark",
		"basemap.location":    "/tiles",
		"basemap.attribution": "Us",
		"folder.open":         dir,
		"folder.save":         dir,
	} {
		s.SetString(key, value)
	}
	assert.Equal(t, fyne.NewSize(1500, 900), s.size())
	assert.Equal(t, darkTheme, s.theme())
	assert.Equal(t, tiles.Basemap{Location: "/tiles", Attribution: "Us"}, s.basemap())
	assert.Equal(t, [2]string{dir, dir}, [2]string{s.folder(openFolderKey), s.folder(saveFolderKey)})
	require.Len(t, s.recent(), 1)
	assert.Equal(t, []string{"/n.csv", "/a.csv"}, s.recent()[0].oldPaths)

	t.Setenv(app.TilesVariable, tiles.None)
	assert.Equal(t, tiles.Basemap{Location: tiles.None}, s.basemap())
}

func TestRealTripsGiveTheExpectedRows(t *testing.T) {
	r := newRig(t, apptest.Real(t, "networks/graph_data.csv"), apptest.Real(t, "trips/yellow_2014-01_head.csv"))
	path := filepath.Join(t.TempDir(), "out.csv")
	r.tap(r.controls.exportButton)
	r.saveAs(path)
	apptest.RequireExpected(t, apptest.Read(t, path))
}
