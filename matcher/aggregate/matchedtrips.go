package aggregate

import (
	"slices"

	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// A matchedTrip is a kept trip that is matched at the two ends which a
// [tripBuffer] looks at: their nodes, edges or zones, and the interval of the first.
type matchedTrip struct {
	from, to uint32
	slot     clock.Slot
}

// A unit is what the ends of trips are counted by.
type unit uint8

const (
	byNode        unit = iota // the ends that are matched or assigned to one
	byEdge                    // the ends that are matched to one
	byZone                    // the ends that lie in one, whatever their status
	byMatchedZone             // those of them that are matched
)

func (u unit) String() string {
	return [...]string{byNode: "node", byEdge: "edge", byZone: "zone", byMatchedZone: "zone"}[u]
}

// flushTrips is how many trips a tripBuffer waits for.
const flushTrips = 1 << 15

// A tripBuffer is a [matcher.Part] that gathers matched trips and has them
// counted many at a time. Counting each batch's at once would pass the counts
// back and forth between the cores' caches.
type tripBuffer struct {
	from, to trips.End // the same, to look at one end alone
	unit     unit      // with byEdge or byMatchedZone, only from is looked at
	compared bool      // it takes the rows of the job's second period
	interval clock.Interval
	count    func([]matchedTrip) error
	trips    []matchedTrip
}

func (p *tripBuffer) Prepare(b *matcher.Batch) {
	from, to := &b.Ends[p.from], &b.Ends[p.to]
	rows := b.Kept
	if p.compared {
		rows = b.Compared
	}
	found := len(p.trips)
	gathered := slices.Grow(p.trips, len(rows))[:found+len(rows)]
	for row, kept := range rows {
		if !kept {
			continue
		}
		trip := &gathered[found]
		var counts bool
		switch p.unit {
		case byNode:
			trip.from, trip.to = from.Hits[row].Node, to.Hits[row].Node
			counts = max(from.Status[row], to.Status[row]).HasNode() // the statuses that have a node are the lowest
		case byEdge:
			counts = from.Status[row] == matcher.Matched
			if counts { // other rows may have no edge at all
				trip.from = from.Edges[row]
			}
		case byZone:
			trip.from, trip.to = from.Zones[row], to.Zones[row]
			counts = max(trip.from, trip.to) != zone.None // which is above every zone's number
		case byMatchedZone:
			trip.from = from.Zones[row]
			counts = trip.from != zone.None && from.Status[row] == matcher.Matched
		}
		if p.interval != 0 {
			trip.slot = p.interval.Slot(b.Moment(row, p.from))
		}
		// This compiles to no branch. A trip that does not count is overwritten by the next.
		if counts {
			found++
		}
	}
	p.trips = gathered[:found]
}

func (p *tripBuffer) Commit(*matcher.Batch) error {
	if len(p.trips) < flushTrips {
		return nil
	}
	return p.flush()
}

func (p *tripBuffer) flush() error {
	err := p.count(p.trips)
	p.trips = p.trips[:0]
	return err
}

// flushAll counts the trips that are left once the job has run.
func flushAll(buffers []*tripBuffer) error {
	for _, buffer := range buffers {
		if err := buffer.flush(); err != nil {
			return err
		}
	}
	return nil
}
