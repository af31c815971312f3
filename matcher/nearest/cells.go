package nearest

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/paulmach/orb"
)

// A shortlist holds every site that can be the nearest anywhere in a cell.
// It is filled up with a site that is farther than any real one.
type shortlist [shortlistSize]uint32

const (
	shortlistSize = 4

	// patience is how many searches a cell costs before it is worked out.
	// Working one out costs about as much, so a cell that is never asked
	// about again has wasted little.
	patience = 4

	// finestShift sets the smallest cell, about 15 cm: that many nodes on a
	// circle have a centre that no cell can settle.
	finestShift = 4

	unitsPerDegree = (1<<32 - 1) / 360.0
)

// A slot is the state of a cell: the number of searches in it so far, or one
// of these flags with an index.
const (
	listed  = 1 << 31 // index of its shortlist
	divided = 1 << 30 // index of the first of its four quarters
	index   = divided - 1
)

// cells is a quadtree over longitude and latitude that spares most queries the
// tree search. A cell is worked out only once queries have landed in it, so
// the effort follows the trips: it is the same for an airport far from the
// network as for a downtown block, and nothing for streets that nobody uses.
//
// Entries are written once and published through a slot, so goroutines share
// them without locks. When the arrays are full, the tree answers the rest.
type cells struct {
	// slots holds the whole Earth, then a square of side*side cells over the
	// network, which saves queries there the upper levels, then quarters.
	slots []atomic.Uint32
	lists []shortlist

	usedSlots, usedLists atomic.Uint32

	west, south, side uint32 // of the square, in its cells
	shift             uint   // a cell of the square is 1<<shift units wide
}

// A cell is 1<<shift units wide and holds the spot x, y.
type cell struct {
	x, y  uint32
	shift uint
	slot  uint32
}

// prepare sizes the cells for a network of the given bulk and node count.
func (c *cells) prepare(bulk orb.Bound, nodes int) {
	c.side = uint32(min(max(8*math.Sqrt(float64(nodes)), 256), 2048))
	span := 3 * max(bulk.Right()-bulk.Left(), bulk.Top()-bulk.Bottom(), 0.01) * unitsPerDegree
	c.shift = uint(math.Ceil(math.Log2(span / float64(c.side))))
	x, y := units(bulk.Center())
	c.west, c.south = x>>c.shift-c.side/2, y>>c.shift-c.side/2

	lists := min(max(16*nodes, 1<<18), 1<<23)
	c.lists = make([]shortlist, lists)
	c.usedSlots.Store(1 + c.side*c.side)
	c.slots = make([]atomic.Uint32, int(c.usedSlots.Load())+2*lists)
}

func units(p orb.Point) (x, y uint32) {
	return uint32((p[0] + 180) * unitsPerDegree), uint32((p[1] + 180) * unitsPerDegree)
}

// locate returns the smallest cell so far that holds p, and its state.
func (c *cells) locate(p orb.Point) (cell, uint32) {
	x, y := units(p)
	at := cell{x: x, y: y, shift: 32}
	if column, row := x>>(c.shift&31)-c.west, y>>(c.shift&31)-c.south; column < c.side && row < c.side {
		at.shift, at.slot = c.shift, 1+row*c.side+column
	}
	state := c.slots[at.slot].Load()
	for state&divided != 0 {
		at.shift--
		at.slot = state&index + y>>(at.shift&31)&1*2 + x>>(at.shift&31)&1
		state = c.slots[at.slot].Load()
	}
	return at, state
}

// searched notes that p needed a tree search, and works its cell out when
// that has happened often enough.
func (ix *Index) searched(p orb.Point) {
	c := &ix.cells
	at, state := c.locate(p)
	slot := &c.slots[at.slot]
	if state >= patience || !slot.CompareAndSwap(state, state+1) || state+1 < patience {
		return
	}
	// This goroutine alone took the count to patience. If there is no room,
	// the count stays there and the cell is left to the tree.
	if int(c.usedLists.Load()) >= len(c.lists) || int(c.usedSlots.Load()) >= len(c.slots) {
		return
	}
	if list, ok := ix.shortlist(at.disc(&ix.frame)); ok {
		if i := c.usedLists.Add(1) - 1; int(i) < len(c.lists) {
			c.lists[i] = list
			slot.Store(listed | i)
		}
	} else if at.shift > finestShift {
		if end := c.usedSlots.Add(4); int(end) <= len(c.slots) {
			slot.Store(divided | (end - 4))
		}
	}
}

// A disc is the part of the sphere within a chord of a centre.
type disc struct {
	centre vector
	radius float64
}

// disc returns a disc that covers the cell.
func (at cell) disc(f *frame) disc {
	middle := func(v uint32) float64 {
		return (float64(uint64(v)>>at.shift<<at.shift)+float64(uint64(1)<<at.shift)/2)/unitsPerDegree - 180
	}
	// One unit more covers the rounding in units.
	half := (float64(uint64(1)<<at.shift)/2 + 1) / unitsPerDegree
	// Moving the centre onto the globe only brings it nearer to the cell's real points.
	centre := orb.Point{min(middle(at.x), 180), min(max(middle(at.y), -90), 90)}
	widest := turnOf(max(math.Abs(centre.Lat())-half, 0)).cos
	return disc{f.vector(centre), half * radiansPerDegree * math.Sqrt(1+widest*widest)}
}

// beats reports whether one place is surely nearer than another throughout
// the disc, given their squared chords to its centre and how far apart they
// are. Moving a point by r changes the difference of its squared chords to
// the two by at most 2·r·apart.
func (d disc) beats(near2, far2, apart float64) bool {
	return far2-near2 > 2*d.radius*apart+16*tolerance*(math.Sqrt(far2)+d.radius+tolerance)
}

// shortlist returns the sites that can be nearest within d, if they are few.
func (ix *Index) shortlist(d disc) (list shortlist, ok bool) {
	type contender struct {
		site   uint32
		chord2 float64
	}
	var room [8 * shortlistSize]contender
	contenders := room[:0]

	sites := ix.tree.sites
	s := ix.tree.nearest(d.centre)
	leader := sites[s.site].vector
	farthest := math.Sqrt(s.limit) + 2*d.radius + 16*tolerance
	few := ix.tree.walk(&ix.tree.branches[0],
		func(b *branch) bool {
			gap2 := b.gap2(d.centre)
			return gap2 <= farthest*farthest && !d.beats(s.best, gap2, b.reach(leader))
		},
		func(i uint32) bool {
			if chord2 := sites[i].chord2(d.centre); !d.beats(s.best, chord2, math.Sqrt(sites[i].chord2(leader))) {
				contenders = append(contenders, contender{i, chord2})
			}
			return len(contenders) < len(room)
		})
	if !few {
		return list, false
	}

	n := 0
	for _, c := range contenders {
		if slices.ContainsFunc(contenders, func(other contender) bool {
			return other.chord2 < c.chord2 && d.beats(other.chord2, c.chord2, math.Sqrt(sites[c.site].chord2(sites[other.site].vector)))
		}) {
			continue
		}
		if n == len(list) {
			return list, false
		}
		list[n] = c.site
		n++
	}
	for ; n < len(list); n++ {
		list[n] = uint32(len(sites) - 1)
	}
	return list, true
}
