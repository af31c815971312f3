package route

// A query is one goroutine's memory for finding best paths with a core.
type query struct {
	core     *core
	up, down *search // below the core, from the origin and from the destination
}

// A way is a best path as a query finds it. It goes through the core by two
// transits, or else up to a peak below the core and down again.
type way struct {
	weight      weight
	exit, entry *transit
	peak        uint32 // none if it goes through the core
}

func (c *core) newQuery() *query { return &query{core: c} }

func (q *query) close() {
	if q.up != nil {
		q.core.router.searches.put(q.up)
		q.core.router.searches.put(q.down)
	}
}

// find returns a pair's best path. It can be walked until the next call.
func (q *query) find(pair Pair) way {
	c := q.core
	from, to := c.rankOf[pair.From], c.rankOf[pair.To]
	best := c.throughCore(from, to, infinite)
	if !c.has(from) && !c.has(to) && c.leaving.of(from).Intersects(c.arriving.of(to)) {
		q.tryBelowCore(from, to, &best)
	}
	return best
}

// throughCore returns the best way between two ranks that meets the core. If none
// is lighter than a limit, the way has that weight and no transits.
func (c *core) throughCore(from, to uint32, limit weight) way {
	exits, entries := c.exits.of(from), c.entries.of(to)
	best := way{weight: limit, peak: none}
	costs, weights := c.costs(), c.weights()
	for i := range exits {
		exit := &exits[i]
		if exit.weight.cost > best.weight.cost {
			break // both lists are in the order of their costs
		}
		row := costs.from(uint32(exit.core))
		for j := range entries {
			entry := &entries[j]
			outside := exit.weight.cost + entry.weight.cost
			if outside > best.weight.cost {
				break
			}
			if outside+row[entry.core] > best.weight.cost {
				continue
			}
			w := exit.weight.plus(weights.from(uint32(exit.core))[entry.core]).plus(entry.weight)
			if w.less(best.weight) {
				best.weight = w
				best.exit = exit
				best.entry = entry
			}
		}
	}
	return best
}

// tryBelowCore replaces the best way if a lighter one stays below the core.
func (q *query) tryBelowCore(from, to uint32, best *way) {
	c := q.core
	if q.up == nil {
		q.up = c.router.searches.get()
		q.down = c.router.searches.get()
	}
	c.leaving.climb(q.up, from, c.arriving.of(to), best.weight)
	c.arriving.climb(q.down, to, c.leaving.of(from), best.weight)
	for _, rank := range q.down.reached {
		if w := q.up.labels[rank].weight.plus(q.down.labels[rank].weight); w.less(best.weight) {
			*best = way{weight: w, peak: rank}
		}
	}
}

// addTrips adds some trips to each arc of a pair's best path, by its id, and reports whether there is one.
func (q *query) addTrips(onArcs []int64, pair Pair, trips int64) bool {
	c := q.core
	if c.isWhole() {
		return c.addTrips(onArcs, c.rankOf[pair.From], c.rankOf[pair.To], trips)
	}
	best := q.find(pair)
	add := func(arcID uint32) { onArcs[arcID] += trips }
	switch {
	case !best.weight.isFinite():
		return false
	case best.peak != none:
		q.up.walkBack(best.peak, add)
		q.down.walkBack(best.peak, add)
		return true
	}
	c.exits.walk(best.exit, add)
	c.entries.walk(best.entry, add)
	return c.addTrips(onArcs, uint32(best.exit.core), uint32(best.entry.core), trips)
}

// addTrips is [query.addTrips] for two ranks of the core.
func (c *core) addTrips(onArcs []int64, from, to uint32, trips int64) bool {
	lastArcs := c.lastArcs().from(from)
	for to != from {
		arcID := lastArcs[to]
		if arcID == none {
			return false
		}
		onArcs[arcID] += trips
		to = c.tails[arcID]
	}
	return true
}
