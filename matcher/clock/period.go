package clock

import (
	"math"
	"strings"

	"curbside/internal/fault"
)

// WeekdayNames are in the order of [Period.SkipWeekdays].
var WeekdayNames = [7]string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// A Period is a choice of times. The zero value takes every row; any other
// leaves out the rows whose time could not be read.
type Period struct {
	From, To     Day    // inclusive; 0 for no limit
	SkipWeekdays uint32 // bit 0 is Monday
	SkipHours    uint32 // bit 0 is 00:00 to 00:59
}

// TakesAll reports whether the period takes every row.
func (p Period) TakesAll() bool { return p == Period{} }

// Untimed reports whether a time lacks the date or the hour that the period filters by.
func (p Period) Untimed(t Time) bool { return t == 0 || p.SkipHours != 0 && t.Hour() == NoHour }

// A PeriodFilter is a period made ready to check millions of times. It is safe for concurrent use.
type PeriodFilter struct {
	first, span Time                      // its dates are the Times from first to first+span
	allowed     [weekdayHourMask + 1]bool // by the bits of a Time's weekday and hour
}

// Filter prepares the period.
func (p Period) Filter() *PeriodFilter {
	filter := new(PeriodFilter)
	if !p.TakesAll() {
		filter.first = Time(max(p.From, 1)) << dayShift // above the unreadable Time
	}
	last := Time(math.MaxUint32)
	if p.To != 0 {
		last = Time(p.To)<<dayShift | weekdayHourMask
	}
	if last < filter.first {
		return filter // which allows nothing
	}
	filter.span = last - filter.first
	for bits := range filter.allowed {
		filter.allowed[bits] = p.takesWeekdayAndHour(Time(bits))
	}
	return filter
}

func (p Period) takesWeekdayAndHour(t Time) bool {
	switch {
	case hasBit(p.SkipWeekdays, t.Weekday()):
		return false
	case t.Hour() == NoHour:
		return p.SkipHours == 0
	}
	return !hasBit(p.SkipHours, t.Hour())
}

// Has reports whether the period takes the time.
func (f *PeriodFilter) Has(t Time) bool {
	// A time before first wraps round to more than span.
	return t-f.first <= f.span && f.allowed[t&weekdayHourMask]
}

// ParseDay reads a date that the user typed.
func ParseDay(text string) (Day, error) {
	t := Parse([]byte(strings.TrimSpace(text)), UnknownOrder)
	if t == 0 || t.Hour() != NoHour {
		return 0, &fault.Error{Cause: fault.Quote(text) + " is not a clear date", Remedy: "Write year-month-day, such as 2014-01-31."}
	}
	return t.Day(), nil
}
