//go:build !purego

package nearest

import (
	"unsafe"

	"github.com/paulmach/orb"
	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// lanes is what an AVX2 register holds. The assembly takes points four at a time,
// and leaves the last few of a batch to its portable twin.
type lanes [4]float64

func broadcast(v float64) lanes { return lanes{v, v, v, v} }

// taylorTerms is how many terms of a sine or a cosine reach rounding error up to a right angle.
const taylorTerms = 11

// vectorConstants are what setVectorsAVX2 reads, by the offsets in go_asm.h.
type vectorConstants struct {
	halfDegree, one lanes

	// The factors of sin(x)/x and of cos(x) as polynomials in x², highest power first.
	terms [taylorTerms]struct{ sin, cos lanes }
}

var forVectors = func() vectorConstants {
	c := vectorConstants{halfDegree: broadcast(radiansPerDegree / 2), one: broadcast(1)}
	sign := 1.0
	factorial := 1.0
	for n := range taylorTerms {
		term := &c.terms[taylorTerms-1-n]
		term.cos = broadcast(sign / factorial)
		factorial *= float64(2*n + 1)
		term.sin = broadcast(sign / factorial)
		factorial *= float64(2*n + 2)
		sign = -sign
	}
	return c
}()

// measureConstants are what measureAVX2 reads.
type measureConstants struct {
	arcTerm1, arcTerm2, arcTerm3, arcTerm4, one lanes
	centimetresPerRadian, roundLow, roundHigh   lanes
	tolerance, fourTolerances                   lanes
	shortChord2, undecided                      lanes
}

var forMeasure = measureConstants{
	arcTerm1:             broadcast(arcTerm1),
	arcTerm2:             broadcast(arcTerm2),
	arcTerm3:             broadcast(arcTerm3),
	arcTerm4:             broadcast(arcTerm4),
	one:                  broadcast(1),
	centimetresPerRadian: broadcast(centimetresPerRadian),
	roundLow:             broadcast(1 - maxCentimetreError),
	roundHigh:            broadcast(1 + maxCentimetreError),
	tolerance:            broadcast(tolerance),
	fourTolerances:       broadcast(4 * tolerance),
	shortChord2:          broadcast(shortChord2),
	undecided:            broadcast(-1), // which has the same bits once it is an int32
}

// compareGroupsAVX2 finds a site by shifting its index. This compiles only if a site has 32 bytes.
var _ [32]byte = [unsafe.Sizeof(site{})]byte{}

// locateConstants are what locateAVX2 reads.
type locateConstants struct {
	halfTurn, unitsPerDegree, twoTo52 lanes
	one, earthLevel                   uint32
}

var forLocate = locateConstants{
	halfTurn:       broadcast(180),
	unitsPerDegree: broadcast(unitsPerDegree),
	twoTo52:        broadcast(1 << 52),
	one:            1,
	earthLevel:     earthLevel,
}

func (g *grid) locate(points []orb.Point, cells *cellBatch) {
	done := 0
	if hasAVX2 {
		done = len(points) - len(points)%len(lanes{})
		locateAVX2(cells, points[:done], g, &forLocate)
	}
	g.locatePortable(points, done, cells)
}

func (b *vectorBatch) set(points []orb.Point, r *rotation) {
	done := 0
	if hasAVX2 {
		done = len(points) - len(points)%len(lanes{})
		setVectorsAVX2(b, points[:done], r, &forVectors)
	}
	b.setPortable(points, done, r)
}

func (t *kdTree) compareGroups(best []bestTwo, groups []group, queries *vectorBatch) {
	if !hasAVX2 {
		t.compareGroupsPortable(best, groups, queries)
		return
	}
	compareGroupsAVX2(best, groups[:len(best)], t.sites, queries, &groupTags)
}

func (t *segmentTree) compareGroups(best []bestTwo, groups []group, queries *vectorBatch) {
	if !hasAVX2 {
		t.compareGroupsPortable(best, groups, queries)
		return
	}
	compareSegmentsAVX2(best, groups[:len(best)], t.segments, queries, &groupTags)
}

// groupTags are the positions in a group; see tagMask.
var groupTags = [groupSize]uint64{0, 1, 2, 3}

func measure(centimetres []uint32, best []bestTwo) {
	done := 0
	if hasAVX2 {
		done = len(centimetres) - len(centimetres)%len(lanes{})
		measureAVX2(centimetres[:done], best[:done], &forMeasure)
	}
	measurePortable(centimetres[done:], best[done:])
}

//go:noescape
func locateAVX2(cells *cellBatch, points []orb.Point, over *grid, constants *locateConstants)

//go:noescape
func setVectorsAVX2(vectors *vectorBatch, points []orb.Point, r *rotation, constants *vectorConstants)

//go:noescape
func compareGroupsAVX2(best []bestTwo, groups []group, sites []site, queries *vectorBatch, tags *[groupSize]uint64)

//go:noescape
func compareSegmentsAVX2(best []bestTwo, groups []group, segments []segment, queries *vectorBatch, tags *[groupSize]uint64)

//go:noescape
func measureAVX2(centimetres []uint32, best []bestTwo, constants *measureConstants)
