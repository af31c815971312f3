//go:build !purego

package nearest

import (
	"unsafe"

	"github.com/paulmach/orb"
	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func all(v float64) [4]float64 { return [4]float64{v, v, v, v} }

// terms is how many of a sine's or a cosine's series reach rounding error up to a right angle.
const terms = 11

// series holds, in all four lanes, half a degree in radians, 1, and then the
// factors of the two series in turn, highest power first.
var series = func() (lanes [2 + 2*terms][4]float64) {
	lanes[0], lanes[1] = all(radiansPerDegree/2), all(1)
	factorial := 1.0
	for power := range 2 * terms {
		factorial *= float64(max(power, 1))
		lanes[len(lanes)-1-power] = all(float64(1-power&2) / factorial)
	}
	return lanes
}()

// measures holds the numbers of measurePortable, in the order in which measureAVX2 uses them.
var measures = [...][4]float64{
	all(35.0 / 294912), all(5.0 / 7168), all(3.0 / 640), all(1.0 / 24), all(1), all(EarthRadius * 100),
	all(1 - margin), all(1 + margin), all(tolerance), all(4 * tolerance), all(shortChord2), all(-1),
}

// pickAVX2 takes a site's number times 32 as its place.
var _ [32]byte = [unsafe.Sizeof(site{})]byte{}

func (t *targets) aim(points []orb.Point, f *frame) {
	whole := 0
	if hasAVX2 {
		whole = len(points) &^ 3
		aimAVX2(t, points[:whole], f, &series[0])
	}
	t.aimPortable(points, whole, f)
}

func (t *tree) pickAll(picks []pick, groups []group, targets *targets) {
	if !hasAVX2 {
		t.pickAllPortable(picks, groups, targets)
		return
	}
	pickAVX2(picks, groups[:len(picks)], t.sites, targets, &[groupSize]uint64{0, 1, 2, 3})
}

func measure(centimetres []uint32, picks []pick) {
	whole := 0
	if hasAVX2 {
		whole = len(centimetres) &^ 3
		measureAVX2(centimetres[:whole], picks[:whole], &measures[0])
	}
	measurePortable(centimetres[whole:], picks[whole:])
}

//go:noescape
func measureAVX2(centimetres []uint32, picks []pick, measures *[4]float64)

//go:noescape
func aimAVX2(targets *targets, points []orb.Point, f *frame, series *[4]float64)

//go:noescape
func pickAVX2(picks []pick, groups []group, sites []site, targets *targets, tags *[groupSize]uint64)
