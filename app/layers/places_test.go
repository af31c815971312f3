package layers

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/matcher"
	"curbside/matcher/network"
	"curbside/matcher/place"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// townZones are West, from x = 10 to 110 in townView, and East, from there to 290. Both run from y = 20 to 180.
func townZones(t *testing.T) *zone.Set {
	t.Helper()
	box := func(left, right int) orb.MultiPolygon {
		return orb.MultiPolygon{orb.Bound{Min: townPlace(left, 180), Max: townPlace(right, 20)}.ToPolygon()}
	}
	zones, err := zone.New([]string{"1", "2"}, []string{"West", "East"}, []orb.MultiPolygon{box(10, 110), box(110, 290)})
	require.NoError(t, err)
	return zones
}

func townTrips(from, to, count int) string {
	a, b := townPlace(from, 100), townPlace(to, 100)
	return strings.Repeat(fmt.Sprintf("%.7f,%.7f,%.7f,%.7f\n", a.Lon(), a.Lat(), b.Lon(), b.Lat()), count)
}

// placedTown has townZones, and a street at y = 100 with nodes at x = 50, 150 and 250. Of the
// trips, 60 go from the first to the last and 20 from the second to the first; 20 start in East, far from any.
func placedTown(t *testing.T, change func(*matcher.Job), shown ...Key) Map {
	t.Helper()
	oneWay := func(from, to string) network.Link {
		return network.Link{From: from, To: to, Direction: network.Forward}
	}
	roads := roadsOf(t, []orb.Point{townPlace(50, 100), townPlace(150, 100), townPlace(250, 100)},
		oneWay("0", "1"), oneWay("1", "0"), oneWay("1", "2"), oneWay("2", "1"))
	rows := "pickup_lon,pickup_lat,dropoff_lon,dropoff_lat\n" + townTrips(50, 250, 60) + townTrips(150, 50, 20) + townTrips(200, 250, 20)
	job := apptest.Job(t, apptest.Write(t, "n.csv", "id,lon,lat\na,-73.98,40.75\n"), apptest.Write(t, "t.csv", rows))
	job.Network = roads.Network
	job.Zones = townZones(t)
	job.Reading.Dropoffs = true
	if change != nil {
		change(&job)
	}
	matched, err := result.Collect(t.Context(), job, nil)
	require.NoError(t, err)
	m := Map{Shown: shown}
	if job.Network != nil {
		m.Roads = roads
	}
	m.SetView(matched.View(20_00, job.Filter, trips.Pickup))
	require.NoError(t, m.Complete(t.Context()))
	return m
}

func TestAZoneHasTheColourThatTheKeyGivesItsMeasure(t *testing.T) {
	for key, want := range map[Key][2]string{
		"zones":            {"50+", "20"},  // 60 and 40
		"zones-per-km2":    {"1k+", "200"}, // about 1,150 and 425
		"zones-match-rate": {"95%", "50%"}, // 100% and 50%
	} {
		m := placedTown(t, nil, key)
		picture := draw(t, townView, m)
		colours := map[string]color.NRGBA{}
		for _, symbol := range keyTo(t, key, townView, m).Symbols {
			colours[symbol.Label] = symbol.Colour
		}
		assert.Equal(t, color.RGBAModel.Convert(colours[want[0]]), picture.At(60, 50), key)
		assert.Equal(t, color.RGBAModel.Convert(colours[want[1]]), picture.At(200, 50), key)
		assert.Equal(t, background, picture.At(200, 190))
	}
}

