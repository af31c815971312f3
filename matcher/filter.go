package matcher

import "curbside/matcher/clock"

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

// A Filter chooses rows. The zero value keeps them all.
type Filter struct {
	Skip   StatusSet
	Period clock.Period
}

// A Tally counts rows under a filter.
type Tally struct {
	Rows    int64  // all of them
	Counts  Counts // those in the filter's period, whatever their status
	Untimed int64  // those with no readable time, if times were read
	Outside int64  // those that are too far, and outside the network's bounds
}

// Add adds another tally to t.
func (t *Tally) Add(other Tally) {
	t.Rows, t.Untimed, t.Outside = t.Rows+other.Rows, t.Untimed+other.Untimed, t.Outside+other.Outside
	for status, n := range other.Counts {
		t.Counts[status] += n
	}
}

// Without returns how many rows are left once some statuses are skipped.
func (c Counts) Without(skip StatusSet) (rows int64) {
	for status, n := range c {
		if !skip.Has(Status(status)) {
			rows += n
		}
	}
	return rows
}

// Split divides the rows that are left into matched and unmatched.
func (c Counts) Split(skip StatusSet) (matched, unmatched int64) {
	return c.Without(skip | UnmatchedSet), c.Without(skip | MatchedSet)
}
