// Package nearest finds the nearest of a fixed set of nodes, anywhere on Earth.
//
// The answer is the one that comparing [Distance] to every node would give,
// with a tie going to the node that comes first. A k-d tree of chords through
// the sphere narrows the field, shortlists for small cells spare most queries
// the tree, and Distance settles whatever is too close to call.
package nearest

import (
	"math"
	"runtime"
	"slices"

	"github.com/paulmach/orb"
)

// An Index answers queries about its nodes. It is safe for concurrent use.
// It gets faster where it is asked often, but its answers never change.
type Index struct {
	points []orb.Point
	frame  frame
	tree   tree
	cells  cells
}

// A Hit is the nearest node to a point.
type Hit struct {
	Node        uint32 // position among the points given to New
	Centimetres uint32 // the distance, rounded up as by [Centimetres]
}

// New indexes points, which must be [Valid], at least one, and not changed later.
func New(points []orb.Point) *Index {
	bulk := Bulk(points, 0.05)
	ix := &Index{points: points, frame: frameAt(bulk.Center())}
	ix.tree = newTree(points, &ix.frame)
	ix.cells.prepare(bulk, len(points))
	return ix
}

// Valid reports whether p is a longitude and a latitude in degrees.
func Valid(p orb.Point) bool { return InRange(p[0], p[1]) }

// InRange is [Valid] for a hot loop, where a point would be copied through memory.
func InRange(lon, lat float64) bool { return lon >= -180 && lon <= 180 && lat >= -90 && lat <= 90 }

// Bulk estimates where most points lie: their bounds without the given share
// of outliers on each side. There must be at least one point.
func Bulk(points []orb.Point, outliers float64) orb.Bound {
	const samples = 1000
	var bound orb.Bound
	n := min(len(points), samples)
	values := make([]float64, n)
	for axis := range 2 {
		for i := range values {
			values[i] = points[i*len(points)/n][axis]
		}
		slices.Sort(values)
		skip := int(outliers * float64(n))
		bound.Min[axis], bound.Max[axis] = values[skip], values[n-1-skip]
	}
	return bound
}

// Nearest sets hits[i] to the nearest node to points[i], which must be [Valid].
func (ix *Index) Nearest(points []orb.Point, hits []Hit) {
	var (
		spots   spots
		firsts  [batch]group
		targets targets
		picks   [batch]pick
		slow    [batch]uint8

		centimetres [batch]uint32
	)
	for len(points) > 0 {
		some := points[:min(batch, len(points))]
		ix.cells.locate(some, &spots)
		states, slows := spots.states[:len(some)], 0
		for i, state := range states {
			// A cell with no shortlist gets the first group, which is never written.
			firsts[uint8(i)] = ix.cells.groups[state&index&-(state/listed)]
			if slow[uint8(slows)] = uint8(i); state&^index != listed {
				slows++
			}
		}
		if targets.aim(some, &ix.frame); len(ix.points) > cachedNodes {
			ix.fetch(states, &targets)
		}
		ix.tree.pickAll(picks[:len(some)], firsts[:], &targets)
		for _, i := range slow[:slows] {
			picks[i] = ix.pickSlowly(picks[i], targets.at(i), spots.cell(i), states[i])
		}
		// One point in a batch is a fair sample of where refining pays.
		if states[0]&^index > listed {
			ix.refine(spots.cell(0), states[0])
		}
		measure(centimetres[:len(some)], picks[:])
		for i, sites := 0, ix.tree.sites; i < len(some); i++ {
			if hits[i] = (Hit{sites[picks[i].site].node, centimetres[i]}); centimetres[i] == unsure {
				hits[i] = ix.settle(some[i], targets.at(uint8(i)), &picks[i])
			}
		}
		points, hits = points[len(some):], hits[len(some):]
	}
}

// cachedNodes is about how many nodes stay in the processor's cache.
const cachedNodes = 50_000

// fetch touches the sites that a batch will need, so that they arrive from
// memory together instead of one query at a time.
func (ix *Index) fetch(states []uint32, targets *targets) {
	var room [batch]uint8
	unlisted := room[:0]
	var touched uint32
	sites := ix.tree.sites
	for i, state := range states {
		if state&listed == 0 {
			unlisted = append(unlisted, uint8(i))
			continue
		}
		for _, g := range ix.cells.shortlist(state) {
			touched += sites[g[0]].node + sites[g[1]].node + sites[g[2]].node + sites[g[3]].node
		}
	}
	ix.tree.fetchLeaves(targets, unlisted)
	runtime.KeepAlive(touched)
}

// pickSlowly picks in a cell that has no shortlist, or has more groups than
// the first, whose pick is given.
func (ix *Index) pickSlowly(first pick, target vector, at cell, state uint32) pick {
	if state&listed == 0 {
		ix.searched(at)
		s := ix.tree.nearest(target)
		return pick{s.site, s.best, s.second}
	}
	groups := ix.cells.shortlist(state)
	for i := 1; i < len(groups); i++ {
		first = first.better(ix.tree.pick(&groups[i], target))
	}
	return first
}

// settle measures a long chord, or decides by [Distance] among the sites that rival a pick.
func (ix *Index) settle(p orb.Point, target vector, won *pick) Hit {
	limit := rival(won.best)
	if node := ix.tree.sites[won.site].node; won.second > limit {
		cm, sure := wholeCentimetres(2 * math.Asin(math.Sqrt(won.best)/2))
		if !sure || won.best >= longChord2 {
			cm = Centimetres(Distance(p, ix.points[node]))
		}
		return Hit{node, cm}
	}
	winner, shortest := uint32(0), math.Inf(1)
	ix.tree.walk(0,
		func(b *box) bool { return b.gap2(target) <= limit },
		func(i uint32) bool {
			if s := &ix.tree.sites[i]; s.chord2(target) <= limit {
				if d := Distance(p, ix.points[s.node]); d < shortest || d == shortest && s.node < winner {
					winner, shortest = s.node, d
				}
			}
			return true
		})
	return Hit{winner, Centimetres(shortest)}
}
