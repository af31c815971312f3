package route

import (
	"context"
	"math"
	"slices"

	"curbside/internal/parallel"
)

const (
	// The contraction ends when the remaining nodes have maxDegree arcs each, or
	// maxCoreDegree if they all fit in the core.
	maxDegree     = 400
	maxCoreDegree = 30

	// nodesPerTask is how many candidates a goroutine takes at a time.
	nodesPerTask = 16
)

// A contraction takes the nodes out of a graph, least important first, and adds
// the shortcuts that keep the best paths between the others.
type contraction struct {
	// out and in have each node's arcs to and from the remaining nodes. Once the
	// node is contracted, its own lists no longer change.
	out, in [][]arc
	arcs    int // between the remaining nodes

	remaining []uint32
	order     []uint32 // the nodes that have been contracted
	states    []nodeState

	finders  []witnessFinder // one for each goroutine
	surveys  [][]knownWay    // by node; nil until the first
	surveyed int             // how many nodes remained at the last

	shortcuts     []shortcut
	firstShortcut uint32
	hops          []float32 // how many edges each arc stands for, by its id
}

type nodeState struct {
	level      float32 // one more than the highest of its contracted neighbours
	growth     float32 // how much its contraction would add, when that was last worked out
	contracted bool
}

// A candidate is a node that may be contracted in this round, with the shortcuts that it would need.
type candidate struct {
	node   uint32
	needed []arcPair
	growth float32
}

// An arcPair is a way through a node, as places in its lists of arcs.
type arcPair struct{ in, out uint32 }

// contract builds the hierarchy of a router's graph, and keeps the router's progress up to date.
func contract(ctx context.Context, r *Router) (*hierarchy, error) {
	c := newContraction(&r.graph, uint32(2*len(r.network.Edges)))
	for c.isWorthGoingOn(r.coreSize) {
		if c.isSurveyDue() {
			if err := c.survey(ctx); err != nil {
				return nil, err
			}
		}
		candidates := c.candidates()
		err := c.inParallel(ctx, len(candidates), func(f *witnessFinder, i int) { f.assess(c, &candidates[i]) })
		if err != nil {
			return nil, err
		}
		c.contractLeast(candidates)
		// The last nodes have the most arcs, and take far longer than the first.
		left := float64(len(c.remaining)) / float64(r.graph.nodes())
		r.progress.Store(int64(1000 * (1 - math.Pow(left, 0.25))))
	}
	return c.hierarchy(r.network.Points), nil
}

// inParallel calls work for each of some nodes, with the finder of the goroutine that it is on.
func (c *contraction) inParallel(ctx context.Context, nodes int, work func(f *witnessFinder, i int)) error {
	tasks := (nodes + nodesPerTask - 1) / nodesPerTask
	return parallel.Try(len(c.finders), tasks, func(worker, task int) error {
		f := &c.finders[worker]
		if f.search == nil {
			f.search = newSearch(len(c.out))
		}
		for i := task * nodesPerTask; i < min((task+1)*nodesPerTask, nodes); i++ {
			work(f, i)
		}
		return ctx.Err()
	})
}

// newContraction takes a graph whose arcs have ids below firstShortcut.
func newContraction(g *graph, firstShortcut uint32) *contraction {
	nodes := g.nodes()
	c := &contraction{
		out:           make([][]arc, nodes),
		in:            make([][]arc, nodes),
		arcs:          len(g.arcs),
		states:        make([]nodeState, nodes),
		finders:       make([]witnessFinder, min(parallel.Cores, maxWorkers)),
		firstShortcut: firstShortcut,
		hops:          slices.Repeat([]float32{1}, int(firstShortcut)),
	}
	for node := range uint32(nodes) {
		c.remaining = append(c.remaining, node)
		c.out[node] = slices.Clone(g.at(node))
		c.in[node] = make([]arc, 0, len(c.out[node])) // most nodes have as many arcs in as out
	}
	for _, node := range c.remaining {
		for _, a := range c.out[node] {
			c.in[a.node] = append(c.in[a.node], arc{weight: a.weight, node: node, id: a.id})
		}
	}
	for node := range c.states {
		in, out := float32(len(c.in[node])), float32(len(c.out[node]))
		c.states[node].growth = in * out / max(in+out, 1) // a guess, until it is assessed
	}
	return c
}

