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

// Squared chords of about 640 and 16,800 km. Past the second, near the
// antipode, a chord hardly grows with the distance.
const shortChord2, longChord2 = 0.01, 3.75

// shortArc returns the arc of a chord up to shortChord2, by the series of 2·asin(chord/2).
func shortArc(chord, chord2 float64) float64 {
	return chord * (1 + chord2*(1.0/24+chord2*(3.0/640+chord2*(5.0/7168+chord2*(35.0/294912)))))
}

// margin is how many centimetres the error of a chord could move an arc.
const margin = 2 * tolerance * EarthRadius * 100

// wholeCentimetres gives the [Centimetres] of an arc that was found from a
// chord. It is not sure of one so near a whole centimetre that the chord's
// error could matter.
func wholeCentimetres(arc float64) (cm uint32, sure bool) {
	exact := arc * (EarthRadius * 100)
	low, high := int64(exact+(1-margin)), int64(exact+(1+margin))
	return uint32(high), low == high
}
