package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/chart"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/background"
	"curbside/matcher/clock"
)

// timeStrip lies under the map. It has the charts on which to choose a period, and
// the buttons to play through it and to compare it with another.
type timeStrip struct {
	w      *window
	root   *fyne.Container
	runner *background.Runner

	header              *sectionHeader
	play, compare, more *widget.Button
	body, chartsBox     *fyne.Container
	charts              []*timeChart
	caption             *text
	question            *timeQuestion
	periods             *comparedPeriods
	player              *player

	arrangement *arrangement
	shown       chart.Source
	// The strip opens when there is room for it, until the user has folded or unfolded it.
	isChosen, wantsOpen bool
}

func newTimeStrip(w *window) *timeStrip {
	s := &timeStrip{w: w, runner: w.newRunner(), arrangement: arrangements[0], caption: caption("").clipped()}
	s.question = newTimeQuestion(w)
	s.periods = newComparedPeriods(w)
	s.player = newPlayer(w)
	s.header = newSectionHeader("Time", s.toggle)
	s.play = w.menuButton("Play", theme.MediaPlayIcon(), s.playItems)
	s.compare = w.menuButton("Compare", nil, s.periods.items)
	s.more = w.menuButton("", theme.MoreHorizontalIcon(), s.chartItems)

	s.chartsBox = container.New(chartsLayout{strip: s})
	for _, kind := range chart.Kinds {
		if kind.OfCalendar {
			c := newTimeChart(s, kind)
			s.charts = append(s.charts, c)
			s.chartsBox.Add(c)
		}
	}
	s.body = padded(0, 4, panelMargin, column(2, s.question.root, s.chartsBox, s.caption.Container))
	heading := padded(1, 0, 5, line(nil, s.header, container.NewHBox(s.play, s.compare, s.more, s.player.controls)))
	s.root = sized(0, 0, column(0, widget.NewSeparator(), heading, s.periods.root, s.body))
	return s
}

// menuButton returns a quiet button that opens a menu.
func (w *window) menuButton(label string, icon fyne.Resource, items func() []*fyne.MenuItem) *widget.Button {
	button := &widget.Button{Text: label, Icon: icon, Importance: widget.LowImportance}
	button.OnTapped = func() {
		menu := widget.NewPopUpMenu(fyne.NewMenu("", items()...), w.Canvas())
		menu.ShowAtRelativePosition(fyne.NewPos(0, -menu.MinSize().Height), button) // above, since it is near the window's foot
	}
	return button
}

// has reports whether the trips have a kind of chart.
func (s *timeStrip) has(kind *chart.Kind) bool {
	view := s.w.analysis.View
	return view != nil && kind.Problem(view) == nil
}

func (s *timeStrip) hasDates() bool { return s.has(chart.Dates) }
func (s *timeStrip) hasHours() bool { return s.has(chart.Hours) }

// The window's least height for the open strip, and how much more it needs for the table of rows too.
const heightForCharts, heightForRows = 540, 200

func (s *timeStrip) windowHas(height float32) bool { return s.w.Canvas().Size().Height >= height }

// isCrowdedOut reports whether the table of rows leaves no room for the charts.
func (s *timeStrip) isCrowdedOut() bool {
	return s.w.rows.open && !s.windowHas(heightForCharts+heightForRows)
}

// isShown stays true while the same files are matched again, so that the map keeps its size.
func (s *timeStrip) isShown() bool {
	return s.w.workflow.hasResult && (!s.w.rows.open || s.windowHas(heightForCharts))
}

func (s *timeStrip) isOpen() bool {
	switch {
	case s.isCrowdedOut():
		return false
	case s.isChosen:
		return s.wantsOpen
	case s.w.analysis.View == nil:
		return s.body.Visible()
	}
	return s.windowHas(heightForCharts) && (s.hasDates() || s.question.canBeAnswered())
}

// followHeight folds or unfolds the strip, if the window's new height calls for it. It may be called during a layout.
func (s *timeStrip) followHeight() {
	if s.isOpen() != s.body.Visible() || s.isShown() != s.root.Visible() {
		s.runner.Queue(func(context.Context) func() { return s.w.update })
	}
}

func (s *timeStrip) toggle() { s.setOpen(!s.isOpen()) }

func (s *timeStrip) setOpen(open bool) {
	s.isChosen = true
	s.wantsOpen = open
	if open && s.isCrowdedOut() {
		s.w.rows.toggle()
	}
	if !open && s.w.hasFocusIn(s.body) {
		s.w.Canvas().Unfocus()
	}
	s.w.update()
}

