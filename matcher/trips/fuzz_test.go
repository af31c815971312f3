package trips_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/internal/fault"
	"curbside/matcher/export"
	"curbside/matcher/input"
)

// Whatever a Parquet file holds, the job explains itself or writes a row for each that it counted.
func FuzzParquet(f *testing.F) {
	type row struct {
		When  time.Time `parquet:"started_at,timestamp(microsecond:local)"`
		Lon   *float64  `parquet:"lon,optional,dict"`
		Lat   float32   `parquet:"lat,split"`
		Fare  int64     `parquet:"fare,decimal(2:10),delta"`
		Note  string    `parquet:"note,dict"`
		Stops []int32   `parquet:"stops,list"`
	}
	rows := []row{{time.Unix(1e9, 0), new(-73.99), 40.75, 650, "a", []int32{1, 2}}, {When: time.Unix(0, 0)}}
	for _, option := range []parquet.WriterOption{
		parquet.DataPageVersion(1), parquet.MaxRowsPerRowGroup(1), parquet.Compression(&parquet.Snappy),
	} {
		var content bytes.Buffer
		require.NoError(f, parquet.Write(&content, rows, option))
		f.Add(content.Bytes())
	}
	path := filepath.Join(f.TempDir(), "trips.parquet")
	job := apptest.JobOf(f, nodes)
	job.Times = true
	f.Fuzz(func(t *testing.T, content []byte) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		job.Trips = []input.Source{{Path: path}}
		var out strings.Builder
		report, err := export.Run(t.Context(), job, apptest.To(&out, export.Options{}), nil)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error)) // which a panic of the Parquet library is turned into
			return
		}
		written, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		require.NoError(t, err)
		require.Len(t, written, 1+int(report.Trips.At(0).Total()))
	})
}
