package route

import (
	"math"
	"sync"
)

const (
	// maxCoreSize is the most nodes that a core has. A network of no more is all core.
	maxCoreSize = 6500
	// maxPartialCoreSize is the most to aim for in a larger network, whose table has larger cells.
	maxPartialCoreSize = 4000
)

// coreSizeFor balances the table, which grows with the square of the core, against
// the nodes' lists of ways into the core, which shrink as it grows.
func coreSizeFor(nodes int) int {
	if nodes <= maxCoreSize {
		return nodes
	}
	return min(int(5*math.Sqrt(float64(nodes)))+500, maxPartialCoreSize)
}

// A core is the highest nodes of a hierarchy, with tables of the best ways between
// each two. A table takes memory only for the rows that have been asked for.
type core struct {
	*hierarchy
	router *Router
	size   int
	sweeps searchPool // of the core's size

	// measures is set if the network is all core, and then answers for the lengths.
	measures *measureTable

	// weights has the weight of the way between two ranks, and lastArcs the arc with which it ends.
	weights  func() *rankTable[weight]
	lastArcs func() *rankTable[uint32]
	// costs has the weights' costs alone. Those rule out most ways, and more of them fit the cache.
	costs func() *rankTable[int64]

	exits, entries    transitLists
	leaving, arriving surroundings
}

func newCore(r *Router, h *hierarchy, size int) *core {
	c := &core{hierarchy: h, router: r, size: size, sweeps: searchPool{nodes: size}}
	c.weights = sync.OnceValue(func() *rankTable[weight] {
		return newSweptTable(c, func(l *label) weight { return l.weight })
	})
	c.costs = sync.OnceValue(func() *rankTable[int64] {
		return newRankTable(size, func(origin uint32, costs []int64) {
			for rank, w := range c.weights().from(origin) {
				costs[rank] = w.cost
			}
		})
	})
	c.lastArcs = sync.OnceValue(func() *rankTable[uint32] {
		return newSweptTable(c, (*label).lastArc)
	})
	c.exits = newTransitLists(c, &h.up, false)
	c.entries = newTransitLists(c, &h.down, true)
	c.leaving = newSurroundings(&c.exits, &h.down)
	c.arriving = newSurroundings(&c.entries, &h.up)
	if c.isWhole() {
		c.measures = newMeasureTable(c)
	}
	return c
}

func (c *core) has(rank uint32) bool { return int(rank) < c.size }

// isWhole reports whether every node is in the core.
func (c *core) isWhole() bool { return c.size == len(c.rankOf) }

// sweep finds the best way from one node of the core to all of them, and hands their
// labels to use. It searches upwards, and then takes each node in turn from the top
// down.
func (c *core) sweep(origin uint32, use func(labels []label)) {
	s := c.sweeps.get()
	defer c.sweeps.put(s)
	c.climb(s, origin)
	labels := s.labels
	// One flat loop over the arcs spares a mispredicted branch at the end of each node's list.
	arcs := c.down.arcs[:c.down.starts[c.size]]
	heads := c.downHeads[:len(arcs)]
	for i := range arcs {
		a := &arcs[i]
		known := &labels[heads[i]]
		w := labels[a.node].weight.plus(a.weight)
		if w.less(known.weight) {
			known.weight = w
			known.arcID = a.id
		}
	}
	use(labels)
	for i := range labels {
		labels[i].weight = infinite // the search knows only of those that it set itself
	}
}

// sweepCosts is [core.sweep] for the costs alone, which takes a third of the time.
func (c *core) sweepCosts(origin uint32, costs []int64) {
	s := c.sweeps.get()
	defer c.sweeps.put(s)
	c.climb(s, origin)
	for i := range costs {
		costs[i] = infinite.cost
	}
	for _, rank := range s.reached {
		costs[rank] = s.labels[rank].weight.cost
	}
	arcs := c.down.arcs[:c.down.starts[c.size]]
	for i, head := range c.downHeads[:len(arcs)] {
		costs[head] = min(costs[head], costs[arcs[i].node]+arcs[i].weight.cost)
	}
}

// climb searches upwards from a rank, as far as it can.
func (c *core) climb(s *search, origin uint32) {
	s.start(origin)
	s.explore(&c.up, infinite, func(uint32) bool { return true })
}
