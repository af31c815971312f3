package chart

import (
	"cmp"
	"slices"
	"time"

	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/fault"
	"curbside/matcher/clock"
	"curbside/matcher/trips"
)

// The charts of a calendar. Each greys the rows that only the period leaves out.
var (
	Dates    = &Kind{Key: "dates", Label: "By date", OfCalendar: true, Problem: dateProblem, Make: dateChart}
	Weekdays = &Kind{Key: "weekdays", Label: "By weekday", OfCalendar: true, Problem: dateProblem, Make: weekdayChart}
	Hours    = &Kind{Key: "hours", Label: "By hour", OfCalendar: true, Problem: hourProblem, Make: hourChart}
	Week     = &Kind{Key: "week", Label: "By weekday and hour", OfCalendar: true, Problem: hourProblem, Make: weekChart}
)

const hourAxisTitle = "Hour of the pickup"

func dateProblem(view *result.View) error {
	if view.TimeProblem == nil && view.FirstDay == 0 {
		return &fault.Error{Cause: "no trip has a time that can be read", Remedy: "Check which column has the times."}
	}
	return view.TimeProblem
}

func hourProblem(view *result.View) error { return cmp.Or(dateProblem(view), view.HourProblem) }

// titleBy returns a title such as "Pickups by hour".
func titleBy(view *result.View, unit string) string {
	if view.End == trips.Dropoff {
		return "Drop-offs by the " + unit + " of the pickup"
	}
	return "Pickups by " + unit
}

func sum(counts [2]int64) int64 { return counts[0] + counts[1] }

func add(to *result.Bar, bar result.Bar) {
	for class := range bar.All {
		to.All[class] += bar.All[class]
		to.Kept[class] += bar.Kept[class]
	}
}

// calendarChart makes a chart of the source's period, or of the two that it compares.
// count gives the bars of a period, and name says which time a bar is for.
func calendarChart(source Source, unit string, count func(clock.Period) []result.Bar, name func(bar int) string) Chart {
	noun := source.View.End.Noun()
	c := newChart(source.View, phrase.Capital(unit)+" of the pickup")
	c.Title = titleBy(source.View, unit)
	for _, bar := range count(source.Period) {
		c.Bars = append(c.Bars, Bar{Parts: bar.Kept, All: sum(bar.All)})
	}
	bars := c.Bars
	c.Describe = func(i int) string {
		about := phrase.Count(bars[i].All, noun)
		if kept := sum(bars[i].Parts); kept < bars[i].All {
			about = phrase.Number(kept) + " kept of " + about
		}
		return name(i) + ": " + about
	}
	if !source.Compare.IsSet() {
		return c
	}

	second := source.Compare.Apply(source.Period)
	c.compare(source.Period, second)
	for i, bar := range count(second) {
		bars[i].Parts = [2]int64{sum(bars[i].Parts), sum(bar.Kept)}
	}
	c.Describe = func(i int) string {
		return name(i) + ": " + inBoth(bars[i].Parts) + ", of " + phrase.Count(bars[i].All, noun)
	}
	return c
}

// compare makes the parts of the bars stand for two periods.
func (c *Chart) compare(first, second clock.Period) {
	firstName, secondName := phrase.Periods(first, second)
	c.overlaid = true
	c.series = [2]series{{label: firstName, colour: layers.FirstColour}, {label: secondName, colour: layers.SecondColour}}
}

// inBoth gives the counts of two periods.
func inBoth(counts [2]int64) string {
	return phrase.Number(counts[0]) + " first, " + phrase.Number(counts[1]) + " second"
}

