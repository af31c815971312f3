package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/app/layers"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/matcher"
	"curbside/matcher/trips"
)

// townFiles writes a network in which High Street, 715 m long, joins Mill Lane
// to Abbey Lane, 111 m long. Three trips start on High Street and two on that lane.
// All of them end on Mill Lane.
func townFiles(t *testing.T) (networkPath, tripsPath string) {
	t.Helper()
	street := func(name, coordinates string) string {
		return fmt.Sprintf(`{"type":"Feature","properties":{"name":%q,"maxspeed":"30"},`+
			`"geometry":{"type":"LineString","coordinates":%s}}`, name, coordinates)
	}
	networkPath = apptest.Write(t, "town.geojson", `{"type":"FeatureCollection","features":[`+
		street("Mill Lane", "[[10,50.005],[10,50]]")+","+
		street("High Street", "[[10,50],[10.01,50]]")+","+
		street("Abbey Lane", "[[10.01,50],[10.01,50.001]]")+"]}")
	tripsPath = apptest.Write(t, "t.csv", "pickup_time,pickup_lon,pickup_lat,dropoff_lon,dropoff_lat\n"+
		"2014-01-06 07:00,10.0005,50.0001,10,50.0049\n"+
		"2014-01-06 09:00,10.004,50.0005,10,50.0049\n"+
		"2014-01-06 09:30,10.006,50.0005,10,50.0049\n"+
		"2014-01-06 18:00,10.0101,50.0009,10,50.0049\n"+
		"2014-01-06 18:00,10.0101,50.0008,10,50.0049\n")
	return networkPath, tripsPath
}

// town is a window with the town's trips matched, at the Busiest tab.
func town(t *testing.T, snap matcher.Snap) *rig {
	t.Helper()
	networkPath, tripsPath := townFiles(t)
	r := newRig(t, networkPath, tripsPath)
	r.analysis.SetSnap(snap)
	r.settle()
	r.busiest.show()
	r.settle()
	return r
}

// busiestLines returns each line of the list as "rank name figure".
func (r *rig) busiestLines() (lines []string) {
	r.settle()
	for _, l := range r.busiest.list.lines {
		lines = append(lines, l.rank+" "+l.name+" "+l.figure)
	}
	return lines
}

func (r *rig) typeKey(name fyne.KeyName) {
	r.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name})
	r.settle()
}

func TestBusiestSortsAndSearches(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	assert.Equal(t, []string{"1 High Street 3", "2 Abbey Lane 2"}, r.busiestLines())
	assert.Equal(t, "Mill Lane to Abbey Lane", r.busiest.list.lines[0].detail)
	r.busiest.order.SetSelected("By name")
	assert.Equal(t, []string{"2 Abbey Lane 2", "1 High Street 3"}, r.busiestLines())
	r.busiest.order.SetSelected("Per 100 m")
	assert.Equal(t, []string{"1 Abbey Lane 1.8", "2 High Street 0.4"}, r.busiestLines())

	test.Type(r.Canvas().Focused(), "mill")
	assert.Equal(t, []string{"2 High Street 0.4"}, r.busiestLines())
	assert.Equal(t, "1 of the 2 streets with matched pickups.", r.busiest.intro.String())
	r.tap(r.busiest.copy)
	assert.Equal(t, "rank\tname\tedge_id\tpickups\tpickups_per_100_m\n2\tHigh Street, Mill Lane to Abbey Lane\t1\t3\t0.4\n",
		r.app.Clipboard().Content())

	r.busiest.search.SetText("nowhere")
	assert.Empty(t, r.busiestLines())
	assert.True(t, r.busiest.copy.Disabled())
	r.busiest.show()
	r.typeKey(fyne.KeyEscape)
	assert.Len(t, r.busiestLines(), 2)

	r.analysis.SetSnap(matcher.Snap{})
	assert.Equal(t, []string{"1 Abbey Lane 2", "2 High Street & Mill Lane 1"}, r.busiestLines())
	assert.Equal(t, "By count", r.busiest.order.Selected, "nodes have no length")
}

func TestBusiestFollowsTheRadiusTheFilterAndTheEnd(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	r.analysis.SetRadius(20_00)
	assert.Equal(t, []string{"1 Abbey Lane 2", "2 High Street 1"}, r.busiestLines())
	r.filter.setHours(6, 10)
	assert.Equal(t, []string{"1 High Street 1"}, r.busiestLines())
	r.switchEnd()
	assert.Equal(t, []string{"1 Mill Lane 3"}, r.busiestLines())
	assert.Equal(t, trips.Dropoff, r.busiest.shown.query.view.End)
}

