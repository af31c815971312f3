package matcher

import (
	"slices"

	"curbside/internal/bit"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/trips"
)

// A Filter chooses rows. The zero value keeps them all.
//
// Its period, area and formula set the rows that are counted. Of those, its statuses
// set the ones that are kept.
type Filter struct {
	Period clock.Period // of the pickup
	Where  string       // a formula that must be true
	Within Within

	// Skip leaves out whole trips. A trip has the status of each end that has no
	// node. If all have one, it is Assigned if any end is, and otherwise Matched.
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
	case dropoff == Assigned && !f.Skip.Has(Assigned):
		return f.SkipAt[trips.Pickup] | f.Skip&UnmatchedSet
	case f.Skip.Has(dropoff):
		return f.SkipAt[trips.Pickup] | f.Skip | MatchedSet
	}
	return f.SkipAt[trips.Pickup]
}

// A RowFilter is a [Filter] made ready for millions of rows. A running job and
// a result in memory both filter with it. It is safe for concurrent use.
type RowFilter struct {
	period     clock.Period
	inRange    *clock.PeriodFilter             // nil if the period takes every row
	keeps      [NumStatuses][NumStatuses]uint8 // 1 or 0, by the status of the drop-off and then of the pickup
	skips      bool                            // some entry of keeps is 0
	hasFormula bool
	hasWithin  bool
}

// Compile prepares the filter's period and statuses. Its formula and its area are
// worked out apart, since they need the rows' text and positions; see [FilterInput].
func (f *Filter) Compile() *RowFilter {
	compiled := &RowFilter{period: f.Period, hasFormula: f.Where != "", hasWithin: f.Within.IsSet()}
	if !f.Period.TakesAll() {
		compiled.inRange = f.Period.Filter()
	}
	for dropoff := range Status(NumStatuses) {
		for pickup := range Status(NumStatuses) {
			if !f.Skipped(dropoff).Has(pickup) {
				compiled.keeps[dropoff][pickup] = 1
			} else {
				compiled.skips = true
			}
		}
	}
	return compiled
}

// KeepsAll reports whether the filter keeps every row.
func (f *RowFilter) KeepsAll() bool {
	return f.inRange == nil && !f.skips && !f.hasFormula && !f.hasWithin
}

// SkipsStatuses reports whether a counted row may be left out for its statuses.
func (f *RowFilter) SkipsStatuses() bool { return f.skips }

// FilterInput is what a filter needs to know of some rows, one entry for each.
type FilterInput struct {
	Status  [trips.NumEnds][]Status // the drop-offs' may be nil
	Times   []clock.Time            // of the pickups; needed only for a period
	Formula []FormulaMask           // nil if there is no formula
	Inside  []bool                  // by [Region.Test]; nil if Within is not set
}

// A Selection is a filter's answer for some rows. The zero value is ready to
// use, and its memory is used again.
type Selection struct {
	Counted []bool // the row passes the period, the area and the formula
	Kept    []bool // it is counted, and its statuses are not skipped

	// Failed is the rows of the period and the area for which the formula could not be worked out.
	Failed FailedRows

	allMatched []Status // stands in for drop-offs that are not read
}

// FailedRows counts the rows for which a formula could not be worked out.
type FailedRows struct{ Count, First int }

func (f *FailedRows) add(row int) {
	if f.Count == 0 {
		f.First = row
	}
	f.Count++
}

// Apply sets a selection to the filter's answer for some rows, and adds them to a tally.
func (f *RowFilter) Apply(rows *FilterInput, selection *Selection, tally *Tally) {
	pickups := rows.Status[trips.Pickup]
	dropoffs := rows.Status[trips.Dropoff]
	if dropoffs == nil {
		selection.allMatched = column.Resize(selection.allMatched, len(pickups))
		dropoffs = selection.allMatched
	}
	counted := column.Resize(selection.Counted, len(pickups))
	kept := column.Resize(selection.Kept, len(pickups))
	selection.Counted = counted
	selection.Kept = kept
	selection.Failed = FailedRows{}

	tally.Rows += int64(len(pickups))
	tally.Untimed += f.applyPeriod(rows.Times, counted)
	for row, isInside := range rows.Inside {
		counted[row] = bit.Of(counted[row])&bit.Of(isInside) != 0
	}
	for row, mask := range rows.Formula {
		c := caseOf(pickups[row], dropoffs[row])
		if mask.fails(c) && counted[row] {
			selection.Failed.add(row)
		}
		counted[row] = bit.Of(counted[row])&bit.Of(mask.passes(c)) != 0
	}
	if rows.Status[trips.Dropoff] == nil {
		tally.Trips.addPickups(pickups, counted)
	} else {
		tally.Trips.add(pickups, dropoffs, counted)
	}
	copy(kept, counted)
	if f.skips {
		f.applyStatuses(pickups, dropoffs, kept)
	}
}

// applyStatuses clears kept for the rows whose statuses are skipped.
func (f *RowFilter) applyStatuses(pickups, dropoffs []Status, kept []bool) {
	dropoffs = dropoffs[:len(pickups)]
	kept = kept[:len(pickups)]
	for row, pickup := range pickups {
		kept[row] = bit.Of(kept[row])&int(f.keeps[dropoffs[row]][pickup]) != 0
	}
}

// allTrue is copied to fill a slice, which is several times faster than a loop.
var allTrue = slices.Repeat([]bool{true}, 256)

// applyPeriod sets passes to whether the period takes each time. It returns
// how many it leaves out because they could not be read.
func (f *RowFilter) applyPeriod(times []clock.Time, passes []bool) (untimed int64) {
	if f.inRange == nil {
		for rest := passes; len(rest) > 0; {
			rest = rest[copy(rest, allTrue):]
		}
		return 0
	}
	inRange := f.inRange
	period := f.period
	for row, time := range times[:len(passes)] {
		passes[row] = inRange.Has(time)
		if period.Untimed(time) {
			untimed++
		}
	}
	return untimed
}
