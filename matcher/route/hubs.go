package route

// hubbedPerCoreNode says how many nodes, for each in the core, have a list of hubs. Those are the highest.
const hubbedPerCoreNode = 8

// A hub is a node that a best path climbs to without meeting the core, or else comes
// down from, with the label that a search from the path's start gives it.
type hub struct {
	label
	rank uint32
}

// hubLists has the hubs of each node just below the core, where the hierarchy is densest.
// A search that reaches such a node reads its list, and need not climb any further.
type hubLists struct {
	transits *transitLists // those that lead the same way
	opposite *graph        // the arcs that lead the other way
	lists    rankCache[[]hub]
	searches searchPool
}

func newHubLists(transits *transitLists, opposite *graph) *hubLists {
	nodes := min(hubbedPerCoreNode*transits.core.size, len(transits.lists))
	return &hubLists{
		transits: transits,
		opposite: opposite,
		lists:    make(rankCache[[]hub], nodes),
		searches: searchPool{nodes: nodes},
	}
}

// has reports whether a rank below the core is high enough to have a list.
func (h *hubLists) has(rank uint32) bool { return int(rank) < len(h.lists) }

// of returns the list of a rank, which it finds when that is first needed. The rank itself comes first.
func (h *hubLists) of(rank uint32) []hub {
	return h.lists.get(rank, h.find)
}

func (h *hubLists) find(rank uint32) (found []hub) {
	c := h.transits.core
	s := h.searches.get()
	defer h.searches.put(s)
	s.start(rank)
	s.explore(h.transits.graph, infinite, func(higher uint32) bool {
		if c.has(higher) || s.hasLighterWay(higher, h.opposite.at(higher)) {
			return false
		}
		from, to := rank, higher
		if h.transits.inbound {
			from, to = to, from
		}
		if throughCore := c.throughCore(from, to, s.labels[higher].weight); throughCore.exit != nil {
			return false
		}
		found = append(found, hub{label: s.labels[higher], rank: higher})
		return true
	})
	return found
}

// extend gives a search the ways on from a rank that it has reached to that rank's hubs.
// It queues none of them, since whatever lies beyond a hub is in the list too.
func (h *hubLists) extend(s *search, rank uint32) {
	soFar := s.labels[rank].weight
	hubs := h.of(rank)
	for i := range hubs {
		next := &hubs[i]
		known := &s.labels[next.rank]
		w := soFar.plus(next.weight)
		if !w.less(known.weight) {
			continue
		}
		if !known.weight.isFinite() {
			s.reached = append(s.reached, next.rank)
		}
		*known = label{weight: w, previous: next.previous, arcID: next.arcID}
	}
}
