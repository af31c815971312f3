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
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

func atHour(hour int) clock.Period { return clock.Period{SkipHours: clock.SkipOutside(hour, hour, 24)} }

// commuterTown has townZones, and a street in each at y = 100. At the node at x = 50 there
// are 600 trips at 8 o'clock and 1 at 18; at that at x = 250 there are 1 and 6.
func commuterTown(t *testing.T, snap matcher.Snap, shown ...Key) Map {
	t.Helper()
	roads := roadsOf(t, []orb.Point{townPlace(50, 100), townPlace(100, 100), townPlace(200, 100), townPlace(250, 100)},
		network.Link{From: "0", To: "1"}, network.Link{From: "2", To: "3"})
	rows := func(hour, x, count int) string {
		return strings.Repeat(fmt.Sprintf("2014-01-06 %02d:00,%.7f,%.7f\n", hour, townPlace(x, 100).Lon(), townPlace(x, 100).Lat()), count)
	}
	rides := "pickup_time,lon,lat\n" + rows(8, 50, 600) + rows(18, 50, 1) + rows(8, 250, 1) + rows(18, 250, 6)
	job := apptest.JobOf(t, "id,lon,lat\na,-73.98,40.75\n", rides)
	job.Network = roads.Network
	job.Zones = townZones(t)
	job.Snap = snap
	matched, err := result.Collect(t.Context(), job, nil)
	require.NoError(t, err)
	m := Map{Data: Data{Roads: roads, Scales: new(Scales)}, Shown: shown}
	m.SetView(matched.View(20_00, job.Filter, trips.Pickup))
	return m
}

func compared(m Map) Map {
	m.View = m.View.During(atHour(8))
	m.Comparison = m.View.Compare(atHour(18))
	return m
}

func TestAStreetOrAZoneHasTheColourThatTheKeyGivesItsDifference(t *testing.T) {
	for _, key := range []Key{"street-difference", "zone-difference"} {
		m := compared(commuterTown(t, onEdges, key))
		drawn := keyTo(t, key, townView, m)
		require.Equal(t, []string{"≤−500", "≤−100", "<0", ">0", "≥100", "≥500"}, labels(drawn))
		assert.Equal(t, "18:00–18:59 minus 08:00–08:59", drawn.Caption)
		picture := draw(t, townView, m)
		assert.Equal(t, color.RGBAModel.Convert(drawn.Symbols[0].Colour), picture.At(75, 100), key)
		assert.Equal(t, color.RGBAModel.Convert(drawn.Symbols[3].Colour), picture.At(225, 100), key)
	}
}

func TestANodesDiscHasTheAreaAndTheSignOfItsDifference(t *testing.T) {
	m := compared(commuterTown(t, matcher.Snap{}, "node-difference"))
	sizes := differenceSizes(&m, townView)
	assert.InDelta(t, 599.0/5, sizes.radius(0)*sizes.radius(0)/(sizes.radius(3)*sizes.radius(3)), 1e-6)
	picture := draw(t, townView, m)
	assert.Greater(t, picture.RGBAAt(50, 100).R, picture.RGBAAt(50, 100).B, "brown")
	assert.Less(t, picture.RGBAAt(250, 100).R, picture.RGBAAt(250, 100).B, "teal")
	assert.Equal(t, background, picture.At(100, 100))
	assert.Equal(t, []string{"−500", "−100", "+100", "+500"}, labels(keyTo(t, "node-difference", townView, m)))
	assert.Equal(t, "600 in 08:00–08:59 · 1 in 18:00–18:59 · −599", m.TipAt(townClick(60, 100)).Count)
	assert.Contains(t, m.Legend().Notes, "Second period, 18:00–18:59: 100% of 7 pickups within 20 m of a node")
}

func TestAComparisonOfAnotherNetworkIsNotDrawn(t *testing.T) {
	m := commuterTown(t, matcher.Snap{}, "node-difference")
	m.Comparison = compared(commuterTown(t, matcher.Snap{})).Comparison
	assert.Equal(t, background, draw(t, townView, m).At(50, 100))
}

func TestAComparisonTakesTheUsualLayersPlaceAndGivesItBack(t *testing.T) {
	const has = HasNetwork | HasPositions | HasZones
	var choice Choice
	choice.Follow(has)
	usual := choice.Shown
	choice.Follow(has | HasComparison)
	assert.ElementsMatch(t, Set{networkKey, zoneOutlinesKey, "node-difference"}, choice.Shown)
	choice.Switch("zone-difference", true)
	choice.Follow(has)
	assert.ElementsMatch(t, usual, choice.Shown)
}

func TestEveryStepHasTheKeysOfTheFullest(t *testing.T) {
	for _, key := range []Key{matchedKey, nodesKey, streetsKey, "zones"} {
		m := commuterTown(t, onEdges, key)
		whole := m.View
		alone := func(hour int) Map {
			step := m
			step.View = whole.During(atHour(hour))
			step.Scales = new(Scales)
			return step
		}
		fullest := keyTo(t, key, townView, alone(8))
		require.NotEqual(t, fullest, keyTo(t, key, townView, alone(18)), key)

		steps, err := whole.Steps(t.Context(), result.HourSteps)
		require.NoError(t, err)
		quiet := alone(18)
		quiet.Steps = steps
		assert.Equal(t, fullest, keyTo(t, key, townView, quiet), key)
	}
}

func TestADifferenceLayerThatDoesNotApplyChangesNothing(t *testing.T) {
	plain := compared(commuterTown(t, matcher.Snap{}, networkKey, nodesKey))
	chosen := plain
	chosen.Shown = plain.Shown.Switched("street-difference", true) // but the trips are matched to nodes
	assert.Equal(t, plain.Legend(), chosen.Legend())
}
