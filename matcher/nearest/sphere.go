package nearest

import (
	"math"

	"github.com/paulmach/orb"
)

// tolerance, in Earth radii, is well above the rounding error of any chord
// between two vectors. It is 64 nm on the ground.
const tolerance = 1e-14

// A vector is a place on the unit sphere. Chords between vectors order places
// as distances do, with no special case at a pole or the antimeridian.
type vector struct{ x, y, z float64 }

func (a vector) chord2(b vector) float64 {
	x, y, z := a.x-b.x, a.y-b.y, a.z-b.z
	return x*x + y*y + z*z
}

// rival returns the largest squared chord that rounding might confuse with chord2.
func rival(chord2 float64) float64 { return chord2 + doubt(math.Sqrt(chord2)) }

// doubt returns how far rounding might move the square of a chord.
func doubt(chord float64) float64 { return 4 * tolerance * (chord + tolerance) }

// A frame turns the globe so that a chosen place is on the z axis. A network
// around that place then lies flat, and boxes around its nodes fit tightly,
// which is what keeps searches from far away short.
type frame struct{ lon, lat turn }

func frameAt(p orb.Point) frame { return frame{turnOf(p.Lon()), turnOf(p.Lat())} }

func (f *frame) vector(p orb.Point) vector {
	lon, lat := turnOf(p[0]), turnOf(p[1])
	east := lon.sin*f.lon.cos - lon.cos*f.lon.sin
	out := (lon.cos*f.lon.cos + lon.sin*f.lon.sin) * lat.cos
	return vector{
		x: east * lat.cos,
		y: lat.sin*f.lat.cos - out*f.lat.sin,
		z: out*f.lat.cos + lat.sin*f.lat.sin,
	}
}

// A turn is the sine and cosine of an angle.
type turn struct{ sin, cos float64 }

const stepsPerDegree = 4

// turns holds every step from -180° to 180°.
var turns = func() (table [360*stepsPerDegree + 1]struct{ degrees, sin, cos float64 }) {
	for i := range table {
		table[i].degrees = float64(i)/stepsPerDegree - 180
		table[i].sin, table[i].cos = math.Sincos(table[i].degrees * radiansPerDegree)
	}
	return table
}()

// turnOf matches math.Sincos to rounding at a fraction of its cost: it takes
// the nearest step from a table and turns it by the small angle that is left.
func turnOf(degrees float64) turn {
	base := &turns[int(degrees*stepsPerDegree+(180*stepsPerDegree+0.5))]
	t := (degrees - base.degrees) * radiansPerDegree
	t2 := t * t
	sin, cos := t+t*t2*(-1.0/6+t2*(1.0/120)), 1+t2*(-1.0/2+t2*(1.0/24))
	return turn{base.sin*cos + base.cos*sin, base.cos*cos - base.sin*sin}
}