func (s *timeStrip) playItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		{Label: "Through the hours of the day", Disabled: !s.hasHours(), Action: func() { s.player.start(result.HourSteps) }},
		{Label: "Through the dates", Action: func() { s.player.start(result.DaySteps) }},
	}
}

func (s *timeStrip) chartItems() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, a := range arrangements {
		items = append(items, &fyne.MenuItem{
			Label:    a.label,
			Checked:  a == s.arrangement,
			Disabled: slices.Contains(a.kinds, chart.Week) && !s.hasHours(),
			Action: func() {
				s.arrangement = a
				s.setOpen(true)
			},
		})
	}
	save := &fyne.MenuItem{Label: "Save a chart…", Disabled: !s.w.canSaveChart(), Action: s.w.showSaveChart}
	return append(items, fyne.NewMenuItemSeparator(), save)
}

// period returns the one that the charts choose: the filter's, or the second of a comparison.
func (s *timeStrip) period() clock.Period {
	a := s.w.analysis
	if s.periods.choosesSecond() {
		return a.Compare.Apply(a.WholePeriod())
	}
	return a.WholePeriod()
}

func (s *timeStrip) setPeriod(period clock.Period) {
	if s.periods.choosesSecond() {
		s.periods.setSecond(period)
		return
	}
	s.w.analysis.SetPeriod(period)
}

func (s *timeStrip) update() {
	a := s.w.analysis
	s.player.update()
	s.periods.update()
	s.question.update()
	setShown(s.root, s.isShown())
	if open := s.isOpen(); open != s.body.Visible() {
		setShown(s.body, open)
		s.header.showOpen(open)
	}
	if a.View == nil {
		s.showSource(chart.Source{})
		setEnabled(false, s.play, s.compare, s.more)
		return
	}
	setEnabled(true, s.play, s.compare, s.more)
	for _, button := range []*widget.Button{s.play, s.compare, s.more} {
		setShown(button, s.hasDates() && !a.Stepping())
	}
	s.header.summary.set(s.summary())
	setShown(s.chartsBox, s.hasDates())
	setShown(s.caption.Container, s.hasDates())

	a.ShowCalendar(s.hasDates()) // even while folded, for the periods to compare
	if a.Calendar == nil || !s.hasDates() {
		s.showSource(chart.Source{})
	} else if a.Calendar.Suits(a.View) { // or else a new one is on its way
		s.showSource(chart.Source{View: a.View, Calendar: a.Calendar, Period: a.Filter.Period, Compare: a.Compare})
	}
	s.describe()
}

// summary is what the strip says while it is folded.
func (s *timeStrip) summary() string {
	if !s.hasDates() {
		return s.question.brief()
	}
	return describePeriod(s.w.analysis.WholePeriod())
}

// showSource makes the charts again, if they would differ. The zero source empties them.
func (s *timeStrip) showSource(source chart.Source) {
	drawn := source
	drawn.View = nil // its calendar stands for it
	if drawn == s.shown {
		return
	}
	s.shown = drawn
	for _, c := range s.charts {
		if source.View != nil && s.has(c.kind) {
			c.set(c.kind.Make(source))
		} else {
			c.set(chart.Chart{})
		}
	}
}

// describe gives the figures of the bar under the pointer, or else says what the charts are for.
func (s *timeStrip) describe() {
	if at := slices.IndexFunc(s.charts, func(c *timeChart) bool { return c.marked != noBar }); at >= 0 {
		s.caption.set(s.charts[at].describe())
		return
	}
	a := s.w.analysis
	about := "Drag across bars to filter the " + a.End.Noun() + "s."
	if s.chartsBox.Size().Width >= roomyChartsWidth {
		about += " Shift adds to a choice."
	}
	switch {
	case a.Stepping():
		about = "Every step is drawn on one scale."
	case a.Compare.IsSet():
		about = s.periods.hint()
	case a.View != nil && a.View.HourProblem != nil:
		about = "Drag across bars to filter. The dates have no time of day, so there are no hours."
	}
	if strays := s.charts[0].chart.Summary; strays != "" {
		about += " " + strays + "."
	}
	s.caption.set(about)
}

// describePeriod says which times a period keeps.
func describePeriod(period clock.Period) string {
	name, _ := phrase.Periods(period, period)
	return capital(name)
}
