package nearest

import (
	"math"

	"github.com/paulmach/orb"
)

// EarthRadius is the mean radius of the Earth in metres. orb.EarthRadius is
// the equatorial one, 0.11% larger.
const EarthRadius = 6_371_008.8

const radiansPerDegree = math.Pi / 180

// Distance returns the great-circle distance in metres between two points
// given in degrees. It defines what "nearest" means: every shortcut in this
// package yields to it in a close call.
func Distance(a, b orb.Point) float64 {
	// Subtracting in degrees is exact for nearby points, so that two nodes
	// placed symmetrically about a point really tie.
	across := math.Sin(math.Remainder(a.Lon()-b.Lon(), 360) * (radiansPerDegree / 2))
	along := math.Sin((a.Lat() - b.Lat()) * (radiansPerDegree / 2))
	haversine := along*along + cosLatitude(a)*cosLatitude(b)*across*across
	return 2 * EarthRadius * math.Asin(math.Sqrt(min(haversine, 1)))
}

// cosLatitude is exactly 0 at a pole, where all longitudes are one spot.
func cosLatitude(p orb.Point) float64 {
	return math.Sin((90 - math.Abs(p.Lat())) * radiansPerDegree)
}

// Centimetres rounds a distance in metres up to whole centimetres: it returns
// the least n for which metres <= n/100.
func Centimetres(metres float64) uint32 {
	// The product is itself rounded, so check the candidate by dividing.
	n := math.Round(metres * 100)
	if metres > n/100 {
		n++
	}
	return uint32(n)
}

// chordCentimetres gives the [Centimetres] of a distance from its squared
// chord on the unit sphere. It declines distances so near a whole centimetre
// that the chord's error could matter, and those near the antipode, where the
// chord hardly grows with the distance.
func chordCentimetres(chord2 float64) (uint32, bool) {
	const (
		short, long = 0.01, 3.75 // squared chords of about 640 and 16,800 km
		doubt       = 2 * tolerance * EarthRadius * 100
	)
	arc := math.Sqrt(chord2)
	if chord2 < short { // the series of the line below
		arc *= 1 + chord2*(1.0/24+chord2*(3.0/640+chord2*(5.0/7168+chord2*(35.0/294912))))
	} else {
		arc = 2 * math.Asin(arc/2)
	}
	cm := arc * (EarthRadius * 100)
	low, high := int64(cm+(1-doubt)), int64(cm+(1+doubt))
	return uint32(high), low == high && chord2 < long
}