func dateChart(source Source) Chart {
	all := source.Calendar.ByDate(clock.Period{})
	usual := result.WithoutStrays(all)
	first := usual[0].Day
	numDays := len(usual)
	count := func(period clock.Period) (bars []result.Bar) {
		for _, date := range source.Calendar.ByDate(period)[first-all[0].Day:][:numDays] {
			bars = append(bars, date.Bar)
		}
		return bars
	}
	c := calendarChart(source, "date", count, func(i int) string { return phrase.Day(first + clock.Day(i)) })
	c.ticks = dateTicks(first, numDays)
	c.timeAxis = timeAxis{parts: clock.Override{Dates: true}, firstDay: first}
	if strays := rowsOn(all) - rowsOn(usual); strays > 0 {
		c.Summary = "Not drawn: " + phrase.Count(strays, source.View.End.Noun()) + " on stray dates before or after these"
	}
	return c
}

func rowsOn(dates []result.DateBar) (rows int64) {
	for _, date := range dates {
		rows += sum(date.All)
	}
	return rows
}

// dateTicks marks each day, each Monday, or the start of each month or year, whichever suits the span.
func dateTicks(first clock.Day, numDays int) []tick {
	isMarked := func(date time.Time) bool { return date.YearDay() == 1 }
	format := "2006"
	var short string
	switch {
	case numDays <= 14:
		isMarked = func(time.Time) bool { return true }
		format = "2 Jan"
	case numDays <= 92:
		isMarked = func(date time.Time) bool { return date.Weekday() == time.Monday }
		format = "2 Jan"
	case numDays <= 366:
		isMarked = func(date time.Time) bool { return date.Day() == 1 }
		format = "Jan 2006"
		short = "Jan"
	case numDays <= 3*366:
		isMarked = func(date time.Time) bool { return date.Day() == 1 }
		format = "Jan 2006"
	}
	var ticks []tick
	for i := range numDays {
		if date := (first + clock.Day(i)).Date(); isMarked(date) {
			ticks = append(ticks, tick{at: float64(i) + 0.5, label: date.Format(format), short: date.Format(short)})
		}
	}
	return ticks
}

func weekdayChart(source Source) Chart {
	count := func(period clock.Period) []result.Bar {
		bars := make([]result.Bar, len(clock.WeekdayNames))
		for _, date := range source.Calendar.ByDate(period) {
			add(&bars[date.Day.At(0).Weekday()], date.Bar)
		}
		return bars
	}
	// A month has more of some weekdays than of others, which their bars would hide.
	var numDates [numWeekdays]int64
	for _, date := range result.WithoutStrays(source.Calendar.ByDate(clock.Period{})) {
		numDates[date.Day.At(0).Weekday()]++
	}
	c := calendarChart(source, "weekday", count, func(day int) string { return phrase.Count(numDates[day], clock.WeekdayNames[day]) })
	for day, name := range clock.WeekdayNames {
		c.ticks = append(c.ticks, tick{at: float64(day) + 0.5, label: name[:3], short: name[:1]})
	}
	c.parts.Weekdays = true
	return c
}

func hourChart(source Source) Chart {
	count := func(period clock.Period) []result.Bar {
		bars := make([]result.Bar, clock.NoHour)
		for _, day := range source.Calendar.ByWeekdayAndHour(period) {
			for hour, bar := range day {
				add(&bars[hour], bar)
			}
		}
		return bars
	}
	c := calendarChart(source, "hour", count, hourName)
	c.ticks = hourTicks()
	c.parts.Hours = true
	return c
}

func weekChart(source Source) Chart {
	count := func(period clock.Period) (cells []result.Bar) {
		for _, day := range source.Calendar.ByWeekdayAndHour(period) {
			cells = slices.Concat(cells, day[:])
		}
		return cells
	}
	c := calendarChart(source, "weekday and hour", count, func(cell int) string {
		return clock.WeekdayNames[cell/clock.NoHour] + "s, " + hourName(cell%clock.NoHour)
	})
	for _, name := range clock.WeekdayNames {
		c.rows = append(c.rows, name[:3])
	}
	c.axisTitle = hourAxisTitle
	c.ticks = hourTicks()
	c.parts = clock.Override{Weekdays: true, Hours: true}
	return c
}
