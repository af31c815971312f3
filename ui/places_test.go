package ui

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/analysis"
	"curbside/app/apptest"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/matcher"
)

// districts are three zones side by side. The town lies in the first two.
const districts = `zone_id,name,wkt
1,Westside,"POLYGON((9.99 49.99,10.005 49.99,10.005 50.01,9.99 50.01,9.99 49.99))"
2,Eastside,"POLYGON((10.005 49.99,10.02 49.99,10.02 50.01,10.005 50.01,10.005 49.99))"
3,Marsh,"POLYGON((10.02 49.99,10.03 49.99,10.03 50.01,10.02 50.01,10.02 49.99))"
`

// zoneTrips have only the ids of the districts, and of one zone that is not among them.
const zoneTrips = `pickup_time,pickup_zone_id,dropoff_zone_id
2014-01-06 07:00,2,1
2014-01-06 08:00,2,1
2014-01-11 09:00,1,2
2014-01-06 09:00,3,3
2014-01-06 09:00,99,1
`

// drop drops files on the map.
func (r *rig) drop(paths ...string) {
	var uris []fyne.URI
	for _, path := range paths {
		uris = append(uris, storage.NewFileURI(path))
	}
	r.dropped(fyne.NewPos(600, 400), uris)
	r.settle()
}

// remedy taps one of the buttons under the files.
func (r *rig) remedy(label string) {
	r.t.Helper()
	at := slices.Index(r.files.remedies.shown, label)
	require.GreaterOrEqual(r.t, at, 0, "the remedies are %q", r.files.remedies.shown)
	button, ok := r.files.remedies.root.Objects[at].(*widget.Button)
	require.True(r.t, ok)
	r.tap(button)
}

// rankBy turns to the Busiest tab, and returns a subject's lines.
func (r *rig) rankBy(subject string) []string {
	r.t.Helper()
	r.busiest.show()
	require.Contains(r.t, r.busiest.subject.Options, subject)
	r.busiest.subject.SetSelected(subject)
	return r.busiestLines()
}

// exportTable exports a table, checks that the copied command writes the same bytes, and returns them.
func (r *rig) exportTable(table, name string) string {
	r.t.Helper()
	path := filepath.Join(r.t.TempDir(), name)
	r.tap(r.controls.exportButton)
	require.Contains(r.t, r.export.table.Options, table)
	r.export.table.SetSelected(table)
	r.export.name.SetText(path)
	r.press("Copy as a command")
	r.analysis.OnError = func(err error) { require.NoError(r.t, err) }
	r.press("Export")
	require.False(r.t, r.inDialog(), r.export.problem.String())
	fromWindow := apptest.Read(r.t, path)
	require.NoError(r.t, os.Remove(path))
	r.runCopied()
	assert.True(r.t, fromWindow == apptest.Read(r.t, path), "the command for %s writes other bytes", name) //nolint:testifylint // a diff would be long
	return fromWindow
}

// columnOf returns the cells under a name in some CSV.
func columnOf(t *testing.T, text, name string) (cells []string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	require.Contains(t, records[0], name)
	for _, record := range records[1:] {
		cells = append(cells, record[slices.Index(records[0], name)])
	}
	return cells
}

