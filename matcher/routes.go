package matcher

import (
	"context"

	"curbside/internal/bit"
	"curbside/internal/fault"
	"curbside/matcher/column"
	"curbside/matcher/network"
	"curbside/matcher/route"
	"curbside/matcher/trips"
)

// Routes says whether trips are routed, and how. The zero value routes none.
type Routes struct {
	On bool
	// Weight names the edge attribute to minimise. With "", it is the length.
	Weight string
}

// prepareRouter makes the job's Router, unless it needs none or the one that it has fits.
func (j *Job) prepareRouter() error {
	switch {
	case !j.Routes.On:
		j.Router = nil
		return nil
	case j.Network == nil:
		return &fault.Error{Cause: "routes need a network", Remedy: "Give one that has edges {--nodes FILE}."}
	case j.Router.Serves(j.Network, j.Routes.Weight):
		return nil
	}
	router, err := route.New(j.Network, j.Routes.Weight)
	if err != nil {
		return err
	}
	j.Router = router
	return nil
}

// batchRoutes is a batch's memory for the routes of the rows that have a node at both ends.
type batchRoutes struct {
	current bool // they were found for this block, with the statuses as they are now

	rows     []uint32
	pairs    []route.Pair
	measures []route.Measure
}

// Context returns that of the run which the batch is part of, if any.
func (b *Batch) Context() context.Context {
	if b.ctx == nil {
		return context.Background()
	}
	return b.ctx
}

// measureRoutes returns the batch's routes, which it finds when they are first asked for.
func (b *Batch) measureRoutes() *batchRoutes {
	r := &b.routes
	if !r.current {
		r.gather(&b.Ends[trips.Pickup], &b.Ends[trips.Dropoff])
		b.measurePairs()
		r.current = true
	}
	return r
}

// gather lists the rows that have a node at both ends, and their pairs.
func (r *batchRoutes) gather(pickups, dropoffs *Matches) {
	rows := column.Resize(r.rows, len(pickups.Status))
	pairs := column.Resize(r.pairs, len(rows))
	// Slices of one known length need no bounds checks in the loop.
	fromHits, toHits := pickups.Hits[:len(rows)], dropoffs.Hits[:len(rows)]
	fromStatus, toStatus := pickups.Status[:len(rows)], dropoffs.Status[:len(rows)]
	found := 0
	for row := range rows {
		// A row that does not count is overwritten by the next, since a branch would often be mispredicted.
		rows[found] = uint32(row)
		pairs[found] = route.Pair{From: fromHits[row].Node, To: toHits[row].Node}
		found += bit.Of(max(fromStatus[row], toStatus[row]).HasNode()) // those statuses come first
	}
	r.rows = rows[:found]
	r.pairs = pairs[:found]
}

// keepDoubtful keeps the pairs that may have no path: those with an end outside the largest connected part.
func (r *batchRoutes) keepDoubtful(n *network.Network) {
	parts := n.Parts()
	found := 0
	for i, pair := range r.pairs {
		if !parts.LargestHasNode(int(pair.From)) || !parts.LargestHasNode(int(pair.To)) {
			r.rows[found] = r.rows[i]
			r.pairs[found] = pair
			found++
		}
	}
	r.rows = r.rows[:found]
	r.pairs = r.pairs[:found]
}

// measurePairs sets the measures of the listed pairs. If the run is cancelled, it ends at this batch.
func (b *Batch) measurePairs() {
	r := &b.routes
	r.measures = column.Resize(r.measures, len(r.pairs))
	if err := b.Layout.Router.Measure(b.Context(), r.pairs, r.measures); err != nil {
		b.err = err
	}
}

// countUnreachable counts the kept rows that have a node at both ends, but no path.
// If no column has needed the routes, it finds only those that it must.
func (b *Batch) countUnreachable() (count int64) {
	if b.Layout.Router == nil {
		return 0
	}
	r := &b.routes
	if !r.current {
		r.gather(&b.Ends[trips.Pickup], &b.Ends[trips.Dropoff])
		r.keepDoubtful(b.Job.Network)
		b.measurePairs()
	}
	for i, measure := range r.measures {
		if measure.Centimetres == route.Unreachable && b.Kept[r.rows[i]] {
			count++
		}
	}
	return count
}
