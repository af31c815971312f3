package route

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
)

// A hierarchy is a contraction hierarchy. Its nodes are known by their ranks, from 0 at
// the top. With its shortcuts, every best path goes first only up and then only down.
type hierarchy struct {
	rankOf []uint32 // by the network's number
	nodeAt []uint32 // by rank

	// uncontracted is how many nodes at the top were too densely joined to be ranked.
	// The arcs between those all count as leading up.
	uncontracted int

	up        graph    // the arcs that leave each node for a higher one
	down      graph    // the arcs that come to each node from a higher one
	downHeads []uint32 // the node at which each arc of down is listed

	shortcuts     []shortcut
	firstShortcut uint32   // the id of shortcuts[0]
	tails         []uint32 // the rank that each arc of up and down leaves, by its id
}

// A shortcut stands for two arcs in a row, given by their ids. Both are lower than its own.
type shortcut struct{ first, second uint32 }

// hierarchy ranks the nodes that are left above those that have been contracted.
// The former go in Z-order of their points, so that neighbours are close in the core's table.
func (c *contraction) hierarchy(points []orb.Point) *hierarchy {
	const zoom = 24 // its tiles are a few metres wide
	zOrder := func(node uint32) uint64 { return maptile.At(points[node], zoom).Quadkey() }
	slices.SortStableFunc(c.remaining, func(a, b uint32) int { return cmp.Compare(zOrder(a), zOrder(b)) })
	nodes := len(c.out)
	h := &hierarchy{
		rankOf:        make([]uint32, nodes),
		nodeAt:        make([]uint32, nodes),
		uncontracted:  len(c.remaining),
		shortcuts:     c.shortcuts,
		firstShortcut: c.firstShortcut,
		tails:         make([]uint32, int(c.firstShortcut)+len(c.shortcuts)),
	}
	for _, node := range c.remaining {
		c.in[node] = nil
	}
	for i, node := range append(c.order, c.remaining...) {
		rank := uint32(nodes - 1 - i)
		h.rankOf[node] = rank
		h.nodeAt[rank] = node
	}
	h.up = h.ranked(c.out)
	h.down = h.ranked(c.in)
	h.downHeads = make([]uint32, 0, len(h.down.arcs))
	for rank := range uint32(nodes) {
		for _, a := range h.up.at(rank) {
			h.tails[a.id] = rank
		}
		for _, a := range h.down.at(rank) {
			h.tails[a.id] = a.node
			h.downHeads = append(h.downHeads, rank)
		}
	}
	return h
}

// ranked turns lists of arcs by node into a graph by rank, and empties them.
func (h *hierarchy) ranked(lists [][]arc) graph {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	g := graph{starts: make([]uint32, 1, len(lists)+1), arcs: make([]arc, 0, total)}
	for _, node := range h.nodeAt {
		for _, a := range lists[node] {
			a.node = h.rankOf[a.node]
			g.arcs = append(g.arcs, a)
		}
		g.endNode()
		lists[node] = nil
	}
	return g
}

// unpack adds the trips on each arc, given by its id, to the edges that it stands for.
func (h *hierarchy) unpack(trips []int64, flows Flows) {
	for i := len(h.shortcuts) - 1; i >= 0; i-- {
		if count := trips[int(h.firstShortcut)+i]; count != 0 {
			trips[h.shortcuts[i].first] += count
			trips[h.shortcuts[i].second] += count
		}
	}
	for edge := range flows {
		flows[edge][0] += trips[2*edge]
		flows[edge][1] += trips[2*edge+1]
	}
}
