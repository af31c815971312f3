package place_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/internal/fault"
	"curbside/matcher/network"
	"curbside/matcher/place"
	"curbside/matcher/table"
)

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestListsOfStations(t *testing.T) {
	for name, content := range map[string]string{
		"GBFS 1": `{"last_updated":1,"ttl":7,"data":{"stations":[{"station_id":72,"name":"Quay","lat":"50.5","lon":"10.5"}]}}`,
		"GBFS 2": `{"data":{"stations":[{"lon":10.5,"lat":50.5,"name":"Quay","rental_uris":{"web":"x"},"station_id":"72",` +
			`"legacy_id":"9","region_id":"1"}]},"ttl":7,"version":"2.3"}`,
		"GBFS 3": `{"version":"3.0","data":{"stations":[{"station_id":"72","lat":50.5,"lon":10.5,` +
			`"name":[{"language":"en","text":"Quay"},{"text":"Kai","language":"de"}]}]}}`,
		"a row number first":  "FID,Station #,Station Name,Latitude,Longitude\n1,72,Quay,50.5,10.5\n",
		"two ids":             "dock_code,station_number,name,lat,lon\nX,72,Quay,50.5,10.5\n",
		"a date, as in trips": "id,name,lat,lon,start_date\n72,Quay,50.5,10.5,2020-01-01\n",
		"a fare zone":         "id,zone_id,name,lat,lon\n72,1,Quay,50.5,10.5\n72,1,Quay,50.5,10.5\n",
	} {
		stations, err := place.ReadStations(t.Context(), write(t, content), network.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, []string{"72"}, stations.IDs, name)
		assert.Equal(t, []string{"Quay"}, stations.Names, name)
		assert.Equal(t, []orb.Point{{10.5, 50.5}}, stations.Points, name)
	}
}

func TestBadListsAreExplained(t *testing.T) {
	for content, want := range map[string]string{
		`{"ttl":7,"data":{"stations":[{"station_id":"72","is_renting":true}]}}`: "station_information.json",
		`{"data":{"en":{"feeds":[]}},"ttl":7}`:                                  "station_information.json",
		`{"data":{"stations":[{"station_id":"72","lat":50.5,"lon":10.5},{"sta`:  "cut short",
		"id,lat,lon\n72,50.5,10.5\n72,50.6,10.5\n":                              "--stations-id",
		"id,x,y\n72,980000,190000\n":                                            "--stations-crs",
	} {
		_, err := place.ReadStations(t.Context(), write(t, content), network.Options{})
		require.Error(t, err, content)
		assert.Contains(t, fault.WithFlags(err), want)
	}
}

func TestRealStations(t *testing.T) {
	for _, city := range []struct {
		stations, trips, key, dropoffs string
		known                          int
	}{
		{"pittsburgh_stations_2016.csv", "pittsburgh_trips_2016Q1.csv", "Station #", "To station id", 9663},
		{"helsinki_stations.csv", "helsinki_trips_2021-05.csv", "ID", "Return station id", 14676},
	} {
		stations, err := place.ReadStations(t.Context(), apptest.Real(t, "stations/"+city.stations), network.Options{})
		require.NoError(t, err)
		rows, err := csv.NewReader(strings.NewReader(apptest.Read(t, apptest.Real(t, "stations/"+city.trips)))).ReadAll()
		require.NoError(t, err)
		trips := place.Trips{Header: rows[0], Sample: rows[1:200]}
		starts, err := stations.Join(trips, table.Origin, "")
		require.NoError(t, err)
		assert.Equal(t, city.key, starts.Key)
		known := 0
		for _, row := range rows[1:] {
			if int64(starts.Find([]byte(row[starts.Column]))) < int64(stations.Len()) {
				known++
			}
		}
		assert.Equal(t, city.known, known)
		ends, err := stations.Join(trips, table.Destination, "")
		require.NoError(t, err)
		assert.Equal(t, city.dropoffs, trips.Header[ends.Column])
	}

	toronto := apptest.Real(t, "stations/toronto_station_information.json")
	nodes, err := network.Read(t.Context(), toronto, network.Options{})
	require.NoError(t, err)
	assert.Len(t, nodes.IDs, 463)
	assert.Equal(t, "7000", nodes.IDs[0])
	assert.Equal(t, "GBFS", nodes.Inspection.Kind)
	assert.Equal(t, network.Stations, network.Identify(t.Context(), toronto))
}

// Whatever a list holds, reading it explains itself, or gives stations that are found by their ids.
func FuzzStations(f *testing.F) {
	f.Add([]byte("FID,Station #,Station Name,Latitude,Longitude\n1,072,Quay,50.5,10.5\n2,6140.10,Hill,50.6,10.5\n"))
	f.Add([]byte(`{"ttl":7,"data":{"stations":[{"station_id":"72","lat":50.5,"lon":"10.5","name":[{"text":"Quay"}]}]}}`))
	path := filepath.Join(f.TempDir(), "list")
	f.Fuzz(func(t *testing.T, content []byte) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		stations, err := place.ReadStations(t.Context(), path, network.Options{})
		if err != nil {
			require.NotErrorIs(t, err, fault.ErrInternal)
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		require.Len(t, stations.Points, stations.Len())
		for number, id := range stations.IDs {
			found, _ := stations.Find(id)
			require.Equal(t, uint32(number), found, "%q", id)
		}
	})
}
