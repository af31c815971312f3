package nearest

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
)

const leafSize = 12

// A site is a node's place. Nodes at one position share the site of the first.
type site struct {
	vector
	node uint32
}

// A branch of the k-d tree is a box around some sites.
type branch struct {
	low, high vector
	// A leaf holds sites[first:first+count]. Any other branch has count 0
	// and its two halves at first and first+1.
	first, count uint32
}

// A tree is a k-d tree in two flat arrays. It answers any query by itself.
type tree struct {
	sites    []site   // and last the filler, which is off the sphere and in no leaf
	branches []branch // the root comes first
}

func newTree(points []orb.Point, f *frame) tree {
	t := tree{sites: make([]site, len(points), len(points)+1), branches: make([]branch, 1, 1+len(points)/3)}
	for i, p := range points {
		t.sites[i] = site{f.vector(p), uint32(i)}
	}
	t.grow(0, 0, len(points), points)
	t.sites = append(t.sites, site{vector: vector{z: 8}})
	return t
}

// filler returns the site that is farther from anywhere than any real one.
func (t *tree) filler() uint32 { return uint32(len(t.sites) - 1) }

// grow makes branch at of sites[from:to], halving its box until few are left.
func (t *tree) grow(at uint32, from, to int, points []orb.Point) {
	sites := t.sites[from:to]
	b := boxAround(sites)
	lower := 0
	if len(sites) > leafSize {
		lower = b.halve(sites)
	}
	if lower == 0 || lower == len(sites) {
		b.first, b.count = uint32(from), uint32(dropRepeats(sites, points))
		t.branches[at] = b
		return
	}
	b.first = uint32(len(t.branches))
	t.branches[at] = b
	t.branches = append(t.branches, branch{}, branch{})
	t.grow(b.first, from, from+lower, points)
	t.grow(b.first+1, from+lower, to, points)
}

func boxAround(sites []site) branch {
	low, high := sites[0].vector, sites[0].vector
	for i := range sites {
		v := sites[i].vector
		stretch(&low.x, &high.x, v.x)
		stretch(&low.y, &high.y, v.y)
		stretch(&low.z, &high.z, v.z)
	}
	return branch{low: low, high: high}
}

// stretch is cheaper than min and max, which take care over NaN and -0.
func stretch(low, high *float64, v float64) {
	if v < *low {
		*low = v
	}
	if v > *high {
		*high = v
	}
}

// halve moves the sites in the lower half of the box's longest side to the
// front, and counts them.
func (b *branch) halve(sites []site) int {
	x, y, z := b.high.x-b.low.x, b.high.y-b.low.y, b.high.z-b.low.z
	axis, middle := vector{x: 1}, b.low.x+x/2
	if z > max(x, y) {
		axis, middle = vector{z: 1}, b.low.z+z/2
	} else if y > x {
		axis, middle = vector{y: 1}, b.low.y+y/2
	}
	lower := 0
	for i, s := range sites {
		// Swapping every time avoids a branch that is taken at random.
		sites[i], sites[lower] = sites[lower], s
		var below int
		if s.x*axis.x+s.y*axis.y+s.z*axis.z < middle {
			below = 1
		}
		lower += below
	}
	return lower
}

// dropRepeats keeps the first node at each position, at the front of sites,
// and counts them. The others lose every tie, so no query needs them.
func dropRepeats(sites []site, points []orb.Point) int {
	slices.SortFunc(sites, func(a, b site) int {
		if a.x != b.x {
			return cmp.Compare(a.x, b.x)
		}
		p, q := points[a.node], points[b.node]
		return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]), cmp.Compare(a.node, b.node))
	})
	return len(slices.CompactFunc(sites, func(a, b site) bool {
		return a.x == b.x && points[a.node] == points[b.node]
	}))
}

// gap2 returns the squared chord from v to the nearest point of the box.
func (b *branch) gap2(v vector) float64 {
	x, y, z := outside(v.x, b.low.x, b.high.x), outside(v.y, b.low.y, b.high.y), outside(v.z, b.low.z, b.high.z)
	return (x*x + y*y + z*z) / 4
}

// outside returns twice the distance from v to the range, without branching.
func outside(v, low, high float64) float64 {
	under, over := low-v, v-high
	return (under + math.Abs(under)) + (over + math.Abs(over))
}

// reach2 returns the squared chord from v to the farthest corner of the box.
func (b *branch) reach2(v vector) float64 {
	x, y, z := max(v.x-b.low.x, b.high.x-v.x), max(v.y-b.low.y, b.high.y-v.y), max(v.z-b.low.z, b.high.z-v.z)
	return x*x + y*y + z*z
}

// A search looks for the site with the shortest chord to a target.
type search struct {
	target vector
	site   uint32
	best   float64 // squared chord to site
	limit  float64 // rival(best)
	second float64 // to the runner-up, if that is within limit
}

func (t *tree) nearest(target vector) search {
	s := search{target: target, best: math.Inf(1), limit: math.Inf(1), second: math.Inf(1)}
	t.descend(&s, &t.branches[0])
	return s
}

func (t *tree) descend(s *search, b *branch) {
	for b.count == 0 {
		near, far := &t.branches[b.first], &t.branches[b.first+1]
		nearGap, farGap := near.gap2(s.target), far.gap2(s.target)
		if farGap < nearGap {
			near, far, nearGap, farGap = far, near, farGap, nearGap
		}
		if nearGap > s.limit {
			return
		}
		t.descend(s, near)
		if farGap > s.limit {
			return
		}
		b = far
	}
	for i := b.first; i < b.first+b.count; i++ {
		chord2 := t.sites[i].chord2(s.target)
		switch {
		case chord2 > s.limit:
		case chord2 < s.best:
			s.site, s.best, s.limit, s.second = i, chord2, rival(chord2), s.best
		default:
			s.second = min(s.second, chord2)
		}
	}
}

// walk visits the sites of every leaf whose boxes all pass enter, until visit
// returns false. It reports whether it got to the end.
func (t *tree) walk(b *branch, enter func(*branch) bool, visit func(site uint32) bool) bool {
	if !enter(b) {
		return true
	}
	if b.count == 0 {
		return t.walk(&t.branches[b.first], enter, visit) && t.walk(&t.branches[b.first+1], enter, visit)
	}
	for i := b.first; i < b.first+b.count; i++ {
		if !visit(i) {
			return false
		}
	}
	return true
}
