package matcher_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/export"
	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

// Whatever the trips hold, the job explains itself or writes a rectangular
// table with a row for each row that it counted.
func FuzzTrips(f *testing.F) {
	for _, seed := range []string{
		"when,lon,lat\n2014-01-09 20:45,-73.99,40.75\r\n\"a\"\"\nb\",0,0,x\n=1,,", "Title\n\ntime;x;y\n4/1/2014 8 PM;-73,99;40,75\n",
		"7 40.75  -73.99\n\"8 9\" 1 2", "geom|n\nPOINT (-73.99 40.75)|1\n", "\xff\xfex\x00,\x00y\x00\n\x001\x00",
	} {
		f.Add([]byte(seed))
	}
	job := apptest.JobOf(f, manhattan)
	job.Times = true
	f.Fuzz(func(t *testing.T, text []byte) {
		var out strings.Builder
		job.Trips = []input.Source{{Path: "t.csv", Stream: bytes.NewReader(text)}}
		report, err := export.Run(t.Context(), job, apptest.To(&out, export.Options{}), nil)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 1+int(report.Trips.At(0).Total()))
	})
}

// Whatever a network file holds, reading it explains itself or gives nodes.
func FuzzNetworks(f *testing.F) {
	f.Add([]byte("O_ID,O_X,O_Y,D_ID,D_X,D_Y\n1,2,3,4,5,6\n"))
	f.Add([]byte("a,139.5,35.5\nb,,\n"))
	for _, name := range []string{"roads.csv", "roads.geojson", "stops.geojson", "roads.osm", "roads.osm.pbf", "roads.shp", "stops.zip"} {
		f.Add([]byte(apptest.Read(f, "network/testdata/"+name)))
	}
	path := filepath.Join(f.TempDir(), "n")
	f.Fuzz(func(t *testing.T, content []byte) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		if n, err := network.Read(t.Context(), path, network.Options{}); err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
		} else {
			require.NotEmpty(t, n.Points)
		}
	})
}
