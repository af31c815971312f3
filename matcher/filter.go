package matcher

import (
	"curbside/matcher/clock"
	"curbside/matcher/trips"
)

// A StatusSet is some statuses.
type StatusSet uint8

// Sets that have names.
const (
	MatchedSet   = StatusSet(1) << Matched
	AllStatuses  = StatusSet(1)<<NumStatuses - 1
	UnmatchedSet = AllStatuses &^ MatchedSet
)

// Set returns the set of s alone.
func (s Status) Set() StatusSet { return 1 << s }

// Has reports whether s is in the set.
func (set StatusSet) Has(s Status) bool { return set>>(s&7)&1 != 0 }

// Names returns the set's statuses as exports spell them.
func (set StatusSet) Names() (names []string) {
	for status := range Status(NumStatuses) {
		if set.Has(status) {
			names = append(names, status.String())
		}
	}
	return names
}

// A Filter chooses rows. The zero value keeps them all.
//
// Its period and formula set the rows that are counted. Of those, its statuses
// set the ones that are kept.
type Filter struct {
	Period clock.Period // of the pickup
	Where  string       // a formula that must be true

	// Skip leaves out whole trips. A trip is Matched if all its ends are, and
	// otherwise has the status of each end that is not.
	Skip StatusSet
	// SkipAt leaves out trips by the status of one end.
	SkipAt [trips.NumEnds]StatusSet
}

// Skipped returns the pickup statuses that are left out of trips whose
// drop-off has the given one. A drop-off that is not read counts as Matched.
func (f *Filter) Skipped(dropoff Status) StatusSet {
	switch {
	case f.SkipAt[trips.Dropoff].Has(dropoff):
		return AllStatuses
	case dropoff == Matched:
		return f.SkipAt[trips.Pickup] | f.Skip
	case f.Skip.Has(dropoff):
		return f.SkipAt[trips.Pickup] | f.Skip | MatchedSet
	}
	return f.SkipAt[trips.Pickup]
}

// Pairs counts trips by the status of the drop-off, and then of the pickup.
type Pairs [NumStatuses]Counts

// At returns the counts of one end.
func (p Pairs) At(end trips.End) (counts Counts) {
	for dropoff, pickups := range p {
		for pickup, n := range pickups {
			counts[[...]int{pickup, dropoff}[end]] += n
		}
	}
	return counts
}

// Total returns the number of trips.
func (p Pairs) Total() int64 { return p.At(trips.Pickup).Total() }

// AllMatched returns the number of trips whose every end is matched.
func (p Pairs) AllMatched() int64 { return p[Matched][Matched] }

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
	Rows    int64                // all of them
	Trips   Pairs                // those that pass the filter's period and formula
	Untimed int64                // those that a period left out for having no readable time
	Outside [trips.NumEnds]int64 // those that are too far, and outside the network's bounds
}

// Add adds another tally to t.
func (t *Tally) Add(other *Tally) {
	t.Rows, t.Untimed = t.Rows+other.Rows, t.Untimed+other.Untimed
	for end, n := range other.Outside {
		t.Outside[end] += n
	}
	for dropoff := range other.Trips {
		for pickup, n := range other.Trips[dropoff] {
			t.Trips[dropoff][pickup] += n
		}
	}
}