func TestTripsWithOnlyZonesAreOfferedTheRemedyAndAreNeverCalledMatched(t *testing.T) {
	r := newRig(t, "")
	assert.False(t, r.files.places.zones.root.Visible(), "a newcomer sees two files")
	r.drop(apptest.Write(t, "t.csv", zoneTrips))
	assert.Contains(t, r.files.tripsNote.String(), "under Zones or stations")
	require.True(t, r.files.places.zones.root.Visible())

	r.enter(r.files.places.zones.field, apptest.Write(t, "z.csv", districts))
	assert.Equal(t, "80.0% in a zone", r.summary.headline.String())
	assert.Contains(t, r.summary.placesNote.String(), `"99"`)
	assert.False(t, r.controls.radiusBox.Visible() || r.summary.distancesBox.Visible())
	assert.Equal(t, []string{"1 Eastside 2", "2 Westside 1", "2 Marsh 1"}, r.rankBy("Zones"))
	assert.Equal(t, []string{"1", "2", "1"}, columnOf(t, r.exportTable("Counts in each zone", "zones.csv"), "pickups"))
	assert.Equal(t, []string{"Trips, with their zones", "Counts in each zone", "Zone-to-zone counts"}, r.export.table.Options)

	networkPath, _ := townFiles(t)
	r.tap(r.filter.weekdays[5])
	r.drop(networkPath)
	assert.Equal(t, "50.0% assigned", r.summary.headline.String(), "the filter stays")
	assert.Equal(t, []string{"Assigned", "No node in zone", "Unknown place"}, r.statusesOnShow())
	assert.Contains(t, r.summary.placesNote.String(), "not measured")
	assert.True(t, r.controls.seedBox.Visible() && !r.controls.radiusBox.Visible())
	r.rankBy("Nodes")
	assert.Contains(t, r.busiest.intro.String(), "with assigned pickups")

	r.tap(r.status.rows)
	r.rows.table.Select(widget.TableCellID{})
	r.settle()
	assert.Equal(t, "Assigned", r.point.title.String())
	assert.Contains(t, r.point.meaning.String(), "drawn at random")
	marks := r.mapPanel.content.Marks.Selected
	require.Len(t, marks, 1)
	assert.True(t, marks[0].End == nil && marks[0].Node == nil && marks[0].Zone != nil, "it has no position")
	r.tap(r.point.zoom)

	r.enter(r.controls.seed, "many")
	assert.True(t, r.controls.exportButton.Disabled())
	r.enter(r.controls.seed, "7")
	assert.EqualValues(t, 7, r.analysis.View.Job().Seed)
	assert.Len(t, columnOf(t, r.exportTable("Trips, with their assigned nodes", "rows.csv"), "pickup_node_id"), 4)
	assert.NotContains(t, r.export.table.Options, "Hotspots")
	r.exportTable("Origin-destination counts", "od.csv")
	assert.Equal(t, []string{"2", "1"}, columnOf(t, r.exportTable("Zone-to-zone counts", "zone_od.csv"), "trips"))
}

func TestTypingANetworkMatchesAResultAgain(t *testing.T) {
	r := newRig(t, "")
	networkPath, tripsPath := townFiles(t)
	r.drop(apptest.Write(t, "z.csv", districts), tripsPath)
	r.enter(r.files.network, networkPath)
	require.NotNil(t, r.analysis.View)
	assert.Equal(t, 3, r.matched())

	r.enter(r.files.network, "")
	assert.Equal(t, "100% in a zone", r.summary.headline.String())
	assert.NotNil(t, r.analysis.View)
}

func TestZonesAreRankedInspectedAndKept(t *testing.T) {
	r := newRig(t, "")
	networkPath, tripsPath := townFiles(t)
	r.drop(apptest.Write(t, "z.csv", districts), tripsPath, networkPath)
	r.controls.dropoffs.SetChecked(true)
	r.settle()
	assert.Equal(t, []string{"1 Eastside 3", "2 Westside 2"}, r.rankBy("Trips from zone to zone"))
	assert.Equal(t, "to Westside", r.busiest.list.lines[0].detail)
	assert.Equal(t, []string{"1 Eastside 3", "2 Westside 2"}, r.rankBy("Zones"))
	r.busiest.list.Select(0)
	r.settle()
	assert.Equal(t, "3 pickups in this zone. Of them, 66.7% are matched.", r.point.meaning.String())
	assert.Contains(t, r.point.facts, fact{"3 trips to", "Westside"})

	r.tap(r.point.keepZone)
	assert.Equal(t, "Pickups in Eastside", r.filter.area.note.String())
	assert.Equal(t, []string{"2", "2", "2"}, columnOf(t, r.exportTable("Trips, with their nodes", "rows.csv"), "pickup_zone"))
	r.exportTable("Counts in each zone", "zones.geojson")

	r.tap(r.files.places.zones.remove)
	assert.EqualValues(t, 5, r.analysis.View.Kept())
	assert.False(t, r.point.selected() || r.files.places.zones.root.Visible())
}