func TestAZoneIsPickedAndNamedWhereNothingSmallerIs(t *testing.T) {
	m := placedTown(t, nil, networkKey, zoneOutlinesKey)
	assert.Equal(t, background, draw(t, townView, m).At(60, 50))
	assert.NotEqual(t, background, draw(t, townView, m).At(110, 50))
	assert.Equal(t, Zone(0), m.Pick(townClick(60, 50)))
	assert.Equal(t, Node(0), m.Pick(townClick(56, 100)))
	assert.Nil(t, m.Pick(townClick(60, 195)))
	assert.Equal(t, "West", m.TipAt(townClick(56, 100)).Zone)

	m.Shown = m.Shown.Switched("zones", true)
	assert.Equal(t, Zone(0), m.Pick(townClick(56, 100)))
	tip := m.TipAt(townClick(200, 50))
	assert.Equal(t, "East", tip.Name)
	assert.Regexp(t, `^40 pickups · 42\d per km² · 50.0% matched$`, tip.Count)

	m.Marks.Selected = []Selected{{Zone: new(Zone(1))}}
	assert.Equal(t, pixelOf(selectedColour), draw(t, townView, m).At(290, 50))
}

func TestWithoutANetworkOrPositionsTheZonesAreTheMap(t *testing.T) {
	m := placedTown(t, func(job *matcher.Job) { job.Network = nil })
	assert.Equal(t, Set{"zones"}, Usual(m.Features()))
	assert.Equal(t, []string{"100% of 100 pickups in a zone"}, m.Legend().Notes)

	m = placedTown(t, func(job *matcher.Job) {
		job.Trips[0].Path = apptest.Write(t, "ids.csv", "PULocationID,DOLocationID\n"+strings.Repeat("1,2\n", 30))
	}, matchedKey, nodesKey)
	assert.Equal(t, Set{networkKey, "zones"}, Usual(m.Features()))
	legend := m.Legend()
	require.Len(t, legend.Entries, 1)
	assert.Equal(t, "Assigned to nodes", legend.Entries[0].Label)
	assert.Contains(t, legend.Notes[0], "at random")
	picture := draw(t, townView, m)
	assert.Equal(t, background, picture.At(50, 100), "an assigned count is hollow, and is no dot")
	assert.NotEqual(t, background, picture.At(50, 100-int(newNodeSizes(&m, townView).radius(0))))
	assert.Contains(t, m.TipAt(townClick(50, 100)).Count, "30 pickups, assigned")
}

func TestAStreetIsAsWideAsItsFlowInBothDirections(t *testing.T) {
	m := placedTown(t, func(job *matcher.Job) { job.Routes.On = true }, flowsKey)
	picture := draw(t, townView, m)
	width := func(x int) (pixels float64) {
		ink := func(y int) float64 { return float64(picture.RGBAAt(x, 0).G) - float64(picture.RGBAAt(x, y).G) }
		for y := range townView.Height {
			pixels += ink(y) / ink(100)
		}
		return pixels
	}
	key := keyTo(t, flowsKey, townView, m)
	busiest := key.Symbols[len(key.Symbols)-1]
	assert.Equal(t, "80", busiest.Label)
	assert.Equal(t, color.RGBAModel.Convert(busiest.Colour), picture.At(100, 100))
	assert.InDelta(t, busiest.Size, width(100), 0.5)
	assert.InDelta(t, busiest.Size*60/80, width(200), 0.5)
	assert.Equal(t, "80 routed trips", m.TipAt(townClick(100, 100)).Count)
	assert.Contains(t, m.Legend().Notes, "80 trips on shortest paths")

	m.Flows = nil
	assert.Equal(t, "Routing…", keyTo(t, flowsKey, townView, m).Caption)
}

func TestArcsJoinTheStrongestPairsOrThoseOfOnePlace(t *testing.T) {
	m := placedTown(t, nil, nodePairsKey)
	picture := draw(t, townView, m)
	assert.Equal(t, pixelOf(arcColour), picture.At(150, 78), "from the first node to the last")
	assert.NotEqual(t, background, picture.At(100, 111), "back from the second")
	assert.Equal(t, "top 2 pairs: 100% of trips", keyTo(t, nodePairsKey, townView, m).Caption)

	m.Origin = &result.Place{Kind: result.NodePlace, Number: 1}
	assert.Equal(t, background, draw(t, townView, m).At(100, 111), "until its own pairs are ready")
	require.NoError(t, m.Complete(t.Context()))
	picture = draw(t, townView, m)
	assert.Equal(t, background, picture.At(150, 78))
	assert.Equal(t, pixelOf(arcColour), picture.At(100, 111))

	m = placedTown(t, nil, zonePairsKey)
	assert.Equal(t, "top 2 pairs: 80.0% of trips", keyTo(t, zonePairsKey, townView, m).Caption, "the rest stay within East")
}

