package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/matcher/clock"
)

// comparedPeriods starts and ends a comparison. While there is one, its line names
// the two periods, and says which of them the charts choose.
type comparedPeriods struct {
	w             *window
	root          *fyne.Container
	first, second *widget.Button
	close         *widget.Button

	secondIsChosen bool
	// before is the filter's period before the comparison, and proposed is the first period that replaced it.
	// Stopping restores before, unless the user has changed the first period.
	before, proposed clock.Period
}

// A proposal is two periods that are often compared, as the parts of the filter's period that each replaces.
type proposal struct {
	label         string
	first, second clock.Override
}

func duringHours(first, last int) clock.Override {
	return clock.Override{Period: clock.Period{SkipHours: clock.SkipOutside(first, last, 24)}, Hours: true}
}

func onWeekdays(first, last int) clock.Override {
	return clock.Override{Period: clock.Period{SkipWeekdays: clock.SkipOutside(first, last, 7)}, Weekdays: true}
}

func onDates(first, last clock.Day) clock.Override {
	return clock.Override{Period: clock.Period{From: first, To: last}, Dates: true}
}

func newComparedPeriods(w *window) *comparedPeriods {
	p := &comparedPeriods{w: w}
	choose := func(second bool) func() {
		return func() {
			p.secondIsChosen = second
			w.time.setOpen(true)
		}
	}
	p.first = &widget.Button{Icon: theme.NewColoredResource(dotIcon, firstColour), OnTapped: choose(false)}
	p.second = &widget.Button{Icon: theme.NewColoredResource(dotIcon, secondColour), OnTapped: choose(true)}
	p.close = &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: p.stop}
	both := container.NewGridWithColumns(2, sized(0, 0, p.first), sized(0, 0, p.second))
	p.root = padded(0, 4, 5, line(gap(3), onResize(p.update, both), p.close))
	return p
}

var dotIcon = fyne.NewStaticResource("dot.svg",
	[]byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="8" fill="#000"/></svg>`))

// proposals returns those that suit the trips' times.
func (p *comparedPeriods) proposals() []proposal {
	const week = 7
	a := p.w.analysis
	var proposals []proposal
	if p.w.time.hasHours() {
		proposals = append(proposals,
			proposal{label: "Morning and evening", first: duringHours(7, 9), second: duringHours(17, 19)},
			proposal{label: "Day and night", first: duringHours(7, 18), second: duringHours(19, 6)})
	}
	proposals = append(proposals, proposal{label: "Weekdays and weekend", first: onWeekdays(0, 4), second: onWeekdays(5, 6)})
	if a.Calendar == nil {
		return proposals
	}
	switch first, last := a.Calendar.Span(); {
	case last-first+1 >= 2*week:
		proposals = append(proposals,
			proposal{label: "First week and last week", first: onDates(first, first+week-1), second: onDates(last-week+1, last)})
	case last > first:
		proposals = append(proposals, proposal{label: "First date and last date", first: onDates(first, first), second: onDates(last, last)})
	}
	return proposals
}

func (p *comparedPeriods) items() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, proposed := range p.proposals() {
		items = append(items, fyne.NewMenuItem(proposed.label, func() { p.start(proposed) }))
	}
	items = append(items, fyne.NewMenuItemSeparator())
	if p.w.analysis.Compare.IsSet() {
		return append(items, fyne.NewMenuItem("Stop comparing", p.stop))
	}
	return append(items, &fyne.MenuItem{Label: "Then drag on the charts to change either", Disabled: true})
}

func (p *comparedPeriods) start(proposed proposal) {
	a := p.w.analysis
	p.stop()
	p.before = a.WholePeriod()
	p.proposed = proposed.first.Apply(p.before)
	p.secondIsChosen = false
	a.SetPeriod(p.proposed)
	a.SetCompare(proposed.second)
	p.w.tabs.SelectIndex(busiestTab) // which has both counts
}

func (p *comparedPeriods) stop() {
	a := p.w.analysis
	if !a.Compare.IsSet() {
		return
	}
	a.SetCompare(clock.Override{})
	if a.Filter.Period == p.proposed {
		a.SetPeriod(p.before)
	}
	p.before, p.proposed = clock.Period{}, clock.Period{}
}

func (p *comparedPeriods) choosesSecond() bool {
	return p.secondIsChosen && p.w.analysis.Compare.IsSet()
}

// setSecond changes the second period. The parts in which it agrees with the first go on following that.
func (p *comparedPeriods) setSecond(second clock.Period) {
	a := p.w.analysis
	override := clock.OverrideBetween(a.Filter.Period, second)
	if !override.IsSet() { // a drag that passes over the first period must not end the comparison
		override = a.Compare
		override.Period = second
		override.Period = override.Apply(clock.Period{})
	}
	a.SetCompare(override)
}

// hint says what a drag does, after a warning if the periods' counts cannot be compared as they are.
func (p *comparedPeriods) hint() string {
	a := p.w.analysis
	hint := "A drag changes the second period."
	if !p.secondIsChosen {
		hint = "A drag changes the first period" + sharedParts(a.Compare) + "."
	}
	if a.Calendar == nil {
		return hint
	}
	first := a.Calendar.Hours(a.Filter.Period)
	second := a.Calendar.Hours(a.Compare.Apply(a.Filter.Period))
	if first != second {
		return fmt.Sprintf("Unequal periods: %s hours against %s. %s", phrase.Number(first), phrase.Number(second), hint)
	}
	return hint
}

// sharedParts says in a clause which parts of the first period the second follows, or is "".
func sharedParts(second clock.Override) string {
	var shared []string
	if !second.Dates {
		shared = append(shared, "dates")
	}
	if !second.Weekdays {
		shared = append(shared, "weekdays")
	}
	if !second.Hours {
		shared = append(shared, "hours")
	}
	if shared == nil {
		return ""
	}
	return ", and the " + phrase.List(shared) + " of both"
}

func (p *comparedPeriods) update() {
	a := p.w.analysis
	setShown(p.root, a.Compare.IsSet() && a.View != nil)
	if !p.root.Visible() {
		return
	}
	firstName, secondName := phrase.Periods(a.Filter.Period, a.Compare.Apply(a.Filter.Period))
	showPeriodButton(p.first, "First: ", firstName, !p.secondIsChosen)
	showPeriodButton(p.second, "Second: ", secondName, p.secondIsChosen)
}

// showPeriodButton names a period as fully as there is room for. Only the chosen one's button is filled.
func showPeriodButton(button *widget.Button, prefix, name string, isChosen bool) {
	const aroundText = 36 // for the icon and the padding
	fitted := func(label string) string {
		return shorten(label, button.Size().Width-aroundText, sizes[theme.SizeNameText], fyne.TextStyle{Bold: true})
	}
	label := prefix + name
	if fitted(label) != label {
		label = fitted(name)
	}
	importance := widget.LowImportance
	if isChosen {
		importance = widget.MediumImportance
	}
	if label != button.Text || importance != button.Importance {
		button.Importance = importance
		button.SetText(label)
	}
}
