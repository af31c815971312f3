// Package nearest finds the nearest of a fixed set of nodes, anywhere on Earth.
//
// The answer is the one that comparing [Distance] to every node would give,
// with a tie going to the node that comes first. A k-d tree of chords through
// the sphere narrows the field, shortlists for small cells spare most queries
// the tree, and Distance settles whatever is too close to call.
package nearest

import (
	"math"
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

// Nearest sets hits[i] to the nearest node to points[i], which must be [Valid].
func (ix *Index) Nearest(points []orb.Point, hits []Hit) {
	// Short loops over a batch let the processor overlap the cache misses and
	// the long arithmetic of many points.
	const batch = 128
	var (
		lists   [batch]shortlist
		known   [batch]bool
		targets [batch]vector
		picks   [batch]pick
	)
	for len(points) > 0 {
		some := points[:min(batch, len(points))]
		for i, p := range some {
			_, state := ix.cells.locate(p)
			if known[i] = state&listed != 0; known[i] {
				lists[i] = ix.cells.lists[state&index]
			}
		}
		for i, p := range some {
			targets[i] = ix.frame.vector(p)
		}
		for i := range some {
			if known[i] {
				picks[i] = ix.tree.pick(&lists[i], targets[i])
			} else {
				s := ix.tree.nearest(targets[i])
				picks[i] = pick{s.site, s.best, s.second}
				ix.searched(some[i])
			}
		}
		for i, p := range some {
			won := picks[i]
			cm, sure := chordCentimetres(won.best)
			if limit := rival(won.best); sure && won.second > limit {
				hits[i] = Hit{ix.tree.sites[won.site].node, cm}
			} else {
				hits[i] = ix.settle(p, targets[i], limit)
			}
		}
		points, hits = points[len(some):], hits[len(some):]
	}
}

// A pick is the site with the shortest chord, with its squared chord and the
// runner-up's.
type pick struct {
	site         uint32
	best, second float64
}

// pick compares the listed sites without branching. Squared chords order as
// their bits do, and the lowest two bits are given up to say whose they are.
func (t *tree) pick(list *shortlist, target vector) pick {
	const tag = shortlistSize - 1
	sites := t.sites
	a := math.Float64bits(sites[list[0]].chord2(target)) &^ tag
	b := math.Float64bits(sites[list[1]].chord2(target))&^tag | 1
	c := math.Float64bits(sites[list[2]].chord2(target))&^tag | 2
	d := math.Float64bits(sites[list[3]].chord2(target)) | 3
	best, second := podium(a, b, c, d)
	return pick{list[best&tag], math.Float64frombits(best), math.Float64frombits(second)}
}

// podium returns the two smallest. Inlined, its result would feed an address,
// and the compiler would then use branches instead of conditional moves.
//
//go:noinline
func podium(a, b, c, d uint64) (first, second uint64) {
	a, b = min(a, b), max(a, b)
	c, d = min(c, d), max(c, d)
	return min(a, c), min(max(a, c), b, d)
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
