package sample

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/paulmach/orb"

	"curbside/internal/sphere"
)

const (
	avenues, streets         = 20, 200
	avenueGap, streetGap     = 170.0, 80.0 // metres
	tilt                     = 29 * math.Pi / 180
	originLon, originLat     = -74.0260, 40.7090
	metresPerDegreeLatitude  = sphere.EarthRadius * math.Pi / 180
	parkWest, parkEast       = 5, 10
	parkSouth, parkNorth     = 92, 143
	metresPerDegreeLongitude = metresPerDegreeLatitude * 0.7576
)

// A gridPoint is a place on the grid, counted in avenues and streets.
type gridPoint struct{ avenue, street float64 }

func (s gridPoint) point() orb.Point {
	across, up := s.avenue*avenueGap, s.street*streetGap
	sin, cos := math.Sincos(tilt)
	return orb.Point{
		originLon + (across*cos+up*sin)/metresPerDegreeLongitude,
		originLat + (up*cos-across*sin)/metresPerDegreeLatitude,
	}
}

// shores returns the avenues at which a street meets the water.
func shores(street float64) (west, east float64) {
	return max(0, 4-street/12), min(avenues-1, 7+street*0.6, 5+(streets-street)*0.25)
}

// onIsland reports whether s is on the island, which narrows at both ends,
// and not inside its park.
func (s gridPoint) onIsland() bool {
	west, east := shores(s.street)
	inPark := s.avenue > parkWest && s.avenue < parkEast && s.street > parkSouth && s.street < parkNorth
	return s.street >= 0 && s.street <= streets-1 && s.avenue >= math.Ceil(west) && s.avenue <= math.Floor(east) && !inPark
}

func writeNetwork(out io.Writer) error {
	text := bufio.NewWriter(out)
	node := func(s gridPoint) string {
		p := s.point()
		return fmt.Sprintf("%d,%.6f,%.6f", int(s.street*avenues+s.avenue), p.Lon(), p.Lat())
	}
	write := func(from, to gridPoint, r road) {
		fmt.Fprintf(text, "%s,%s,%s,%s,%s,%s,synthetic\n", node(from), node(to), r.name, r.highway, r.oneway, r.tunnel)
	}
	fmt.Fprintln(text, "O_ID,O_X,O_Y,D_ID,D_X,D_Y,name,highway,oneway,tunnel,data")
	for i := range avenues * streets {
		from := gridPoint{float64(i % avenues), float64(i / avenues)}
		if !from.onIsland() {
			continue
		}
		if east := (gridPoint{from.avenue + 1, from.street}); east.onIsland() {
			write(from, east, streetBlock(from))
		}
		if north := (gridPoint{from.avenue, from.street + 1}); north.onIsland() {
			write(from, north, avenueBlock(from))
		}
	}
	write(gridPoint{parkWest, tunnelStreet}, gridPoint{parkEast, tunnelStreet}, parkTunnel)
	return text.Flush()
}
