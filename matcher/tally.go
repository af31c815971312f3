package matcher

import (
	"slices"

	"curbside/internal/bit"
	"curbside/matcher/trips"
)

// Pairs counts trips by the status of the drop-off, and then of the pickup.
type Pairs [NumStatuses]Counts

// add adds the rows that are counted.
func (p *Pairs) add(pickups, dropoffs []Status, counted []bool) {
	// Slices of one known length need no bounds checks in the loop.
	dropoffs = dropoffs[:len(pickups)]
	counted = counted[:len(pickups)]
	for row, pickup := range pickups {
		p[dropoffs[row]][pickup] += int64(bit.Of(counted[row]))
	}
}

// addPickups is add for trips whose drop-offs are not read. It counts in the
// fields of one word, since adding to a count in memory waits for the row before.
func (p *Pairs) addPickups(pickups []Status, counted []bool) {
	const (
		fieldBits = 64 / NumStatuses
		fieldMax  = 1<<fieldBits - 1
	)
	for some := range slices.Chunk(pickups, fieldMax) {
		var fields uint64
		for row, isCounted := range counted[:len(some)] {
			fields += uint64(bit.Of(isCounted)) << (some[row] * fieldBits % 64)
		}
		counted = counted[len(some):]
		for status := range p[Matched] {
			p[Matched][status] += int64(fields & fieldMax)
			fields >>= fieldBits
		}
	}
}

// At returns the counts of one end.
func (p Pairs) At(end trips.End) (counts Counts) {
	for dropoff, pickups := range p {
		for pickup, n := range pickups {
			if end == trips.Pickup {
				counts[pickup] += n
			} else {
				counts[dropoff] += n
			}
		}
	}
	return counts
}

// Total returns the number of trips.
func (p Pairs) Total() int64 { return p.At(trips.Pickup).Total() }

// AllMatched returns the number of trips whose every end is matched or assigned.
func (p Pairs) AllMatched() int64 { return p[Matched].WithNode() + p[Assigned].WithNode() }

// AllAssigned returns how many of [Pairs.AllMatched] have an end that is assigned.
func (p Pairs) AllAssigned() int64 { return p.AllMatched() - p[Matched][Matched] }

// Kept returns those of the trips whose statuses a filter keeps.
func (p Pairs) Kept(f Filter) Pairs {
	for dropoff := range p {
		for pickup := range p[dropoff] {
			if f.Skipped(Status(dropoff)).Has(Status(pickup)) {
				p[dropoff][pickup] = 0
			}
		}
	}
	return p
}

// A Tally counts rows under a filter.
type Tally struct {
	Rows     int64                // all of them
	Trips    Pairs                // those that pass the filter's period, area and formula
	Untimed  int64                // those that a period left out for having no readable time
	Compared int64                // those that the filter keeps in the second period; see [Job.Compare]
	Outside  [trips.NumEnds]int64 // those that are too far, and outside the network's bounds
	InZone   [trips.NumEnds]int64 // those of Trips that lie in a zone

	// Disconnected counts the kept ends that are matched outside the network's
	// largest strongly connected part; see [Targets.Disconnected].
	Disconnected [trips.NumEnds]int64
	// Unreachable counts the kept trips that have a node at both ends but no path, if trips are routed.
	Unreachable int64
}

// Add adds another tally to t.
func (t *Tally) Add(other *Tally) {
	t.Rows += other.Rows
	t.Compared += other.Compared
	t.Untimed += other.Untimed
	t.Unreachable += other.Unreachable
	for end, n := range other.Outside {
		t.Outside[end] += n
		t.InZone[end] += other.InZone[end]
		t.Disconnected[end] += other.Disconnected[end]
	}
	for dropoff := range other.Trips {
		for pickup, n := range other.Trips[dropoff] {
			t.Trips[dropoff][pickup] += n
		}
	}
}
