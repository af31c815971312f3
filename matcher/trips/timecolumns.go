package trips

import (
	"slices"

	"curbside/matcher/clock"
	"curbside/matcher/table"
)

// chosenDateAndTime returns the columns that the user chose for an end's dates
// and for its times of day. Either is -1 if it is left to be found.
func (f *File) chosenDateAndTime(end End) (date, timeOfDay int) {
	chosen, _ := f.chosenTimes(end) // opening the file checked them
	switch {
	case len(chosen) == 0:
		return -1, -1
	case len(chosen) == 1 && f.holdsTimesOfDay(chosen[0]):
		return -1, chosen[0]
	case len(chosen) == 1 || chosen[0] == chosen[1]:
		return chosen[0], -1
	case f.holdsDates(chosen[1]) && !f.holdsDates(chosen[0]):
		return chosen[1], chosen[0]
	}
	return chosen[0], chosen[1]
}

// holdsDates reports whether a column's first values have dates, and are not times of day.
func (f *File) holdsDates(column int) bool {
	return f.sampleStats(column).dates > 0 && !f.holdsTimesOfDay(column)
}

// holdsTimesOfDay reports whether a column's first values are times of day.
func (f *File) holdsTimesOfDay(column int) bool {
	_, found := f.timesOfDay(column, false)
	return found
}

// namedAsTimes returns the columns whose names may mean an end's date or time, best first.
func (f *File) namedAsTimes(end End) []int {
	if end == Dropoff {
		return table.FindTimes(f.Header, table.Destination)
	}
	return slices.Concat(table.FindTimes(f.Header, table.Origin), table.FindTimes(f.Header, table.NoEnd))
}

// dateCandidates returns the columns that may hold an end's dates, best first.
// chosenTime is the column of its times of day, or -1.
func (f *File) dateCandidates(end End, chosenTime int) []int {
	var candidates []int
	for _, pair := range f.pairs {
		if pair.Time == chosenTime {
			candidates = append(candidates, pair.Date)
		}
	}
	if end == Dropoff {
		// A file's only pair, such as stop_date and stop_time, may have been taken for the pickups.
		paired := slices.DeleteFunc(f.onlyPair(table.Destination), func(date int) bool { return date == f.times[Pickup].date })
		return slices.Concat(candidates, f.namedAsTimes(end), paired, f.bareWithDates(end))
	}
	if f.HeaderLine == table.NoHeader {
		return f.onlyDateColumn()
	}
	return slices.Concat(candidates, f.namedAsTimes(end), f.onlyPair(table.Origin), f.onlyPair(table.NoEnd), f.bareWithDates(end))
}

// bareWithDates returns the columns that are named by an end alone and hold written dates.
func (f *File) bareWithDates(end End) []int {
	return slices.DeleteFunc(table.FindBareEnd(f.Header, end.inNames()), func(column int) bool {
		return !slices.ContainsFunc(f.sampled(column), clock.IsWritten)
	})
}

// onlyPair returns the date column of the pair that speaks of an end, if there
// is just one. Of two, either could be the trip's.
func (f *File) onlyPair(end table.End) (found []int) {
	for _, pair := range f.pairs {
		if pair.End == end && !slices.Contains(found, pair.Date) && f.holdsTimesOfDay(pair.Time) && f.sampleStats(pair.Date).dates > 0 {
			found = append(found, pair.Date)
		}
	}
	if len(found) > 1 {
		return nil
	}
	return found
}

// onlyDateColumn returns the column of written dates, if there is just one.
// Of two, either could be the pickup's.
func (f *File) onlyDateColumn() (found []int) {
	for column, value := range f.Sample[0] {
		if clock.IsWritten([]byte(value)) {
			found = append(found, column)
		}
	}
	if len(found) > 1 {
		return nil
	}
	return found
}

// findTimeOfDay returns the column of times of day that goes with one of dates, or -1.
func (f *File) findTimeOfDay(end End, date int, dateWasChosen bool) int {
	if f.HeaderLine == table.NoHeader {
		return f.timeOfDayAfter(date)
	}
	var alike []int
	for _, pair := range f.pairs {
		if pair.Date == date {
			alike = append(alike, pair.Time)
		}
	}
	candidates := alike
	switch {
	case slices.Contains(table.FindTimes(f.Header, table.NoEnd), date) && end == Pickup:
		// Beside start_time, a plain time is more likely to be a duration.
		candidates = slices.Concat(table.FindTimes(f.Header, table.Origin), alike, f.namedAsTimes(end))
	case !dateWasChosen || slices.Contains(f.namedAsTimes(end), date):
		candidates = slices.Concat(alike, f.namedAsTimes(end))
	}
	return f.firstTimeOfDay(candidates)
}

// timeOfDayAfter returns the column after one of dates if it has times of day
// that are not bare numbers, or else -1.
func (f *File) timeOfDayAfter(date int) int {
	next := date + 1
	if next >= len(f.Header) {
		return -1
	}
	digits, found := f.timesOfDay(next, false)
	if found && digits == clock.NoDigits && !slices.ContainsFunc(f.sampled(next), table.IsNumber) {
		return next
	}
	return -1
}

func (f *File) firstTimeOfDay(candidates []int) int {
	if i := slices.IndexFunc(candidates, f.holdsTimesOfDay); i >= 0 {
		return candidates[i]
	}
	return -1
}

// borrowDate gives the pickups' dates to drop-offs that have only a time of
// day, and reports whether they have one.
func (f *File) borrowDate(chosenTime int) bool {
	column := chosenTime
	if column < 0 {
		column = f.firstTimeOfDay(f.namedAsTimes(Dropoff))
	}
	if column < 0 || f.times[Pickup].date < 0 {
		return false
	}
	f.times[Dropoff].date = f.times[Pickup].date
	f.times[Dropoff].timeOfDay = column
	f.readers[column].Digits, _ = f.timesOfDay(column, chosenTime >= 0)
	return true
}
