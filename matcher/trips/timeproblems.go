package trips

import (
	"cmp"
	"errors"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/clock"
)

// ErrDateOrder marks dates in which day and month cannot be told apart.
var ErrDateOrder = errors.New("day and month cannot be told apart")

// ErrShortDates marks numbers such as 1401092015, which are dates in no sure order.
var ErrShortDates = errors.New("look like dates with two-digit years, whose order is not known")

// ErrTimezone marks times that are known only as UTC, and so have no local hour.
var ErrTimezone = errors.New("the times have no local zone")

// TimeProblems say what an end's times cannot be used for, and why.
type TimeProblems struct {
	TimeProblem   error // for anything
	HourProblem   error // for hours: they are dates alone
	MinuteProblem error // for parts of an hour: they are dates and hours
}

// PeriodProblem returns why the times cannot be held to a period, or nil.
func (p TimeProblems) PeriodProblem(period clock.Period) error {
	switch {
	case period.TakesAll():
		return nil
	case period.SkipHours != 0:
		return cmp.Or(p.TimeProblem, p.HourProblem)
	}
	return p.TimeProblem
}

// IntervalProblem returns why the times cannot be counted by an interval, or nil.
func (p TimeProblems) IntervalProblem(interval clock.Interval) error {
	switch {
	case interval == 0:
		return nil
	case interval%clock.Hourly != 0:
		return cmp.Or(p.TimeProblem, p.HourProblem, p.MinuteProblem)
	case interval < clock.Daily:
		return cmp.Or(p.TimeProblem, p.HourProblem)
	}
	return p.TimeProblem
}

// pairProblems returns the problems of an end whose time of day has its own column.
// It also tells that column's reader whether +00:00 is a local clock.
func (f *File) pairProblems(end End, dateProblem error) TimeProblems {
	column := f.times[end].timeOfDay
	reader := &f.readers[column]
	problems := TimeProblems{TimeProblem: dateProblem}
	values := f.sampled(column)
	hasOffset := func(text []byte) bool { return clock.TimeOfDay(text, clock.NoDigits).Basis == clock.Offset }
	reader.LocalZero = slices.ContainsFunc(values, hasOffset)
	for _, text := range values {
		m := clock.TimeOfDay(text, reader.Digits)
		if problems.TimeProblem == nil && reader.ReadOn(m.Day(), text).Basis == clock.UTC {
			problems.TimeProblem = f.NoZone(text)
		}
	}
	if reader.Digits == clock.HH {
		problems.MinuteProblem = &fault.Error{
			File:   f.String(),
			Cause:  "the hours under " + fault.Quote(f.Header[column]) + " have no minutes",
			Remedy: "Count by whole hours {--interval 1h}.",
		}
	}
	return problems
}

// NoZone returns the error for a time of the file that is known only as UTC.
func (f *File) NoZone(text []byte) error {
	return &fault.Error{
		File:   f.String(),
		Err:    ErrTimezone,
		Cause:  "times such as " + fault.Quote(string(text)) + " are in UTC, so their local hours and dates are not known",
		Remedy: "Give the trips' time zone, such as America/New_York, or UTC to keep them as they are, {--timezone}.",
	}
}

// noDates returns the error for an end that has no column of dates among the candidates.
func (f *File) noDates(end End, candidates []int, chosenTime int) error {
	flag := end.timeFlag()
	if chosenTime >= 0 {
		candidates = []int{chosenTime}
	}
	if len(candidates) == 0 {
		return &fault.Error{File: f.String(), Cause: "no column of " + end.Noun() + " times was found", Remedy: "Choose it {" + flag + "}."}
	}
	name := fault.Quote(f.Header[candidates[0]])
	if f.holdsTimesOfDay(candidates[0]) {
		return &fault.Error{
			File:   f.String(),
			Cause:  "the times under " + name + " have no dates",
			Remedy: "Name the date's column and the time's {" + flag + " DATE,TIME}, or use hour() in a formula.",
		}
	}
	cause := "the values under " + name + " are not dates"
	if values := f.sampled(candidates[0]); len(values) > 0 {
		cause += " that can be read, such as " + fault.Quote(string(values[0]))
	}
	return &fault.Error{
		File:   f.String(),
		Cause:  cause,
		Remedy: "Write them with their year, like 2014-01-09 20:45, or choose another column {" + flag + "}.",
	}
}
