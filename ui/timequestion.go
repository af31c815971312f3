package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"curbside/app/chart"
	"curbside/internal/fault"
	"curbside/matcher/clock"
	"curbside/matcher/trips"
)

// timeQuestion stands in place of the charts of time, and says what they need.
type timeQuestion struct {
	w                    *window
	root                 *fyne.Container
	note                 *text
	order, zone, details *fyne.Container
}

func newTimeQuestion(w *window) *timeQuestion {
	q := &timeQuestion{w: w, note: plain("").wrapped(w)}
	q.order = container.NewHBox(
		widget.NewButton("Month first", func() { w.analysis.SetDateOrder(clock.MonthFirst) }),
		widget.NewButton("Day first", func() { w.analysis.SetDateOrder(clock.DayFirst) }))
	q.zone = container.NewHBox(
		widget.NewButton("Choose a zone…", func() { w.chooseTimezone(w.analysis.SetTimezone) }),
		widget.NewButton("Use UTC", func() { w.analysis.SetTimezone("UTC") }))
	q.details = container.NewHBox(widget.NewButton("Choose the column of times…", w.showTripDetails))
	q.root = padded(0, 4, 0, column(6, q.note.Container, q.order, q.zone, q.details))
	return q
}

// problem returns why there are no charts of time, or nil.
func (q *timeQuestion) problem() error {
	if view := q.w.analysis.View; view != nil {
		return chart.Dates.Problem(view)
	}
	return nil
}

func (q *timeQuestion) needsOrder() bool { return errors.Is(q.problem(), trips.ErrDateOrder) }
func (q *timeQuestion) needsZone() bool  { return errors.Is(q.problem(), trips.ErrTimezone) }

// canBeAnswered reports whether the trips have times, which one answer would make usable.
func (q *timeQuestion) canBeAnswered() bool { return q.needsOrder() || q.needsZone() }

// brief says in a few words what is lacking.
func (q *timeQuestion) brief() string {
	switch {
	case q.needsOrder():
		return "Needs the order of day and month"
	case q.needsZone():
		return "Needs a time zone"
	}
	return "The trips have no usable times"
}

func (q *timeQuestion) update() {
	problem, isAsked := errors.AsType[*fault.Error](q.problem())
	setShown(q.root, isAsked)
	setShown(q.order, q.needsOrder())
	setShown(q.zone, q.needsZone())
	setShown(q.details, !q.canBeAnswered())
	switch {
	case q.needsOrder():
		q.note.set(capital(problem.Cause) + ". Which comes first?")
	case q.needsZone():
		q.note.set(capital(problem.Cause) + ". Which time zone were the trips in?")
	case isAsked:
		q.note.set("Charts, playing and comparing need the trips' times, but " + problem.Cause + ".")
	}
}
