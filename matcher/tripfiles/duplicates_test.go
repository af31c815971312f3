package tripfiles_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/matcher/input"
	"curbside/matcher/tripfiles"
	"curbside/matcher/trips"
)

type trip struct{ Lon, Lat float64 }

// tripsEndingAt returns trips that are always the same, but for the last one's latitude.
func tripsEndingAt(lat float64) []trip {
	var all []trip
	for i := range 500 {
		all = append(all, trip{Lon: float64(i) / 100, Lat: 50})
	}
	return append(all, trip{Lon: 1, Lat: lat})
}

func asCSV(all []trip) []byte {
	text := []byte("lon,lat\n")
	for _, t := range all {
		text = fmt.Appendf(text, "%v,%v\n", t.Lon, t.Lat)
	}
	return text
}

func asParquet(t *testing.T, all []trip) []byte {
	t.Helper()
	var content bytes.Buffer
	require.NoError(t, parquet.Write(&content, all))
	return content.Bytes()
}

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(content)
	require.NoError(t, errors.Join(err, packer.Close()))
	return packed.Bytes()
}

// findAmong returns the listing of a folder that has some files.
func findAmong(t *testing.T, files map[string][]byte) tripfiles.Listing {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		require.NoError(t, os.WriteFile(name, content, 0o600))
	}
	listing, err := tripfiles.Find(t.Context(), []input.Source{{Path: "."}}, trips.Options{})
	require.NoError(t, err)
	return listing
}

func TestOnlyAnIdenticalCopyUnderAnotherNameIsPassedOver(t *testing.T) {
	for ending, encode := range map[string]func([]trip) []byte{
		".csv":        asCSV,
		".csv.gz":     func(all []trip) []byte { return gzipped(t, asCSV(all)) },
		".parquet":    func(all []trip) []byte { return asParquet(t, all) },
		".parquet.gz": func(all []trip) []byte { return gzipped(t, asParquet(t, all)) },
	} {
		t.Run(ending, func(t *testing.T) {
			listing := findAmong(t, map[string][]byte{
				"a" + ending:      encode(tripsEndingAt(51)),
				"b" + ending:      encode(tripsEndingAt(52)),
				"backup" + ending: encode(tripsEndingAt(52)),
			})
			assert.Len(t, listing.Sources, 2)
			assert.Equal(t, []tripfiles.Skipped{{File: "backup" + ending, Reason: tripfiles.Duplicate, Other: "b" + ending}}, listing.Skipped)
		})
	}
}

func TestAPackedCopyIsPassedOverThoughOnlyTheStationsCanTellItsColumns(t *testing.T) {
	text := []byte("n,origin\n1,7\n2,8\n")
	listing := findAmong(t, map[string][]byte{"a.csv": text, "a.csv.gz": gzipped(t, text)})
	assert.Equal(t, []tripfiles.Skipped{{File: "a.csv.gz", Reason: tripfiles.Duplicate, Other: "a.csv"}}, listing.Skipped)
}