func TestAnAreaIsAFilterThatCanBeSavedAndOpened(t *testing.T) {
	r := small(t)
	r.hotspots.list.Select(0)
	r.tap(r.hotspots.keep)
	assert.EqualValues(t, 2, r.analysis.View.Kept())
	assert.Equal(t, []string{"far", "far too"}, columnOf(t, r.exportTable("Trips, with their nodes", "rows.csv"), "note"))

	// The first pickup is a centimetre inside this triangle's northern corner.
	r.analysis.SetWithin(matcher.Within{Shape: "POLYGON((9.99 49.99,10.001 49.99,10 50.0005001,9.99 49.99))"})
	r.settle()
	assert.Contains(t, r.filter.area.note.String(), "Pickups within a drawn area of ")
	assert.Equal(t, []string{"near"}, columnOf(t, r.exportTable("Trips, with their nodes", "rows.csv"), "note"))

	path := filepath.Join(t.TempDir(), "area.geojson")
	r.tap(r.filter.area.save)
	r.saveAs(path)
	r.tap(r.filter.area.clear)
	assert.EqualValues(t, 4, r.analysis.View.Kept())
	r.analysis.SelectAreaFile(path)
	r.settle()
	assert.Equal(t, []string{"near"}, columnOf(t, r.exportTable("Trips, with their nodes", "rows.csv"), "note"))
	r.filter.reset()
	r.settle()
	assert.Equal(t, "Select an area", r.filter.area.edit.Text)
}

func TestFilesInTheWrongFieldsAreOneClickFromRight(t *testing.T) {
	networkPath, tripsPath := townFiles(t)
	r := newRig(t, tripsPath, networkPath)
	r.remedy("Swap the files")
	assert.Equal(t, 3, r.matched())
	assert.Empty(t, r.files.remedies.shown)

	r.open(apptest.Write(t, "z.csv", districts), []string{tripsPath})
	r.settle()
	r.remedy("Use that file as zones")
	assert.Equal(t, "100% in a zone", r.summary.headline.String())

	r.open(filepath.Join(t.TempDir(), "absent.csv"), []string{networkPath})
	r.settle()
	assert.Empty(t, r.files.remedies.shown)
}

func TestTwoColumnsOfIDsThatFitAreAskedAbout(t *testing.T) {
	r := newRig(t, "")
	r.openOnly(analysis.Dropped{
		Stations: apptest.Write(t, "s.csv", "station_id,name,lon,lat\n1,Quay,10,50\n2,Hill,10.02,50\n"),
		Trips:    []string{apptest.Write(t, "t.csv", "start_station_id,from_station_id\n1,2\n1,2\n2,1\n")},
	})
	r.settle()
	r.remedy("Join by from_station_id")
	r.remedy("Use the stations as the network")
	r.busiest.show()
	assert.Equal(t, []string{"1 Hill 2", "2 Quay 1"}, r.busiestLines())

	r.showTripDetails()
	r.settle()
	assert.Equal(t, []string{"", "pickup place"}, r.details.preview.table.cells[0])
}

func TestNoControlsOverlapWithZonesAndRoutes(t *testing.T) {
	networkPath, tripsPath := townFiles(t)
	zones := apptest.Write(t, "z.csv", districts)
	atEachSize(t, func(r *rig, check func(string)) {
		r.drop(apptest.Write(t, "t.csv", zoneTrips))
		check("the refusal")
		r.drop(zones, networkPath)
		r.controls.routes.on.SetChecked(true)
		check("assigned ends")
		r.drop(tripsPath)
		r.analysis.SelectBox(camera.BoxOf(orb.Bound{Min: orb.Point{9, 49}, Max: orb.Point{11, 51}}))
		r.controls.routes.on.SetChecked(true)
		check("an area and routes")
		r.rankBy("Flows along streets")
		check("flows")
		r.point.selectPlace(result.Place{Kind: result.ZonePlace})
		r.point.showTab()
		check("a zone")
		for _, show := range []func(){r.showZoneDetails, r.showTripDetails} {
			show()
			check("details")
			r.dismissDialogs()
		}
	})
}
