package analysis

import (
	"context"

	"curbside/app/result"
	"curbside/matcher/clock"
)

// Times is what follows the View for the charts of time, for playing, and for comparing.
// Each is nil until it is first ready, and while it is not wanted.
type Times struct {
	Calendar   *result.Calendar   // see [Analysis.ShowCalendar]
	Steps      *result.Steps      // see [Analysis.StartSteps]
	Comparison *result.Comparison // see [Analysis.SetCompare]

	wantsCalendar bool
	stepping      *stepping // nil unless the view is played through
}

// stepping is what playing has to remember.
type stepping struct {
	unit  result.StepUnit
	whole clock.Period // the filter's, before the first step took its place
}

// ShowCalendar says whether Calendar is wanted. A change of period alone does not make a new one.
func (a *Analysis) ShowCalendar(wanted bool) {
	if wanted != a.wantsCalendar {
		a.wantsCalendar = wanted
		a.refreshCalendar()
	}
}

func (a *Analysis) refreshCalendar() {
	view := a.View
	if view == nil || !a.wantsCalendar || view.TimeProblem != nil {
		a.calendarRunner.Cancel()
		a.Calendar = nil
		return
	}
	if a.Calendar != nil && a.Calendar.Suits(view) {
		a.calendarRunner.Cancel()
		return
	}
	follow(a, a.calendarRunner, &a.Calendar, func(context.Context) (*result.Calendar, error) { return view.Calendar(), nil })
}

// CanStep reports whether the trips' times can be played through by a unit.
func (a *Analysis) CanStep(unit result.StepUnit) bool {
	return a.View != nil && a.View.TimeProblem == nil && (unit == result.DaySteps || a.View.HourProblem == nil)
}

// StartSteps divides the filter's period into hours or days. Steps then follows the
// rest of the filter, the radius and the end, until [Analysis.StopSteps] or until
// [Analysis.SetFilter] changes the period.
func (a *Analysis) StartSteps(unit result.StepUnit) {
	if !a.CanStep(unit) {
		return
	}
	a.StopSteps()
	a.stepping = &stepping{unit: unit, whole: a.Filter.Period}
	a.refreshSteps()
}

// Stepping reports whether the view is being played through, or its Steps are on their way.
func (a *Analysis) Stepping() bool { return a.stepping != nil }

// ShowStep narrows the filter to one of the periods of Steps, which must be ready.
func (a *Analysis) ShowStep(index int) { a.setPeriod(a.Steps.Periods[index]) }

// WholePeriod returns the filter's period, as it is when no step has taken its place.
func (a *Analysis) WholePeriod() clock.Period {
	if a.stepping != nil {
		return a.stepping.whole
	}
	return a.Filter.Period
}

// SetPeriod changes the filter's period, and ends any steps.
func (a *Analysis) SetPeriod(period clock.Period) {
	if a.stepping != nil || period != a.Filter.Period {
		a.dropSteps()
		a.setPeriod(period)
	}
}

// StopSteps goes back to the whole period.
func (a *Analysis) StopSteps() { a.SetPeriod(a.WholePeriod()) }

func (a *Analysis) setPeriod(period clock.Period) {
	a.Filter.Period = period
	a.refreshView()
	a.OnChange()
}

func (a *Analysis) dropSteps() {
	a.stepRunner.Cancel()
	a.stepping = nil
	a.Steps = nil
}

func (a *Analysis) refreshSteps() {
	if a.stepping == nil {
		return
	}
	view := a.View
	if a.Steps != nil && a.Steps.Suit(view) {
		a.stepRunner.Cancel()
		return
	}
	s := *a.stepping
	follow(a, a.stepRunner, &a.Steps, func(ctx context.Context) (*result.Steps, error) {
		return view.During(s.whole).Steps(ctx, s.unit)
	})
}

// SetCompare sets a second period beside the filter's, or with the zero value none.
// Exported tables of counts then have both.
func (a *Analysis) SetCompare(second clock.Override) {
	if a.View != nil {
		if err := a.View.PeriodProblem(second.Apply(clock.Period{})); err != nil {
			a.OnError(err)
			return
		}
	}
	a.Compare = second
	awaitsView := a.View != nil && a.View.Filter.Period != a.Filter.Period // that view will refresh the comparison
	if !second.IsSet() || !awaitsView {
		a.refreshComparison()
	}
	a.OnChange()
}

func (a *Analysis) refreshComparison() {
	view := a.View
	if view == nil || !a.Compare.IsSet() {
		a.compareRunner.Cancel()
		a.Comparison = nil
		return
	}
	second := a.Compare.Apply(view.Filter.Period)
	follow(a, a.compareRunner, &a.Comparison, func(context.Context) (*result.Comparison, error) { return view.Compare(second), nil })
}

// dropTimes forgets what came of a result. A step gives way to the whole period.
func (a *Analysis) dropTimes() {
	a.Filter.Period = a.WholePeriod()
	a.Times = Times{wantsCalendar: a.wantsCalendar}
}
