package aggregate

import (
	"fmt"

	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/table"
)

// intervals divides a summary by time, unless its interval is 0.
type intervals struct {
	interval clock.Interval
	starts   map[clock.Slot]string // the spellings so far
}

func newIntervals(interval clock.Interval) intervals {
	return intervals{interval: interval, starts: map[clock.Slot]string{}}
}

func (in intervals) NeedsTimes() bool { return in.interval != 0 }

// checkTimes returns an error if the times of the pickups cannot be used, or,
// if asked, those of the drop-offs.
func (in intervals) checkTimes(layout *matcher.Layout, dropoffs bool) error {
	for _, file := range layout.Files {
		if err := file.IntervalProblem(in.interval); err != nil {
			return err
		}
		if !dropoffs {
			continue
		}
		if err := file.DropoffProblems.IntervalProblem(in.interval); err != nil {
			return err
		}
	}
	return nil
}

// startColumn returns the column of the intervals' starts, or none if there are no intervals.
func (in intervals) startColumn() []column.Column {
	if in.interval == 0 {
		return nil
	}
	return []column.Column{{Name: "interval_start", Type: table.WallTime}}
}

// withTrips appends any startColumn, and then a count of trips, to a table's first columns.
func (in intervals) withTrips(columns []column.Column) []column.Column {
	columns = append(columns, in.startColumn()...)
	return append(columns, countColumn("trips"))
}

// writeStart adds a slot's cell of the startColumn, if there is one.
func (in intervals) writeStart(w *Writer, slot clock.Slot) {
	if in.interval == 0 {
		return
	}
	start, known := in.starts[slot]
	if !known {
		start = string(in.interval.AppendStart(nil, slot))
		in.starts[slot] = start
	}
	w.Text(start)
}

// tooManyRows is the error for a table that would pass [MaxCounts]. what names its values.
func tooManyRows(what string, each unit) error {
	return &fault.Error{
		Cause:  fmt.Sprintf("%s for every %s in every interval would pass %d million rows", what, each, MaxCounts/1_000_000),
		Remedy: "Choose a longer interval, or fewer dates.",
	}
}
