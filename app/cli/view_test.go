package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
)

func TestPicturesAreSummarisedAsMatchIs(t *testing.T) {
	// A and B reach each other, and C can only be driven to.
	nodes := apptest.Write(t, "n.csv", "O_ID,O_X,O_Y,D_ID,D_X,D_Y\nA,10,50,B,10.01,50\nB,10.01,50,A,10,50\nB,10.01,50,C,10.02,50\n")
	zones := apptest.Write(t, "z.csv", "id,wkt\n1,\"POLYGON((9 49,10.015 49,10.015 51,9 51,9 49))\"\n")
	trips := apptest.Write(t, "t.csv", `pickup_datetime,pickup_lon,pickup_lat,dropoff_lon,dropoff_lat
2014-01-06 07:00:00,10,50,10.02,50
2014-01-06 07:00:00,10.02,50,10,50
2014-01-06 07:00:00,10,50,10.01,50
2014-01-06 17:00:00,10,50,10.01,50
2014-01-06 17:00:00,10.01,50,10,50
`)
	t.Chdir(t.TempDir())
	summary := func(command string) string {
		log := succeed(t, command+" --routes --hours 7 --compare hours=17", "--nodes", nodes, "--zones", zones, trips).log
		_, afterTime, _ := strings.Cut(log, " s\n")
		lines, _, _ := strings.Cut(afterTime, "Wrote")
		return lines
	}
	want := summary("match --no-rows")
	for _, line := range []string{"2 rows kept in the compared", "In no zone: 1 pickup and 1 drop-off.", "Unreachable: 1 trip", "1 drop-off matched outside"} {
		require.Contains(t, want, line)
	}
	for _, command := range []string{"map -o m.png --size 400x300", "chart -o c.svg", "chart -o c.svg --end dropoff"} {
		assert.Equal(t, want, summary(command), command)
	}
}
