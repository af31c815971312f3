package nearest

import (
	"math"

	"github.com/paulmach/orb"
)

// batch is how many points go through each step of a query together. Short
// loops over many points let the processor overlap their cache misses and
// their long chains of arithmetic. Three of the steps have a vector version, and
// the portable twins below.
const batch = 256

// targets are the vectors of a batch's points.
type targets struct{ x, y, z [batch]float64 }

func (t *targets) at(i uint8) vector { return vector{t.x[i], t.y[i], t.z[i]} }

// aimPortable sets the vectors of the points from the given one on.
func (t *targets) aimPortable(points []orb.Point, from int, f *frame) {
	for i := from; i < len(points); i++ {
		v := f.vector(points[i])
		t.x[i], t.y[i], t.z[i] = v.x, v.y, v.z
	}
}

// pickAllPortable picks from each target's group.
func (t *tree) pickAllPortable(picks []pick, groups []group, targets *targets) {
	for i := range picks {
		picks[i] = t.pick(&groups[i], targets.at(uint8(i)))
	}
}

// unsure stands for a distance that a pick's chords do not settle at a glance.
const unsure = math.MaxUint32

// measurePortable gives each pick's distance, if it is short and has no rival.
func measurePortable(centimetres []uint32, picks []pick) {
	for i := range centimetres {
		won := &picks[i]
		chord := math.Sqrt(won.best)
		cm, sure := wholeCentimetres(shortArc(chord, won.best))
		if centimetres[i] = cm; !sure || won.best >= shortChord2 || won.second <= won.best+doubt(chord) {
			centimetres[i] = unsure
		}
	}
}
