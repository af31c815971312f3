package route

const (
	// maxWitnessNodes is how many nodes a search for witnesses goes through. One that
	// stops early only leads to a shortcut that is not needed.
	maxWitnessNodes = 60
	// growthFactor weighs a node's growth against its level.
	growthFactor = 3
)

// A witnessFinder is one goroutine's memory for finding the shortcuts that a node needs.
// A way through the node needs none if it has a witness: a lighter way between its ends.
type witnessFinder struct {
	search *search
	open   []uint32 // the places of the node's outgoing arcs whose ways have no witness so far
}

// assess sets the shortcuts that a candidate needs, and its growth: the arcs that
// it adds for each that it takes away, plus the same for the edges that they stand for.
func (f *witnessFinder) assess(c *contraction, assessed *candidate) {
	ins, outs := c.in[assessed.node], c.out[assessed.node]
	var addedHops, removedHops float32
	for i, in := range ins {
		removedHops += c.hops[in.id]
		for _, out := range f.withoutWitness(c, assessed.node, in) {
			assessed.needed = append(assessed.needed, arcPair{in: uint32(i), out: out})
			addedHops += c.hops[in.id] + c.hops[outs[out].id]
		}
	}
	for _, out := range outs {
		removedHops += c.hops[out.id]
	}
	if removedHops > 0 {
		assessed.growth = growthFactor * (float32(len(assessed.needed))/float32(len(ins)+len(outs)) + addedHops/removedHops)
	}
}

// withoutWitness returns the places of a node's outgoing arcs that need a shortcut from an
// incoming one. A witness is strictly lighter, so no best path is lost even when it runs
// through nodes that are contracted in the same round.
func (f *witnessFinder) withoutWitness(c *contraction, node uint32, in arc) []uint32 {
	outs := c.out[node]
	f.open = f.open[:0]
	for place := range outs {
		if outs[place].node != in.node {
			f.open = append(f.open, uint32(place))
		}
	}
	s := f.search
	if c.surveys != nil {
		s.recall(in.node, c.surveys[in.node])
		f.closeWitnessed(c, in.weight, outs)
		return f.open
	}
	s.start(in.node)
	limit := infinite
	// Each check costs about as much as going through a few nodes, so they grow rarer.
	for settled, nextCheck := 1, 1; settled <= maxWitnessNodes; settled++ {
		next := s.next(limit)
		if next == none {
			break
		}
		if next != node {
			s.relax(next, c.out[next], limit)
		}
		if settled == nextCheck {
			limit = f.closeWitnessed(c, in.weight, outs)
			nextCheck *= 4
		}
	}
	f.closeWitnessed(c, in.weight, outs)
	return f.open
}

// closeWitnessed drops the open arcs that have a witness, and returns the heaviest
// way that is left. toNode is the weight of the arc before them.
func (f *witnessFinder) closeWitnessed(c *contraction, toNode weight, outs []arc) (heaviest weight) {
	stillOpen := f.open[:0]
	for _, place := range f.open {
		through := toNode.plus(outs[place].weight)
		if f.hasWitness(c, outs[place].node, through) {
			continue
		}
		stillOpen = append(stillOpen, place)
		if heaviest.less(through) {
			heaviest = through
		}
	}
	f.open = stillOpen
	return heaviest
}

// hasWitness reports whether the search, with at most one more arc, reaches a node for less than a weight.
func (f *witnessFinder) hasWitness(c *contraction, target uint32, through weight) bool {
	labels := f.search.labels
	if labels[target].weight.less(through) {
		return true
	}
	arcs := c.in[target]
	for i := range arcs {
		before := &labels[arcs[i].node].weight
		if before.cost+arcs[i].weight.cost <= through.cost && before.plus(arcs[i].weight).less(through) {
			return true
		}
	}
	return false
}