func TestATripsPathTakesThePlaceOfTheLineBetweenItsEnds(t *testing.T) {
	m := placedTown(t, nil)
	path := []camera.Point{camera.Project(townPlace(50, 150)), camera.Project(townPlace(50, 40)), camera.Project(townPlace(250, 40))}
	m.Marks.Selected = []Selected{{End: &path[0]}, {End: &path[2]}, {Path: path}}
	picture := draw(t, townView, m)
	assert.Equal(t, pixelOf(selectedColour), picture.At(150, 40))
	for x := 130; x < 170; x++ {
		require.Equal(t, background, picture.At(x, 95))
	}
}

func TestTheAreaIsOutlinedAndFitFollowsIt(t *testing.T) {
	southWest, northEast := townPlace(30, 120), townPlace(70, 80)
	m := placedTown(t, func(job *matcher.Job) {
		job.Filter.Within.Shape = fmt.Sprintf("%v,%v,%v,%v", southWest.Lon(), southWest.Lat(), northEast.Lon(), northEast.Lat())
	})
	assert.Less(t, draw(t, townView, m).RGBAAt(70, 100).R, uint8(60))
	assert.Equal(t, camera.BoxOf(orb.Bound{Min: southWest, Max: northEast}), m.Extent())
	assert.True(t, m.Home().Has(camera.Project(townPlace(250, 100))))

	picture := draw(t, townView, placedTown(t, func(job *matcher.Job) { job.Filter.Within.Zones = "2" }))
	assert.Less(t, picture.RGBAAt(290, 100).R, uint8(60))
	assert.Equal(t, background, picture.At(10, 100))
}

func TestAStationIsRingedAndNamed(t *testing.T) {
	m := placedTown(t, nil, stationsKey)
	at := townPlace(80, 60)
	path := apptest.Write(t, "s.csv", fmt.Sprintf("id,name,lon,lat\n7,Market,%.7f,%.7f\n", at.Lon(), at.Lat()))
	stations, err := place.ReadStations(t.Context(), path, network.Options{})
	require.NoError(t, err)
	m.SetPlaces(nil, stations)
	picture := draw(t, townView, m)
	assert.Equal(t, background, picture.At(80, 60))
	assert.Less(t, picture.RGBAAt(83, 60).R, uint8(160))
	assert.Equal(t, Tip{Name: "Market"}, m.TipAt(townClick(82, 61)))
}

func TestAChoiceFollowsWhatTheMapHasAndKeepsWhatTheUserAskedFor(t *testing.T) {
	var choice Choice
	choice.Follow(streetsNeed)
	choice.Switch(streetsPer100Key, true)
	choice.Switch(unmatchedKey, false)
	choice.Follow(streetsNeed | HasRoutes)
	assert.ElementsMatch(t, Set{matchedKey, networkKey, flowsKey}, choice.Shown)
	choice.Follow(streetsNeed | HasRoutes)
	assert.True(t, choice.Shown.Has(flowsKey))
	choice.Switch(flowsKey, false)
	choice.Follow(streetsNeed | HasRoutes)
	assert.ElementsMatch(t, Set{matchedKey, networkKey}, choice.Shown)

	choice.Switch(nodePairsKey, true)
	withPairs := HasNetwork | HasPositions | HasZones | HasDropoffs
	choice.Follow(withPairs | HasSelectedZone)
	assert.True(t, choice.Shown.Has(zonePairsKey))
	choice.Follow(withPairs)
	assert.ElementsMatch(t, Set{matchedKey, networkKey, zoneOutlinesKey, nodePairsKey}, choice.Shown)
}
