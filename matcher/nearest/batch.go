package nearest

import (
	"math"

	"github.com/paulmach/orb"
)

// batchSize is how many points go through each step of a query together. Short
// loops over many points let the processor overlap their cache misses and their
// long chains of arithmetic. It is 256 so that a uint8 index needs no bounds check.
//
// Several steps have a version in AVX2 assembly, and a twin whose name ends in Portable.
const batchSize = 256

// A batch is the working memory of a query, with an entry in each array for each point.
type batch struct {
	cells       cellBatch
	vectors     vectorBatch
	firstGroups [batchSize]group
	best        [batchSize]bestTwo
	centimetres [batchSize]uint32

	unfinished [batchSize]uint8 // lists the points whose cells have other than one group
}

// A vectorBatch holds a vector for each point of a batch.
type vectorBatch struct{ x, y, z [batchSize]float64 }

func (b *vectorBatch) at(i uint8) vector { return vector{x: b.x[i], y: b.y[i], z: b.z[i]} }

func (b *vectorBatch) put(i uint8, v vector) {
	b.x[i] = v.x
	b.y[i] = v.y
	b.z[i] = v.z
}

// setPortable sets the vectors of points[from:].
func (b *vectorBatch) setPortable(points []orb.Point, from int, r *rotation) {
	for i := from; i < len(points); i++ {
		b.put(uint8(i), r.vector(points[i]))
	}
}

// compareGroupsPortable sets best[i] to the best two of groups[i] for query i.
func (t *kdTree) compareGroupsPortable(best []bestTwo, groups []group, queries *vectorBatch) {
	for i := range best {
		best[i] = t.compareGroup(&groups[i], queries.at(uint8(i)))
	}
}

// compareGroupsPortable sets best[i] to the best two of groups[i] for query i.
func (t *segmentTree) compareGroupsPortable(best []bestTwo, groups []group, queries *vectorBatch) {
	for i := range best {
		best[i] = t.compareGroup(&groups[i], queries.at(uint8(i)))
	}
}

// undecided stands for a distance that is left to [Index.exactHit].
const undecided = math.MaxUint32

// measurePortable sets centimetres[i] to the distance of best[i]'s winner, if that
// is short, rounds for certain and is no near tie; and otherwise to undecided.
func measurePortable(centimetres []uint32, best []bestTwo) {
	for i := range centimetres {
		b := &best[i]
		chord := math.Sqrt(b.first)
		rounded, certain := arcCentimetres(shortArc(chord, b.first))
		centimetres[i] = rounded
		if !certain || b.first >= shortChord2 || b.second <= b.first+tieMargin(chord) {
			centimetres[i] = undecided
		}
	}
}
