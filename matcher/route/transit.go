package route

import (
	"cmp"
	"slices"
)

// A transit is a best way between a node and the core that meets no other core node.
type transit struct {
	weight weight
	arc    uint32 // its place in the lists' graph of the arc at the node's end; none if the node is in the core
	core   uint16 // the rank at which it meets the core
	rest   uint16 // its place in the list of the node at that arc's other end
}

// transitLists has each node's ways up to the core, or down from it. A list is made
// from those of the node's higher neighbours when it is first needed.
type transitLists struct {
	core    *core
	graph   *graph
	inbound bool // the ways lead from the core to the nodes
	lists   rankCache[[]transit]
}

func newTransitLists(c *core, g *graph, inbound bool) transitLists {
	return transitLists{core: c, graph: g, inbound: inbound, lists: make(rankCache[[]transit], g.nodes())}
}

// of returns the list of a rank, cheapest first.
func (t *transitLists) of(rank uint32) []transit {
	return t.lists.get(rank, t.find)
}

func (t *transitLists) find(rank uint32) []transit {
	if t.core.has(rank) {
		return []transit{{arc: none, core: uint16(rank)}}
	}
	found := make([]transit, 0, 128)
	var places [maxCoreSize]uint16 // by core rank: 1 more than the place in found of its transit, or 0
	for place := t.graph.starts[rank]; place < t.graph.starts[rank+1]; place++ {
		a := &t.graph.arcs[place]
		for i, rest := range t.of(a.node) {
			next := transit{weight: a.weight.plus(rest.weight), arc: place, core: rest.core, rest: uint16(i)}
			known := &places[next.core]
			if *known == 0 {
				found = append(found, next)
				*known = uint16(len(found))
			} else if next.weight.less(found[*known-1].weight) {
				found[*known-1] = next
			}
		}
	}
	return slices.Clone(t.withoutDetours(found))
}

// withoutDetours drops each transit whose core node is better reached through another's.
func (t *transitLists) withoutDetours(found []transit) []transit {
	slices.SortFunc(found, func(a, b transit) int { return cmp.Compare(a.weight.cost, b.weight.cost) })
	kept := found[:0]
	for _, next := range found {
		if !t.isDetour(&next, kept) {
			kept = append(kept, next)
		}
	}
	return kept
}

// isDetour reports whether a transit's core node is better reached through that of one of some others.
func (t *transitLists) isDetour(way *transit, others []transit) bool {
	costs, weights := t.core.costs(), t.core.weights()
	for i := range others {
		other := &others[i]
		if other.arc == way.arc { // both come from one list, which has no detours
			continue
		}
		from, to := other.core, way.core
		if t.inbound {
			from, to = to, from
		}
		mayBeBetter := other.weight.cost+costs.from(uint32(from))[to] <= way.weight.cost
		if mayBeBetter && other.weight.plus(weights.from(uint32(from))[to]).less(way.weight) {
			return true
		}
	}
	return false
}

// walk visits the arcs of a transit.
func (t *transitLists) walk(way *transit, visit func(arcID uint32)) {
	for way.arc != none {
		a := &t.graph.arcs[way.arc]
		visit(a.id)
		way = &t.of(a.node)[way.rest]
	}
}
