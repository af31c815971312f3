package aggregate

import (
	"slices"

	"curbside/internal/bit"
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
	earlier := len(p.trips)
	all := slices.Grow(p.trips, len(rows))[:earlier+len(rows)]
	added := all[earlier:]
	if p.interval != 0 {
		for row, kept := range rows {
			if kept {
				added[row].slot = p.interval.Slot(b.Moment(row, p.from))
			}
		}
	}
	var found int
	switch p.unit {
	case byNode:
		found = gatherByNode(added, rows, from, to)
	case byEdge:
		found = gatherMatched(added, rows, from.Edges, from.Status)
	case byZone:
		found = gatherByZone(added, rows, from.Zones, to.Zones)
	case byMatchedZone:
		found = gatherMatched(added, rows, from.Zones, from.Status)
	}
	p.trips = all[:earlier+found]
}

// The gather functions take a trip for each row, which has only its slot. They move those
// that count to the front, and return how many there are. Each trip is written whether or
// not it counts, and is then overwritten by the next, since a branch would be mispredicted.

func gatherByNode(list []matchedTrip, kept []bool, from, to *matcher.Matches) (found int) {
	fromHits, toHits := from.Hits[:len(kept)], to.Hits[:len(kept)]
	fromStatus, toStatus := from.Status[:len(kept)], to.Status[:len(kept)]
	for row, isKept := range kept {
		list[found] = matchedTrip{from: fromHits[row].Node, to: toHits[row].Node, slot: list[row].slot}
		found += bit.Of(isKept) & bit.Of(fromStatus[row].HasNode()) & bit.Of(toStatus[row].HasNode())
	}
	return found
}

func gatherByZone(list []matchedTrip, kept []bool, from, to []uint32) (found int) {
	from, to = from[:len(kept)], to[:len(kept)]
	for row, isKept := range kept {
		list[found] = matchedTrip{from: from[row], to: to[row], slot: list[row].slot}
		found += bit.Of(isKept) & bit.Of(from[row] != zone.None) & bit.Of(to[row] != zone.None)
	}
	return found
}

// gatherMatched counts the matched ends by their edges or their zones. An end with only a zone id has no edges.
func gatherMatched(list []matchedTrip, kept []bool, items []uint32, statuses []matcher.Status) (found int) {
	for row, item := range items {
		list[found] = matchedTrip{from: item, slot: list[row].slot}
		found += bit.Of(kept[row]) & bit.Of(statuses[row] == matcher.Matched) & bit.Of(item != zone.None)
	}
	return found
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
