package ui

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/fault"
	"curbside/matcher/clock"
)

// periodFilter says which times the filter keeps. Most are chosen on the charts,
// so the fields in which to type them stay folded until they are wanted.
type periodFilter struct {
	w    *window
	root *fyne.Container

	opener, clearPeriod *widget.Button
	chosen              *text
	fields              *fyne.Container
	from, to, hours     *field
	weekdays            [7]*widget.Button
	note                *text
	typedErr            error
}

func newPeriodFilter(w *window) *periodFilter {
	p := &periodFilter{
		w:      w,
		note:   caption("").wrapped(w),
		chosen: accented("").wrapped(w),
	}
	p.opener = &widget.Button{Text: "Set the times", IconPlacement: widget.ButtonIconTrailingText}
	p.opener.OnTapped = func() {
		p.setOpen(!p.fields.Visible())
		w.update()
	}
	p.clearPeriod = widget.NewButtonWithIcon("", theme.ContentClearIcon(), func() {
		w.time.periods.stop()
		p.forgetTyped()
		w.analysis.SetPeriod(clock.Period{})
	})
	p.from = newField("From date", p.readTyped)
	p.to = newField("To date", p.readTyped)
	p.hours = newField("Hours, such as 7-9 or 22-3,12", p.readTyped)

	days := container.NewGridWithColumns(len(p.weekdays))
	for day, name := range clock.WeekdayNames {
		p.weekdays[day] = widget.NewButton(name[:2], func() {
			period := w.analysis.WholePeriod()
			period.SkipWeekdays ^= weekdayBit(day)
			w.analysis.SetPeriod(period)
		})
		days.Add(p.weekdays[day])
	}
	p.fields = column(5,
		container.NewGridWithColumns(2, p.from, p.to),
		sized(0, 0, days), // two letters need less than a button's least width
		p.hours, p.note.Container)
	p.root = column(5, line(nil, p.opener, p.clearPeriod), p.fields, p.chosen.Container)
	p.setOpen(false)
	return p
}

func (p *periodFilter) setOpen(open bool) {
	icon := theme.MenuDropDownIcon()
	if open {
		icon = theme.MenuDropUpIcon()
	}
	p.opener.SetIcon(icon)
	setShown(p.fields, open)
}

// weekdayBit is a day's bit in [clock.Period.SkipWeekdays], counted from Monday.
func weekdayBit(day int) uint32 { return 1 << day }

// forgetTyped shows the filter's own times in place of any that could not be read.
func (p *periodFilter) forgetTyped() {
	p.typedErr = nil
	p.from.reset()
	p.to.reset()
	p.hours.reset()
}

func (p *periodFilter) readTyped(string) {
	period, err := p.typedPeriod()
	p.typedErr = err
	if err == nil {
		p.w.analysis.SetPeriod(period)
	} else {
		p.setOpen(true)
	}
	p.w.update()
}

// typedPeriod returns the filter's period with the dates and hours of the fields. A blank one sets no limit.
func (p *periodFilter) typedPeriod() (period clock.Period, err error) {
	period.SkipWeekdays = p.w.analysis.WholePeriod().SkipWeekdays
	period.From, err = parseOptional(p.from.Text, clock.ParseDay)
	if err != nil {
		return period, err
	}
	period.To, err = parseOptional(p.to.Text, clock.ParseDay)
	if err != nil {
		return period, err
	}
	if period.To != 0 && period.From > period.To {
		return period, &fault.Error{Cause: "the first date is later than the last", Remedy: "Change one of them."}
	}
	period.SkipHours, err = parseOptional(p.hours.Text, clock.ParseHours)
	return period, err
}

// parseOptional gives 0 for a blank text.
func parseOptional[T ~uint32](text string, parse func(string) (T, error)) (T, error) {
	if strings.TrimSpace(text) == "" {
		return 0, nil
	}
	return parse(text)
}

func (p *periodFilter) update() {
	a := p.w.analysis
	period := a.WholePeriod()
	usable := p.w.time.hasDates()
	if !usable && p.typedErr != nil { // they were typed for other files
		p.forgetTyped()
	}
	setShown(p.root, usable || a.View == nil)
	setShown(p.clearPeriod, !period.TakesAll())
	setEnabled(usable, p.from, p.to)
	setEnabled(p.w.time.hasHours(), p.hours)
	p.from.follow(period.From.String())
	p.to.follow(period.To.String())
	var hours string
	if period.SkipHours != 0 {
		hours = clock.FormatHours(period.SkipHours)
	}
	p.hours.follow(hours)
	if p.from.showsValue() && p.to.showsValue() && p.hours.showsValue() {
		p.typedErr = nil
	}
	for day, button := range p.weekdays {
		setEnabled(usable, button)
		setProminent(button, usable && period.SkipWeekdays&weekdayBit(day) == 0)
	}
	var about string
	if usable {
		about = aboutTimes(a.View)
	}
	p.note.note(about, p.typedErr)
	p.chosen.setOrHide(p.describe(period))
}

// describe says which times are kept, or is "" if all are.
func (p *periodFilter) describe(period clock.Period) string {
	a := p.w.analysis
	var about string
	switch {
	case a.Compare.IsSet():
		_, second := phrase.Periods(period, a.Compare.Apply(period))
		about = describePeriod(period) + ", compared with " + second
	case period.TakesAll():
		return ""
	default:
		about = describePeriod(period)
	}
	if a.View != nil && a.View.Untimed > 0 {
		about += ". " + phrase.Untimed(a.View.Untimed)
	}
	return about
}

// aboutTimes says what a view's times span, and what keeps its hours from being filtered.
func aboutTimes(view *result.View) string {
	about := fmt.Sprintf("Pickups run from %s to %s", view.FirstDay, view.LastDay)
	if zone := view.Job().Reading.Timezone; zone != "" {
		about += ", in " + zone
	}
	about += "."
	if problem, ok := errors.AsType[*fault.Error](view.HourProblem); ok {
		about += " " + sentence(&fault.Error{Cause: "hours cannot be filtered: " + problem.Cause, Remedy: problem.Remedy})
	}
	return about
}
