package tripfiles_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/matcher/input"
	"curbside/matcher/tripfiles"
	"curbside/matcher/trips"
)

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

func TestAPlainCopyUnderAnUnlikeNameIsRead(t *testing.T) {
	text := []byte("lon,lat\n")
	for i := range 500 {
		text = fmt.Appendf(text, "%v,50\n", float64(i)/100)
	}
	listing := findAmong(t, map[string][]byte{"january.csv": text, "february.csv": text})
	assert.Len(t, listing.Sources, 2)
	assert.Empty(t, listing.Skipped)
}

func TestAPackedCopyIsPassedOverThoughOnlyTheStationsCanTellItsColumns(t *testing.T) {
	text := []byte("n,origin\n1,7\n2,8\n")
	listing := findAmong(t, map[string][]byte{"a.csv": text, "a.csv.gz": gzipped(t, text)})
	assert.Equal(t, []tripfiles.Skipped{{File: "a.csv.gz", Reason: tripfiles.Duplicate, Other: "a.csv"}}, listing.Skipped)
}
