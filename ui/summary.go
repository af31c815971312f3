package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/chart"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher"
)

// summaryPanel gives the count and share of each status, with a switch that
// filters by it, and charts of distances and hours.
type summaryPanel struct {
	w       *window
	root    fyne.CanvasObject
	shown   *result.View
	empty   *text
	content fyne.CanvasObject

	headline, subline, advice *text
	statuses                  [matcher.NumStatuses]statusLine
	distances, hours          *chartView
	swaps                     *fyne.Container
	toStreets, toConnected    *offer
	distancesTitle            *text
	filesNote, placesNote     *text
	routes                    *text
	routesBox                 *fyne.Container
	hoursTitle                *text
	distancesBox, hoursBox    *fyne.Container
}

type statusLine struct {
	root         *fyne.Container
	check        *widget.Check
	count, share *text
}

func newSummaryPanel(w *window) *summaryPanel {
	p := &summaryPanel{
		w:              w,
		hoursTitle:     plain("").bold().clipped(),
		distancesTitle: plain("").bold().clipped(),
		placesNote:     caption("").wrapped(w),
		routes:         plain("").wrapped(w),
		filesNote:      caption("").wrapped(w),
		distances:      newChartView(w),
		hours:          newChartView(w),
		headline:       newText("", theme.SizeNameHeadingText, theme.ColorNameForeground).bold(),
		subline:        caption("").wrapped(w),
		advice:         newText("", theme.SizeNameCaptionText, unmatchedColour).wrapped(w),
	}
	p.swaps = column(4)
	p.toStreets = newOffer(w, "Match to streets", func(snap *matcher.Snap) { snap.Edges = true })
	p.toConnected = newOffer(w, "Match only to the largest part", func(snap *matcher.Snap) { snap.Connected = true })
	lines := column(-7)
	for status := range matcher.Status(matcher.NumStatuses) {
		l := statusLine{
			check: widget.NewCheck(status.Label(), func(on bool) { p.keep(status, on) }),
			count: plain("").aligned(fyne.TextAlignTrailing),
			share: caption("").aligned(fyne.TextAlignTrailing),
		}
		share := container.NewHBox(sized(46, 0, middle(l.share.Container)), gap(0), swatch(statusColour(status)))
		l.root = line(l.check, middle(l.count.Container), share)
		p.statuses[status] = l
		lines.Add(l.root)
	}
	p.routesBox = column(2, heading("Routes"), p.routes.Container,
		caption("Turn restrictions and traffic are not modelled.").wrapped(w).Container, gap(2))
	p.distancesBox = column(2, w.chartHeading(p.distancesTitle, chart.Distances), p.distances, p.distances.caption.Container)
	p.hoursBox = column(2, gap(4), w.chartHeading(p.hoursTitle, chart.MatchRate), p.hours, p.hours.caption.Container)
	p.content = container.NewVScroll(inset(10, column(2,
		p.headline.Container, p.subline.Container, p.advice.Container, p.swaps, lines, p.placesNote.Container, p.filesNote.Container, gap(0),
		p.toStreets.root, p.routesBox, p.toConnected.root,
		p.distancesBox, p.hoursBox,
	)))
	p.empty = w.placeholder("")
	p.root = container.NewStack(inset(24, p.empty.Container), p.content)
	return p
}

func statusColour(status matcher.Status) fyne.ThemeColorName {
	switch status {
	case matcher.Matched:
		return matchedColour
	case matcher.Assigned:
		return assignedColour
	default:
		return unmatchedColour
	}
}

// keep has the filter keep a status of the end on show, or skip it.
func (p *summaryPanel) keep(status matcher.Status, on bool) {
	filter := p.w.analysis.Filter
	if on {
		filter.SkipAt[p.w.analysis.End] &^= status.Set()
	} else {
		filter.SkipAt[p.w.analysis.End] |= status.Set()
	}
	p.w.analysis.SetFilter(filter)
}

