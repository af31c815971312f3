package route

import (
	"context"

	"curbside/internal/bit"
	"curbside/internal/parallel"
)

const (
	// FlowBatch is how many pairs [Router.AddFlows] should be given at once to be at its quickest.
	FlowBatch = 1 << 21

	// maxWorkers is the most goroutines for work in which each needs memory as large as the network.
	maxWorkers = 8
	// originsPerTask is how many origins a goroutine takes at a time.
	originsPerTask = 32
)

// Flows has the trips over each edge: first along its line, and then against it.
type Flows [][2]int64

// Of returns the trips that take a step.
func (f Flows) Of(s Step) int64 { return f[s.Edge][s.arcID()%2] }

// AddFlows adds a trip for each pair to the edges of its best path, and returns how many
// have none. flows must have every edge. It fails only if ctx is cancelled.
func (r *Router) AddFlows(ctx context.Context, flows Flows, pairs []Pair) (unreachable int64, err error) {
	taken, err := r.searchWhileCheaper(ctx, pairs, func(i int, s *search, w weight) {
		if !w.isFinite() {
			unreachable++
			return
		}
		s.walkBack(pairs[i].To, func(arcID uint32) { flows[arcID/2][arcID%2]++ })
	})
	if err != nil || taken == len(pairs) {
		return unreachable, err
	}

	nodes := r.graph.nodes()
	starts, destinations := groupByOrigin(pairs[taken:], nodes)
	loaders := make([]*loader, min(parallel.Cores, maxWorkers))
	err = parallel.Try(len(loaders), (nodes+originsPerTask-1)/originsPerTask, func(worker, task int) error {
		if loaders[worker] == nil {
			loaders[worker] = newLoader(r.core)
		}
		for origin := task * originsPerTask; origin < min((task+1)*originsPerTask, nodes); origin++ {
			loaders[worker].add(uint32(origin), destinations[starts[origin]:starts[origin+1]])
		}
		return ctx.Err()
	})
	for _, l := range loaders {
		if l != nil {
			l.query.close()
			r.core.unpack(l.onArcs, flows)
			unreachable += l.unreachable
		}
	}
	return unreachable, err
}

// groupByOrigin returns the pairs' destinations in the order of their origins, and where each origin's start.
func groupByOrigin(pairs []Pair, nodes int) (starts []int, destinations []uint32) {
	starts = make([]int, nodes+1)
	for _, pair := range pairs {
		starts[pair.From]++
	}
	for node := range nodes {
		starts[node+1] += starts[node]
	}
	destinations = make([]uint32, len(pairs))
	for _, pair := range pairs {
		starts[pair.From]--
		destinations[starts[pair.From]] = pair.To
	}
	return starts, destinations
}

// A loader is one goroutine's share of the trips on a hierarchy's arcs.
type loader struct {
	query       *query
	onArcs      []int64 // by id
	unreachable int64
	tripsTo     []int64 // by node, from the origin at hand
}

func newLoader(c *core) *loader {
	return &loader{query: c.newQuery(), onArcs: make([]int64, len(c.tails)), tripsTo: make([]int64, len(c.rankOf))}
}

// add adds an origin's trips. It follows each path once, however many take it, and overwrites destinations.
func (l *loader) add(origin uint32, destinations []uint32) {
	distinct := 0
	for _, to := range destinations {
		destinations[distinct] = to
		distinct += bit.Of(l.tripsTo[to] == 0)
		l.tripsTo[to]++
	}
	for _, to := range destinations[:distinct] {
		trips := l.tripsTo[to]
		l.tripsTo[to] = 0
		if !l.query.addTrips(l.onArcs, Pair{From: origin, To: to}, trips) {
			l.unreachable += trips
		}
	}
}
