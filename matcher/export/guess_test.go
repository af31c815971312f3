package export_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/aggregate"
	"curbside/matcher/export"
	"curbside/matcher/input"
)

// manyRows are more than the types are guessed from.
const manyRows = 60_000

func TestALateCellChangesItsColumnsType(t *testing.T) {
	for _, c := range []struct{ usual, late, wantType, wantText string }{
		{usual: "7", late: "7.5", wantType: "DOUBLE", wantText: "7.5"},
		{usual: "7", late: "007", wantType: "STRING", wantText: "007"},
		{usual: "7", late: "NA", wantType: "INT(64,true)", wantText: ""},
		{usual: "", late: "7", wantType: "INT(64,true)", wantText: "7"},
		{usual: "6.5", late: "-07.5", wantType: "STRING", wantText: "-07.5"},
		{usual: "6.5", late: "+7.5", wantType: "STRING", wantText: "+7.5"},
		{usual: "6.5", late: "1e-999", wantType: "STRING", wantText: "1e-999"},
		{usual: "6.5", late: "9007199254740993", wantType: "STRING", wantText: "9007199254740993"},
		{usual: "6.5", late: `"1,250"`, wantType: "STRING", wantText: `"1,250"`},
		{usual: "6.5", late: "-1234.5", wantType: "DOUBLE", wantText: "-1234.5"},
		{usual: "6.7000000000000002", late: "6.7000000000000003", wantType: "STRING", wantText: "6.7000000000000003"},
		{usual: "2014-01-09", late: "2014-01-09 20:45", wantType: "TIMESTAMP(false)", wantText: "2014-01-09 20:45:00"},
	} {
		t.Run(c.usual+" then "+c.late, func(t *testing.T) {
			t.Parallel()
			job := apptest.JobOf(t, oneNode, "lon,lat,fare\n"+strings.Repeat("1,2,"+c.usual+"\n", manyRows)+"1,2,"+c.late+"\n")
			options := export.Options{Columns: []string{"lon", "lat", "fare"}, Verbatim: true}
			path := saved(t, job, "out.parquet", options)
			assert.Equal(t, "fare "+c.wantType, parquetTypes(t, path)[2])

			text, _ := apptest.Export(t, apptest.Job(t, job.Network.Path, path), options)
			lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
			require.Len(t, lines, 1+manyRows+1)
			assert.Equal(t, "1,2,"+c.wantText, lines[1+manyRows])
		})
	}
}

func TestRowsThatAreWrittenAgainLeaveNoTraceOfTheFirstTry(t *testing.T) {
	job := apptest.JobOf(t, oneNode, "lon,lat,x\n"+strings.Repeat("1,2,7\n", 2*manyRows)+"1,2,seven\n")
	folder := t.TempDir()
	var counts bytes.Buffer
	plan := export.Plan{
		Rows:    filepath.Join(folder, "out.geojson"),
		Options: export.Options{Columns: []string{"x"}, Split: manyRows},
		Tables:  []export.Table{{Path: export.Stdout, Summariser: aggregate.NodeCounts(job, 0)}},
		Stdout:  &counts,
	}
	report, err := export.Run(t.Context(), job, plan, nil)
	require.NoError(t, err)
	assert.EqualValues(t, 2*manyRows+1, report.Outputs[0].Rows)
	assert.Contains(t, counts.String(), ",120001\n")
	assert.Equal(t, manyRows, strings.Count(apptest.Read(t, export.PartName(plan.Rows, 1)), `{"x":"7"}`))

	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, entries, 4, "three parts and their manifest")
}

func TestAPackedPipeGivesTheSameFileAsTripsWhoseTypesAreGuessed(t *testing.T) {
	for _, last := range []string{"7", "7.5"} {
		trips := []byte("lon,lat,fare\n")
		for row := range 4 * manyRows {
			trips = fmt.Appendf(trips, "1,2,%d\n", row)
		}
		trips = append(trips, "1,2,"+last+"\n"...)
		job := apptest.JobOf(t, oneNode, string(trips))
		want := apptest.Read(t, saved(t, job, "guessed.parquet", export.Options{}))

		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write(trips)
		require.NoError(t, errors.Join(err, packer.Close()))
		job.Trips = []input.Source{{Path: "a pipe", Stream: &packed}}
		got := apptest.Read(t, saved(t, job, "piped.parquet", export.Options{}))
		assert.True(t, bytes.Equal([]byte(want), []byte(got)), last)
	}
}
