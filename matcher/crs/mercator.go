package crs

import (
	"math"
	"math/cmplx"

	"github.com/wroge/wgs84"
)

// transverseMercator replaces the library's inverse, which is metres out at
// the edge of a UTM zone, with Krüger's series, which is within a millimetre.
type transverseMercator struct {
	wgs84.Projection
	lon, east, north, radius float64
}

// The third flattening of GRS 80, and the series' coefficients.
const (
	n1 = 1 / (2*298.257222101 - 1)
	n2 = n1 * n1
	n3 = n2 * n1
	n4 = n3 * n1

	meridianRadius = wgs84.A / (1 + n1) * (1 + n2/4 + n4/64)
)

var (
	toRectifying = [...]float64{-3*n1/2 + 9*n3/16, 15*n2/16 - 15*n4/32, -35 * n3 / 48, 315 * n4 / 512}
	toSphere     = [...]float64{n1/2 - 2*n2/3 + 37*n3/96 - n4/360, n2/48 + n3/15 - 437*n4/1440, 17*n3/480 - 37*n4/840, 4397 * n4 / 161280}
	toGeodetic   = [...]float64{2*n1 - 2*n2/3 - 2*n3 + 116*n4/45, 7*n2/3 - 8*n3/5 - 227*n4/45, 56*n3/15 - 136*n4/35, 4279 * n4 / 630}
)

// series returns angle plus the sum of its terms' sin(2·angle), sin(4·angle) and so on.
func series(angle float64, terms [4]float64) float64 {
	sum := angle
	for i, term := range terms {
		sum += term * math.Sin(float64(2*i+2)*angle)
	}
	return sum
}

func newTransverseMercator(lon, lat, scale, east, north float64) transverseMercator {
	radius := scale * meridianRadius
	return transverseMercator{
		Projection: wgs84.Datum{}.TransverseMercator(lon, lat, scale, east, north).Projection,
		lon:        lon, east: east, north: north - radius*series(lat*math.Pi/180, toRectifying), radius: radius,
	}
}

func (t transverseMercator) ToLonLat(east, north float64, _ wgs84.Spheroid) (lon, lat float64) {
	plane := complex((north-t.north)/t.radius, (east-t.east)/t.radius)
	sphere := plane
	for i, term := range toSphere {
		sphere -= complex(term, 0) * cmplx.Sin(complex(float64(2*i+2), 0)*plane)
	}
	conformal := math.Asin(math.Sin(real(sphere)) / math.Cosh(imag(sphere)))
	return t.lon + math.Atan2(math.Sinh(imag(sphere)), math.Cos(real(sphere)))*180/math.Pi, series(conformal, toGeodetic) * 180 / math.Pi
}
