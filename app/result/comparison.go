package result

import "curbside/matcher/clock"

// A Comparison is a view in its own period, and the same in a second one. The two may overlap.
type Comparison struct{ First, Second *View }

// Compare sets the view beside that of another period.
func (v *View) Compare(second clock.Period) *Comparison {
	return &Comparison{First: v, Second: v.During(second)}
}

// A Change is a place's counts in two periods.
type Change struct{ First, Second uint32 }

// Difference returns how many more the second period has. It is negative if that has fewer.
func (c Change) Difference() int64 { return int64(c.Second) - int64(c.First) }

// At returns a place's counts, as [View.CountAt] gives them.
func (c *Comparison) At(place Place) Change {
	return Change{First: c.First.CountAt(place), Second: c.Second.CountAt(place)}
}

// LargestDifference returns the largest rise or fall at any place of a kind, without its
// sign. It is the end of a scale that is the same both ways.
func (c *Comparison) LargestDifference(kind PlaceKind) (largest int64) {
	for number := range c.First.NumPlaces(kind) {
		difference := c.At(Place{Kind: kind, Number: number}).Difference()
		largest = max(largest, difference, -difference)
	}
	return largest
}
