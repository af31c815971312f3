package matcher

import (
	"fmt"
	"math"
)

// A Status says whether one end of a row is matched, or why it is not.
type Status uint8

// The statuses. Every end has exactly one. Those that have a node come first.
const (
	Matched Status = iota
	Assigned
	TooFar
	Swapped
	Zero
	Missing
	Invalid
	Malformed
	UnknownPlace

	NumStatuses = iota
)

var statusWords = [NumStatuses]struct{ name, label, meaning string }{
	Matched:      {name: "matched", label: "Matched", meaning: "a node lies within the radius"},
	Assigned:     {name: "assigned", label: "Assigned", meaning: "only the zone is known, and a node in it was drawn at random"},
	TooFar:       {name: "too_far", label: "Too far", meaning: "no node lies within the radius"},
	Swapped:      {name: "swapped", label: "Swapped", meaning: "longitude and latitude look exchanged"},
	Zero:         {name: "zero", label: "At 0,0", meaning: "the usual mark for no GPS fix"},
	Missing:      {name: "missing", label: "Missing", meaning: "a coordinate is empty"},
	Invalid:      {name: "invalid", label: "Invalid", meaning: "a coordinate is not a number, or is out of range"},
	Malformed:    {name: "malformed", label: "Malformed", meaning: "the row has too many fields, or was cut short"},
	UnknownPlace: {name: "unknown_place", label: "Unknown place", meaning: "the file of zones or stations lacks its id"},
}

// String returns the status as exports spell it.
func (s Status) String() string { return statusWords[s].name }

// Label returns the status in plain words.
func (s Status) Label() string { return statusWords[s].label }

// Meaning explains the status in a clause.
func (s Status) Meaning() string { return statusWords[s].meaning }

// HasNode reports whether ends of this status have a node that counts, OD and routes use.
func (s Status) HasNode() bool { return s <= Assigned }

// HasNearest reports whether ends of this status have a nearest node and a
// distance, given a position and a network; see [Matches.HasNearest].
func (s Status) HasNearest() bool { return (Matched.Set() | TooFar.Set()).Has(s) }

// A StatusSet is a set of statuses, with one bit for each.
type StatusSet uint16

// The sets that are used often.
const (
	MatchedSet   = StatusSet(1)<<Matched | StatusSet(1)<<Assigned // those that have a node
	AllStatuses  = StatusSet(1)<<NumStatuses - 1
	UnmatchedSet = AllStatuses &^ MatchedSet
)

// Set returns the set of s alone.
func (s Status) Set() StatusSet { return 1 << s }

// Has reports whether s is in the set.
func (set StatusSet) Has(s Status) bool { return set&s.Set() != 0 }

// Names returns the set's statuses as exports spell them.
func (set StatusSet) Names() (names []string) {
	for status := range Status(NumStatuses) {
		if set.Has(status) {
			names = append(names, status.String())
		}
	}
	return names
}

// Counts holds the number of rows of each status.
type Counts [NumStatuses]int64

// Total returns the number of rows.
func (c Counts) Total() (rows int64) {
	for _, n := range c {
		rows += n
	}
	return rows
}

// WithNode returns the number of rows that are matched or assigned.
func (c Counts) WithNode() int64 { return c[Matched] + c[Assigned] }

// Unmatched returns the number of rows that are neither matched nor assigned.
func (c Counts) Unmatched() int64 { return c.Total() - c.WithNode() }

// Share returns the [Percent] of all rows that has status s.
func (c Counts) Share(s Status) string { return Percent(c[s], c.Total()) }

// Percent writes a share with one decimal. It says 0% and 100% only when they
// are exact.
func Percent(n, total int64) string {
	percent := math.Round(1000*float64(n)/float64(total)) / 10
	switch {
	case n == 0:
		return "0%"
	case n == total:
		return "100%"
	case percent == 0:
		return "<0.1%"
	case percent == 100:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", percent)
}
