package ui

import (
	"slices"

	"curbside/app/chart"
	"curbside/app/phrase"
	"curbside/app/result"
)

// addComparison puts a place's counts in two periods before its other details, which are those of the first.
func (d *placeDetails) addComparison(c *result.Comparison, place result.Place) {
	if place.Number >= c.First.NumPlaces(place.Kind) {
		return // as for a street, while trips are matched to nodes
	}
	change := c.At(place)
	firstName, secondName := phrase.Periods(c.First.Filter.Period, c.Second.Filter.Period)
	d.meaning = "In the first period, " + firstName + ": " + d.meaning
	d.facts = slices.Insert(d.facts, 0,
		fact{name: "First period", value: phrase.Number(int64(change.First))},
		fact{name: "Second period", value: phrase.Number(int64(change.Second)) + " (" + secondName + ")"},
		fact{name: "Difference", value: phrase.Signed(change.Difference())})
	if chart.Hours.Problem(c.First) == nil && change != (result.Change{}) {
		d.hours = chart.OfComparedPlace(c, place)
	}
}
