package table

import (
	"strings"
	"testing"

	"curbside/internal/fault"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func hasCoordinates(names []string) bool {
	return Find(names, NoEnd, Lon) != nil && Find(names, NoEnd, Lat) != nil
}

// readRows returns each row with | between its fields, the same at every block size.
func readRows(t *testing.T, text string, dialect Dialect) (rows []string, err error) {
	t.Helper()
	for i, size := range []int{defaultBlockBytes, 1, 7, 64} {
		r, openErr := Open(t.Context(), "t.csv", strings.NewReader(text), dialect, hasCoordinates)
		require.NoError(t, openErr)
		r.blockBytes = size
		c := &collector{columns: len(r.Header)}
		scanErr := r.Scan(t.Context(), 2, func() Task { return c })
		var joined []string
		for _, fields := range c.rows {
			joined = append(joined, strings.Join(fields, "|"))
		}
		if i == 0 {
			rows, err = joined, scanErr
		}
		require.Equal(t, rows, joined, "blocks of %d", size)
		require.Equal(t, err, scanErr, "blocks of %d", size)
	}
	return rows, err
}

func TestTwoStrayQuotesAreRefusedAndCanBeReadEitherWay(t *testing.T) {
	cases := map[string]struct {
		text       string
		singleLine []string
	}{
		"far apart": {
			"lon,lat,note\n1.5,2,\"Big sign\n3.5,4,ok\n5.5,6,wheel 26\"\n",
			[]string{`1.5|2|"Big sign`, "3.5|4|ok", `5.5|6|wheel 26"`},
		},
		"on neighbouring lines, in the first column": {
			"note;lon;lat\r\n\"Big;1.5;2\r\n26\";3.5;4\r\n",
			[]string{`"Big|1.5|2`, `26"|3.5|4`},
		},
		"ditto marks beside a quoted separator": {
			"lon,lat,note,place\n1.5,2,\",here\n3.5,4,\",\"a, b\"\n",
			[]string{`1.5|2|"|here`, `3.5|4|"|a, b`},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := readRows(t, c.text, Dialect{})
			require.ErrorContains(t, err, "t.csv, line 2: a quote opens in this row and closes on a later line")
			require.Contains(t, fault.WithFlags(err), "--quotes single-line")

			rows, err := readRows(t, c.text, Dialect{Quotes: SingleLine})
			require.NoError(t, err)
			assert.Equal(t, c.singleLine, rows)

			rows, err = readRows(t, c.text, Dialect{Quotes: MultiLine})
			require.NoError(t, err)
			assert.Len(t, rows, 1)
		})
	}
}

func TestAnAddressOfSeveralLinesIsOneCell(t *testing.T) {
	rows, err := readRows(t, "lon,lat,note\n1.5,2,\"Flat 2\n12, High Street, Leeds\nLS1\"\n", Dialect{})
	require.NoError(t, err)
	assert.Equal(t, []string{"1.5|2|Flat 2\n12, High Street, Leeds\nLS1"}, rows)
}

func TestARepeatedHeaderIsNoRow(t *testing.T) {
	for name, text := range map[string]string{
		"as it is":              "id,lon,lat\na,1.5,2\nid,lon,lat\nb,3.5,4\n",
		"at once, and last":     "id,lon,lat\nid,lon,lat\na,1.5,2\nb,3.5,4\nid,lon,lat",
		"spelled another way":   "id,lon,lat\na,1.5,2\n\ufeff\"ID\", Lon ,\"LAT\",\r\nb,3.5,4\n",
		"with its title":        "Trips,2014\nid,lon,lat\na,1.5,2\nTrips,2014\nid,lon,lat\nb,3.5,4\n",
		"among quoted numbers ": "id,lon,lat\na,\"1.5\",\"2\"\nid,lon,lat\nb,\"3.5\",\"4\"\n",
	} {
		rows, err := readRows(t, text, Dialect{})
		require.NoError(t, err, name)
		assert.Equal(t, []string{"a|1.5|2", "b|3.5|4"}, rows, name)
	}
}

func TestADifferentSecondHeaderIsRefused(t *testing.T) {
	for _, header := range []string{"id,lat,lon", "lat,lon,id", "id,longitude,latitude,fare", "id;lat;lon"} {
		rows, err := readRows(t, "id,lon,lat\na,1.5,2\n"+header+"\nb,3.5,4\n", Dialect{})
		require.ErrorContains(t, err, "t.csv, line 3: this is a second header", header)
		assert.Equal(t, []string{"a|1.5|2"}, rows)
	}
}

func TestARowOfWordsIsStillARow(t *testing.T) {
	rows, err := readRows(t, "id,lon,lat\na,1.5,2\nid,NA,NA\nb,east,north\n", Dialect{})
	require.NoError(t, err)
	assert.Equal(t, []string{"a|1.5|2", "id|NA|NA", "b|east|north"}, rows)
}

func TestACellOfTwoLinesInTheFirstColumnIsNoPairOfStrayQuotes(t *testing.T) {
	rows, err := readRows(t, "note,lon,lat\n\"Big\nsign\",1.5,2\n", Dialect{})
	require.NoError(t, err)
	assert.Equal(t, []string{"Big\nsign|1.5|2"}, rows)
}
