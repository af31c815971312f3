package trips

import (
	"cmp"
	"context"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/clock"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// FindTimes finds which columns hold the ends' times and how they are
// spelled. If an end's cannot be used, its [TimeProblems] then say why.
func (f *File) FindTimes(ctx context.Context) {
	f.readers = make([]clock.Reader, len(f.Header))
	f.hourless = make([]bool, len(f.Header))
	f.pairs = table.TimePairs(f.Header)
	for column := range f.readers {
		f.readers[column] = f.newReader(column)
		values := f.sampled(column)
		if slices.ContainsFunc(values[:min(len(values), 3)], clock.Readable) {
			stats := f.sampleStats(column)
			stats.apply(&f.readers[column])
			f.hourless[column] = stats.hasNoHours() || !stats.hasHours && f.hasTimeOfDayColumn(column)
		}
	}
	// A formula can name the drop-offs' times, even if they are not matched.
	for end := range End(NumEnds) {
		times := &f.times[end]
		problems := f.findTime(ctx, end, times)
		if int(end) < len(f.Ends) {
			f.Ends[end].TimeProblems = problems
			f.noteRoles(end)
		}
	}
	for column := range f.readers {
		f.readers[column].Order = f.Order
	}
}

// hasTimeOfDayColumn reports whether a column of dates has one of times of day that is named like it.
func (f *File) hasTimeOfDayColumn(date int) bool {
	return slices.ContainsFunc(f.pairs, func(pair table.TimePair) bool { return pair.Date == date && f.holdsTimesOfDay(pair.Time) })
}

// endTimes are the columns of an end's times.
type endTimes struct {
	date      int // the one with the dates, or -1
	timeOfDay int // another that has the times of day, or -1

	candidates []int // for date
}

// isPair reports whether the date and the time of day have a column each.
func (t *endTimes) isPair() bool { return t.timeOfDay >= 0 }

func (f *File) noteRoles(end End) {
	use := func(column int, attribute input.Attribute) {
		if column >= 0 && !f.Inspection.Uses(column) { // the pickup's may stand in for the drop-off's
			f.Inspection.Use(column, end.Subject().Role(attribute))
		}
	}
	if times := f.times[end]; times.isPair() {
		use(times.date, input.Date)
		use(times.timeOfDay, input.Time)
	} else {
		use(times.date, input.Time)
	}
}

func (e End) timeFlag() string {
	if e == Dropoff {
		return "--dropoff-time"
	}
	return "--time"
}

// findTime finds an end's columns. A name is not enough: "time" may hold a
// duration, or a time with no date.
func (f *File) findTime(ctx context.Context, end End, times *endTimes) TimeProblems {
	chosenDate, chosenTime := f.chosenDateAndTime(end)
	*times = endTimes{date: -1, timeOfDay: -1, candidates: []int{chosenDate}}
	if chosenDate < 0 {
		times.candidates = f.dateCandidates(end, chosenTime)
	}
	if chosenTime >= 0 {
		if _, ok := f.timesOfDay(chosenTime, true); !ok {
			return TimeProblems{TimeProblem: &fault.Error{
				File:   f.String(),
				Cause:  "the values under " + fault.Quote(f.Header[chosenTime]) + " are not times of day",
				Remedy: "Write them like 20:45, or choose another column {" + end.timeFlag() + "}.",
			}}
		}
	}
	wanted := int(end) < len(f.Ends)
	for _, column := range times.candidates {
		if f.holdsTimesOfDay(column) {
			continue
		}
		stats := f.sampleStats(column)
		if wanted && stats.values == 0 {
			f.scanUntil(ctx, column, stats, func() bool { return stats.dates > 0 })
		}
		if stats.dates == 0 && len(f.Sample) > 0 {
			continue
		}
		times.timeOfDay = chosenTime
		if chosenTime < 0 && !stats.hasHours {
			times.timeOfDay = f.findTimeOfDay(end, column, chosenDate >= 0)
		}
		times.date = column
		if times.isPair() {
			f.readers[times.timeOfDay].Digits, _ = f.timesOfDay(times.timeOfDay, chosenTime >= 0)
		}
		if !wanted {
			return TimeProblems{}
		}
		return f.resolveSpelling(ctx, end, stats)
	}
	if end == Dropoff && chosenDate < 0 && f.borrowDate(chosenTime) {
		return f.pairProblems(end, f.Ends[Pickup].TimeProblem)
	}
	return TimeProblems{TimeProblem: f.noDates(end, times.candidates, chosenTime)}
}

// resolveSpelling reads as far as it takes to know how an end's dates are spelled.
func (f *File) resolveSpelling(ctx context.Context, end End, stats *timeStats) TimeProblems {
	times := &f.times[end]
	reader := &f.readers[times.date]
	orderIsUnknown := func() bool {
		return f.Order == clock.UnknownOrder && stats.order == clock.UnknownOrder && stats.ambiguous != ""
	}
	f.scanUntil(ctx, times.date, stats, func() bool {
		// In London, +00:00 is local time until the rows reach the summer.
		mayBeWinter := stats.zeroOffsetValue != "" && !stats.otherOffset && !stats.zeroInSummer && !reader.LocalZero && f.zone == nil
		if orderIsUnknown() || stats.shortDates.Undecided() {
			return false
		}
		return times.isPair() || stats.hasHours && !mayBeWinter || len(f.Sample) == 0
	})
	if orderIsUnknown() {
		times.date = -1
		times.timeOfDay = -1
		return TimeProblems{TimeProblem: &fault.Error{
			File:   f.String(),
			Err:    ErrDateOrder,
			Cause:  "in dates such as " + fault.Quote(stats.ambiguous) + ", " + ErrDateOrder.Error(),
			Remedy: "Say which comes first {--date-order mdy or dmy}.",
		}}
	}
	f.Order = cmp.Or(f.Order, stats.order)
	reader.Order = f.Order
	stats.apply(reader)
	if reader.Epochs && stats.shortDates.Likely() {
		problem := &fault.Error{
			File:   f.String(),
			Cause:  "the numbers under " + fault.Quote(f.Header[times.date]) + " " + ErrShortDates.Error(),
			Err:    ErrShortDates,
			Remedy: "Write them with the whole year first, like 201401092015 or 2014-01-09 20:15.",
		}
		times.date = -1
		times.timeOfDay = -1
		return TimeProblems{TimeProblem: problem}
	}
	if stats.zeroOffsetValue != "" && stats.otherOffset {
		// +00:00 has proved to be a local clock, as in London's winter. That holds for the
		// other columns too, though their first rows do not show it.
		for column := range f.readers {
			f.readers[column].LocalZero = true
		}
	}
	var zoneProblem error
	if text := stats.withoutZone(reader); text != "" && (stats.hasHours || !times.isPair()) {
		zoneProblem = f.NoZone([]byte(text))
	}
	if times.isPair() {
		return f.pairProblems(end, zoneProblem)
	}
	problems := TimeProblems{TimeProblem: zoneProblem}
	f.hourless[times.date] = stats.hasNoHours()
	if stats.hasNoHours() {
		problems.HourProblem = &fault.Error{
			File:   f.String(),
			Cause:  "the dates under " + fault.Quote(f.Header[times.date]) + " have no time of day",
			Remedy: "Go by whole days, or name the date's column and the time's {" + end.timeFlag() + " DATE,TIME}.",
		}
	}
	return problems
}
