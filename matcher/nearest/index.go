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
func Valid(p orb.Point) bool { return math.Abs(p[0]) <= 180 && math.Abs(p[1]) <= 90 }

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

// batch is how many points go through each step of a query together. Short
// loops over many points let the processor overlap their cache misses and
// their long chains of arithmetic.
const batch = 256

// Nearest sets hits[i] to the nearest node to points[i], which must be [Valid].
func (ix *Index) Nearest(points []orb.Point, hits []Hit) {
	var (
		at      [batch]cell
		states  [batch]uint32
		firsts  [batch]group
		targets [batch]vector
		picks   [batch]pick
	)
	for len(points) > 0 {
		some := points[:min(batch, len(points))]
		ix.cells.locate(some, &at, &states)
		for i, state := range states[:len(some)] {
			if state&listed != 0 {
				firsts[i] = ix.cells.groups[state&index]
			}
		}
		if len(ix.points) > cachedNodes {
			ix.fetch(states[:len(some)])
		}
		for i, p := range some {
			targets[i] = ix.frame.vector(p)
		}
		for i, state := range states[:len(some)] {
			if state&listed != 0 {
				picks[i] = ix.tree.pick(&firsts[i], targets[i])
			}
			if state&^index != listed {
				picks[i] = ix.pickSlowly(picks[i], targets[i], at[i], state)
			}
		}
		// One point in a batch is a fair sample of where refining pays.
		if states[0]&^index > listed {
			ix.refine(at[0], states[0])
		}
		for i, p := range some {
			won := picks[i]
			if limit := rival(won.best); won.second <= limit {
				hits[i] = ix.settle(p, targets[i], limit)
				continue
			}
			node := ix.tree.sites[won.site].node
			cm, sure := chordCentimetres(won.best)
			if !sure {
				cm = Centimetres(Distance(p, ix.points[node]))
			}
			hits[i] = Hit{node, cm}
		}
		points, hits = points[len(some):], hits[len(some):]
	}
}

// cachedNodes is about how many nodes stay in the processor's cache.
const cachedNodes = 50_000

// fetch touches the sites on the cells' shortlists, so that they arrive from
// memory together instead of one query at a time.
func (ix *Index) fetch(states []uint32) {
	var touched uint32
	sites := ix.tree.sites
	for _, state := range states {
		if state&listed != 0 {
			for _, g := range ix.cells.shortlist(state) {
				touched += sites[g[0]].node + sites[g[1]].node + sites[g[2]].node + sites[g[3]].node
			}
		}
	}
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

// settle decides by [Distance] among the sites within a squared chord of limit.
func (ix *Index) settle(p orb.Point, target vector, limit float64) Hit {
	winner, shortest := uint32(0), math.Inf(1)
	ix.tree.walk(&ix.tree.branches[0],
		func(b *branch) bool { return b.gap2(target) <= limit },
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