func TestChoosingAPlaceGoesThereAndKeepsTheTab(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	r.busiest.list.Select(1)
	r.settle()
	assert.Equal(t, busiestTab, r.tabs.SelectedIndex())
	assert.Equal(t, layers.Edge(2), *r.mapPanel.content.Marks.Selected[0].Edge)
	inView := r.mapPanel.view.Camera().Grid().Box()
	assert.True(t, inView.Has(camera.Project([2]float64{10.01, 50.0005})))
	assert.False(t, inView.Has(camera.Project([2]float64{10, 50})))

	r.typeKey(fyne.KeyDown) // from the search to the first line
	assert.Equal(t, &result.Place{Kind: result.StreetPlace, Number: 1}, r.point.place)
	r.typeKey(fyne.KeyDown)
	assert.Equal(t, &result.Place{Kind: result.StreetPlace, Number: 2}, r.point.place)
	r.typeKey(fyne.KeyReturn)
	assert.Equal(t, pointTab, r.tabs.SelectedIndex())
	assert.Equal(t, "Abbey Lane, from High Street", r.point.title.String())

	r.open(apptest.Write(t, "n.csv", "id,name,lon,lat\nS1,Harbour,10.01,50.001\n"), r.analysis.TripPaths)
	r.analysis.SetSnap(matcher.Snap{})
	r.settle()
	assert.False(t, r.point.selected(), "the street was another network's")
	r.busiest.show()
	assert.Equal(t, []string{"1 Harbour 2"}, r.busiestLines())
}

func TestBusiestExportsTheCounts(t *testing.T) {
	for table, snap := range map[string]matcher.Snap{"node-counts": {}, "edge-counts": {Edges: true}} {
		r := town(t, snap)
		r.tap(r.busiest.export)
		require.True(t, r.inDialog())
		assert.Equal(t, table, r.export.table.value().summary.Key)
	}
}

func TestAStreetGivesItsAttributesAndItsHours(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	r.click(10.008, 50)
	assert.Equal(t, "High Street, Mill Lane to Abbey Lane", r.point.title.String())
	assert.Equal(t, "3 pickups matched here.", r.point.meaning.String())
	assert.Subset(t, r.point.facts, []fact{{"Matched", "3"}, {"Length", "714.75 m"}, {"maxspeed", "30"}})
	assert.True(t, r.point.hoursBox.Visible())
	assert.Equal(t, "Busiest at 09:00–09:59: 2 pickups", r.point.hours.caption.String())

	r.analysis.SetRadius(20_00)
	r.settle()
	assert.Equal(t, "1 pickup matched here. It is also the nearest to 2 beyond the radius.", r.point.meaning.String())
	assert.Equal(t, "Busiest at 07:00–07:59: 1 pickup", r.point.hours.caption.String())
}

func TestAPickupNamesItsStreetOrItsNode(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	r.click(10.004, 50.0005)
	assert.Contains(t, r.point.facts, fact{"Nearest street", "High Street, Mill Lane to Abbey Lane"})
	assert.False(t, r.point.hoursBox.Visible())
	mark := r.mapPanel.content.Marks.Selected[0]
	assert.Regexp(t, `^55\.\d\d m to High Street$`, mark.Label)
	assert.Equal(t, layers.Edge(1), *mark.Edge)
	assert.InDelta(t, 10.004, mark.Snapped.LonLat().Lon(), 1e-6)
	assert.InDelta(t, 50, mark.Snapped.LonLat().Lat(), 1e-6)

	r.analysis.SetSnap(matcher.Snap{})
	r.settle()
	r.click(10.004, 50.0005)
	assert.Contains(t, r.point.meaning.String(), "The nearest node (High Street & Mill Lane) is ")
	assert.Nil(t, r.mapPanel.content.Marks.Selected[0].Snapped)
}

func TestALongNameIsWrappedAndNotCut(t *testing.T) {
	list := newPlaceList(func(int) {}, func() {})
	test.NewTempApp(t)
	item := newPlaceItem(list)
	short := item.set(placeLine{rank: "1", name: "Broadway", figure: "9"}, rightSide.leastWidth)
	long := item.set(placeLine{rank: "1", name: strings.Repeat("Broadway & ", 8), figure: "9"}, rightSide.leastWidth)
	assert.Greater(t, long, 2*short)
	assert.LessOrEqual(t, item.name.Position().Y+item.name.MinSize().Height, long)
}

func TestTheLegendNeverHidesTheStreetThatIsFlownTo(t *testing.T) {
	for _, width := range []float32{800, 900, 1000, 1280} {
		r := town(t, matcher.Snap{Edges: true})
		r.Resize(fyne.NewSize(width, 570))
		r.layerItem("Nodes by pickups").Action() // the legend grows
		r.settle()
		r.busiest.list.Select(0)
		r.settle()
		panel := r.mapPanel
		street := panel.content.Roads.EdgeBox(*panel.content.Marks.Selected[0].Edge)
		x, y := panel.view.Camera().Grid().Pixel(street.Min)
		legend := panel.legend.root.Size().AddWidthHeight(overlayMargin, overlayMargin)
		assert.True(t, x > float64(legend.Width) || y > float64(legend.Height), "%v: %v, %v is under %v", width, x, y, legend)
	}
}