func (p *summaryPanel) update() {
	view := p.w.analysis.View
	switch {
	case view != nil:
		p.empty.note("", nil)
	case p.w.analysis.Matching() && p.w.analysis.Writing():
		p.empty.note("The files will be matched as soon as the one being written is finished.", nil)
	case p.w.analysis.Matching():
		p.empty.note("Matching…", nil)
	default:
		p.empty.note("Match the files to see how many pickups found a "+targetNoun(p.w.analysis.Snap)+", and why the others did not.", nil)
	}
	setShown(p.content, view != nil)
	for status, l := range p.statuses {
		showChecked(l.check, !p.w.analysis.Filter.SkipAt[p.w.analysis.End].Has(matcher.Status(status)))
	}
	p.updateOffers()
	setShown(p.routesBox, view != nil && view.Job().Routes.On)
	p.routes.set(aboutRoutes(p.w.analysis.Flows))
	if view == p.shown {
		return
	}
	p.shown = view
	if view == nil {
		p.distances.set(chart.Chart{}) // and so let go of the result
		p.hours.set(chart.Chart{})
		return
	}

	p.headline.set(headline(view))
	p.subline.set(summarySubline(view))
	p.showAdvice(phrase.Diagnose(view.Job().Network, view.Files, &view.Tally, view.End))
	p.showCounts(view)
	p.placesNote.note(aboutPlaceIDs(view), nil)
	p.filesNote.note(strings.Join(phrase.Listing(p.w.analysis.Trips.Listing), "\n"), nil)
	source := chart.Source{View: view}
	p.distances.set(chart.Distances.Make(source))
	p.distancesTitle.set(p.distances.chart.Title)
	setShown(p.distancesBox, chart.Distances.Problem(view) == nil && !keepsNothing(view))
	p.hours.set(chart.MatchRate.Make(source))
	p.hoursTitle.set(p.hours.chart.Title)
	setShown(p.hoursBox, chart.MatchRate.Problem(view) == nil && !keepsNothing(view))
}

// chartHeading puts a button to save a chart beside its title.
func (w *window) chartHeading(title *text, kind *chart.Kind) fyne.CanvasObject {
	save := &widget.Button{Icon: theme.DocumentSaveIcon(), Importance: widget.LowImportance, OnTapped: func() { w.showSaveChartOf(kind) }}
	return line(nil, middle(title.Container), save)
}

// showCounts gives each status its count and its share, in grey if none of it is on show.
// A status with no rows folds away, unless it is unticked or the radius could give it some.
func (p *summaryPanel) showCounts(view *result.View) {
	words := wordingOf(view)
	for status := range matcher.Status(matcher.NumStatuses) {
		if check := p.statuses[status].check; check.Text != words.Label(status) {
			check.SetText(words.Label(status))
		}
		isSkipped := view.Filter.SkipAt[view.End].Has(status)
		followsRadius := status.HasNearest() && hasDistances(view) && view.Counts.Total() > 0
		setShown(p.statuses[status].root, view.Counts[status] > 0 || isSkipped || followsRadius)
		colour := theme.ColorNameForeground
		if isSkipped || view.Counts[status] == 0 {
			colour = theme.ColorNameDisabled
		}
		p.statuses[status].count.setIn(phrase.Number(view.Counts[status]), colour)
		p.statuses[status].share.set(view.Counts.Share(status))
	}
}

// showAdvice offers a button for each file that may be swapped, the likelier first.
func (p *summaryPanel) showAdvice(advice phrase.Diagnosis) {
	w := p.w
	p.advice.setOrHide(advice.Text)
	p.swaps.RemoveAll()
	for i, swap := range advice.Swaps {
		button := widget.NewButton("Swap the trips' lon and lat", w.analysis.SwapTrips)
		if swap == phrase.SwapNetwork {
			button = widget.NewButton("Swap the network's lon and lat", func() { w.keepingNodes(w.analysis.SwapNetwork) })
		}
		setProminent(button, i == 0 && !advice.InDoubt)
		p.swaps.Add(button)
	}
	setShown(p.swaps, len(advice.Swaps) > 0)
}
