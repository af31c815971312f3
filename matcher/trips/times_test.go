package trips_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/place"
	"curbside/matcher/trips"
)

// findTimes opens trips that may name the station 7, and finds their times.
func findTimes(t *testing.T, text string) *trips.File {
	t.Helper()
	list := apptest.Write(t, "stations.csv", "station_id,lon,lat\n7,10.1,50.1\n")
	stations, err := place.ReadStations(t.Context(), list, network.Options{})
	require.NoError(t, err)
	source := input.Source{Path: apptest.Write(t, "trips.csv", text)}
	file, err := trips.OpenWith(t.Context(), source, trips.Options{}, trips.Places{Stations: stations})
	require.NoError(t, err)
	t.Cleanup(file.Close)
	file.FindTimes(t.Context())
	return file
}

func TestLaterRowsShowHowTimesAreSpelledHoweverPlacesAreGiven(t *testing.T) {
	for header, cells := range map[string]string{"lon,lat": "10.1,50.1", "start_station_id": "7", "origin": "7"} {
		t.Run(header, func(t *testing.T) {
			withTimes := func(first, last string) string {
				return header + ",start_time\n" + strings.Repeat(cells+","+first+"\n", 5000) + cells + "," + last + "\n"
			}
			file := findTimes(t, withTimes("1/2/2016 8:00", "13/2/2016 8:00"))
			require.NoError(t, file.Ends[trips.Pickup].TimeProblem)
			assert.Equal(t, clock.DayFirst, file.Order)

			file = findTimes(t, withTimes("", "2016-02-13 08:00"))
			require.NoError(t, file.Ends[trips.Pickup].TimeProblem)

			file = findTimes(t, withTimes("2016-02-13 00:00", "2016-02-14 00:00"))
			assert.ErrorContains(t, file.Ends[trips.Pickup].HourProblem, "have no time of day")
		})
	}
}