// isWorthGoingOn reports whether more contraction would save more than it costs.
func (c *contraction) isWorthGoingOn(coreSize int) bool {
	if len(c.remaining) == 0 {
		return false
	}
	degree := c.degree()
	if len(c.remaining) <= coreSize {
		return degree < maxCoreDegree
	}
	return degree < maxDegree
}

// degree returns the mean number of arcs that leave a remaining node.
func (c *contraction) degree() int { return c.arcs / len(c.remaining) }

func (c *contraction) importance(node uint32) float32 {
	return c.states[node].level + c.states[node].growth
}

// isLeast reports whether a node is less important than all its neighbours.
func (c *contraction) isLeast(node uint32) bool {
	own := c.importance(node)
	for _, arcs := range [2][]arc{c.out[node], c.in[node]} {
		for i := range arcs {
			neighbour := arcs[i].node
			other := c.importance(neighbour)
			// Ties go in a scattered order, so that every round finds many nodes in a regular grid.
			if other < own || other == own && scatter(uint64(neighbour)) < scatter(uint64(node)) {
				return false
			}
		}
	}
	return true
}

// candidates returns the nodes that seem less important than their neighbours. No two are joined.
func (c *contraction) candidates() []candidate {
	var found []candidate
	for _, node := range c.remaining {
		if c.isLeast(node) {
			found = append(found, candidate{node: node})
		}
	}
	return found
}

// contractLeast contracts the candidates that are still the least important once assessed.
func (c *contraction) contractLeast(candidates []candidate) {
	for _, assessed := range candidates {
		c.states[assessed.node].growth = assessed.growth
	}
	chosen := slices.DeleteFunc(candidates, func(assessed candidate) bool { return !c.isLeast(assessed.node) })
	for _, assessed := range chosen {
		c.remove(assessed.node)
		for _, pair := range assessed.needed {
			c.addShortcut(c.in[assessed.node][pair.in], c.out[assessed.node][pair.out])
		}
	}
	c.remaining = slices.DeleteFunc(c.remaining, func(node uint32) bool { return c.states[node].contracted })
}

// remove takes a node out of its neighbours' lists.
func (c *contraction) remove(node uint32) {
	c.order = append(c.order, node)
	c.states[node].contracted = true
	c.arcs -= len(c.out[node]) + len(c.in[node])
	unlist := func(arcs []arc, opposite [][]arc) {
		for _, a := range arcs {
			opposite[a.node] = withoutArc(opposite[a.node], node)
			neighbour := &c.states[a.node]
			neighbour.level = max(neighbour.level, c.states[node].level+1)
		}
	}
	unlist(c.out[node], c.in)
	unlist(c.in[node], c.out)
}

// addShortcut joins the far ends of an arc into a node and an arc out of it, unless a lighter arc does.
func (c *contraction) addShortcut(in, out arc) {
	from, to := in.node, out.node
	forward := arc{weight: in.weight.plus(out.weight), node: to, id: uint32(len(c.hops))}
	backward := arc{weight: forward.weight, node: from, id: forward.id}
	place := placeOf(c.out[from], to)
	switch {
	case place < 0:
		c.out[from] = append(c.out[from], forward)
		c.in[to] = append(c.in[to], backward)
		c.arcs++
	case forward.weight.less(c.out[from][place].weight):
		c.out[from][place] = forward
		c.in[to][placeOf(c.in[to], from)] = backward
	default:
		return
	}
	c.shortcuts = append(c.shortcuts, shortcut{first: in.id, second: out.id})
	c.hops = append(c.hops, c.hops[in.id]+c.hops[out.id])
}

// withoutArc takes out of a list the arc whose other end is a node.
func withoutArc(arcs []arc, node uint32) []arc {
	last := len(arcs) - 1
	arcs[placeOf(arcs, node)] = arcs[last]
	return arcs[:last]
}

// placeOf returns where a list has the arc whose other end is a node, or -1.
func placeOf(arcs []arc, node uint32) int {
	for i := range arcs {
		if arcs[i].node == node {
			return i
		}
	}
	return -1
}
