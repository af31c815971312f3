package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/ranking"
	"curbside/app/result"
	"curbside/internal/background"
	"curbside/matcher/network"
	"curbside/matcher/zone"
)

// busiestPanel ranks nodes, streets, zones, flows or pairs of places.
type busiestPanel struct {
	w      *window
	root   fyne.CanvasObject
	runner *background.Runner
	copier *background.Runner

	offered []*subject
	wanted  *subject // the one that the user chose, or nil
	places  placeSet
	source  *busiestSource // of the places; only the runner's work uses it
	asked   busiestQuery   // the latest that the runner was given
	shown   *busiestList   // nil until there is an answer
	chosen  int            // the ranked thing that was last chosen, or -1

	empty          *text
	content        *fyne.Container
	search         *searchField
	subject, order *widget.Select
	intro, note    *text
	list           *placeList
	copy, export   *widget.Button
}

// A busiestQuery is everything that a list depends on.
type busiestQuery struct {
	subject *subject
	view    *result.View
	flows   *result.Flows // nil unless the subject counts flows
	// comparison is the view's. It is nil unless the subject counts ends and two periods are compared.
	comparison *result.Comparison
	ranking.Query
}

// A placeSet tells whether two lists rank the same things. The zero value is none.
type placeSet struct {
	subject  *subject
	network  *network.Network
	zones    *zone.Set
	compared bool // in two periods
}

func newBusiestPanel(w *window) *busiestPanel {
	p := &busiestPanel{
		w:      w,
		runner: w.newRunner(),
		copier: w.newRunner(),
		chosen: -1,
		empty:  w.placeholder(""),
		intro:  caption("").wrapped(w),
		note:   w.placeholder(""),
	}
	p.list = newPlaceList(p.goTo, func() { w.showTab(pointTab) })
	p.search = newSearchField(p.update, func() {
		w.Canvas().Focus(p.list)
		p.list.choose(0)
	})
	p.subject = widget.NewSelect(nil, func(string) {
		p.wanted = p.offered[p.subject.SelectedIndex()]
		w.update()
	})
	p.order = &widget.Select{PlaceHolder: "Largest rise", OnChanged: func(string) { p.update() }}
	p.copy = widget.NewButtonWithIcon("Copy list", theme.ContentCopyIcon(), p.copyList)
	p.export = widget.NewButtonWithIcon("Export…", theme.DocumentSaveIcon(), func() { w.showExportOf(p.places.subject.table) })
	p.content = between(
		inset(8, column(6, p.subject, line(nil, p.search, p.order), p.intro.Container)),
		p.list,
		inset(8, column(4, p.note.Container, container.NewGridWithColumns(2, p.copy, p.export))))
	p.root = container.NewStack(inset(24, p.empty.Container), p.content)
	return p
}

// show turns to the tab, ready for a search to be typed.
func (p *busiestPanel) show() {
	p.w.showTab(busiestTab)
	if p.content.Visible() {
		p.w.Canvas().Focus(p.search)
	}
}

func (p *busiestPanel) update() {
	a := p.w.analysis
	setShown(p.content, a.View != nil)
	if a.View == nil {
		p.reset(placeSet{})
		p.empty.note("Match the files to rank the busiest nodes, streets or zones.", nil)
		return
	}
	p.empty.note("", nil)
	subject := p.chooseSubject(a.View)
	compared := a.Compare.IsSet() && subject.measure == endCounts
	p.reset(placeSet{subject: subject, network: a.View.Job().Network, zones: a.View.Zones(), compared: compared})

	query := busiestQuery{subject: subject, view: a.View}
	query.Order = subject.orders(compared)[p.order.SelectedIndex()].value
	query.Search = p.search.Text
	isReady := true
	if subject.measure == flowCounts {
		query.flows = a.Flows
		isReady = a.Flows != nil && a.Flows.View == a.View
	}
	if compared {
		query.comparison = a.Comparison
		isReady = a.Comparison != nil && a.Comparison.First == a.View
	}
	if isReady && query != p.asked && p.w.tabs.SelectedIndex() == busiestTab {
		p.rank(query)
	}
	p.list.mark(p.marked())
	p.describe()
	setEnabled(p.shown != nil && len(p.shown.Entries) > 0, p.copy)
	setEnabled(p.w.controls.canExport(), p.export)
}

// chooseSubject offers a view's subjects, and returns the user's choice if it is among them, or else the first.
func (p *busiestPanel) chooseSubject(view *result.View) *subject {
	offered := subjectsOf(view)
	chosen := offered[max(slices.Index(offered, p.wanted), 0)]
	if !slices.Equal(offered, p.offered) || chosen.label != p.subject.Selected {
		p.offered = offered
		p.subject.Options = nil
		for _, s := range offered {
			p.subject.Options = append(p.subject.Options, s.label)
		}
		p.subject.Selected = chosen.label
		p.subject.Refresh()
	}
	setShown(p.subject, len(offered) > 1)
	return chosen
}

// reset empties the list and makes it ready to rank other places. It does nothing if they are the same.
func (p *busiestPanel) reset(places placeSet) {
	if places == p.places {
		return
	}
	isNewComparison := places.compared && !p.places.compared
	p.places = places
	p.runner.Cancel()
	p.source = new(busiestSource)
	p.asked = busiestQuery{}
	p.shown = nil
	p.chosen = -1
	p.list.set(nil)
	if places.subject == nil {
		return
	}
	p.order.Options = labelsOf(places.subject.orders(places.compared))
	if p.order.SelectedIndex() < 0 || isNewComparison {
		p.order.Selected = p.order.Options[0]
	}
	p.order.Refresh()
}

// rank makes a list in the background, and then shows it.
func (p *busiestPanel) rank(query busiestQuery) {
	source := p.source
	p.asked = query
	p.runner.Queue(func(ctx context.Context) func() {
		list, err := source.list(ctx, query)
		if err != nil {
			return nil // it was cancelled
		}
		lines := list.lines()
		return func() {
			isNewOrder := p.shown == nil || query.Query != p.shown.query.Query
			if p.shown != nil && list.pairs != p.shown.pairs {
				p.chosen = -1 // other pairs have other numbers
			}
			p.shown = list
			p.list.set(lines)
			p.update()
			p.w.reflow()
			if isNewOrder {
				p.list.ScrollToOffset(0)
			}
		}
	})
}

func (p *busiestPanel) describe() {
	p.note.note("", nil)
	if p.shown == nil {
		p.intro.set("Ranking…")
		return
	}
	intro := p.shown.intro()
	if p.w.analysis.Compare.IsSet() && !p.places.compared {
		intro += " Only the first period is counted."
	}
	p.intro.set(intro)
	if len(p.shown.Entries) > maxBusiestLines {
		p.note.note("The first "+phrase.Number(maxBusiestLines)+" are listed. Search for others.", nil)
	}
}

// marked returns the ranked thing that stands for the selection, or -1.
func (p *busiestPanel) marked() int {
	selected := p.w.point.place
	switch {
	case selected == nil || p.shown == nil:
		return -1
	case p.chosen >= 0 && p.shown.placeOf(p.chosen) == *selected:
		return p.chosen
	case p.places.subject.measure == endCounts && p.places.subject.kind == selected.Kind:
		return selected.Number
	}
	return -1
}

// goTo selects one of the ranked things, and moves the map to it.
func (p *busiestPanel) goTo(number int) {
	p.chosen = number
	place := p.shown.placeOf(number)
	p.w.point.selectPlace(place)
	if pairs := p.shown.pairs; pairs != nil && pairs.Strongest[number].To != place.Number {
		p.w.mapPanel.flyToPair(place, result.Place{Kind: place.Kind, Number: pairs.Strongest[number].To})
	} else {
		p.w.mapPanel.flyToPlace(place)
	}
	p.w.update()
}

// copyList copies every place that the search finds, in the list's order.
func (p *busiestPanel) copyList() {
	list := p.shown
	counted := "trips"
	if p.places.subject.measure == endCounts {
		counted = list.query.view.End.String() + "s"
	}
	what := phrase.Count(int64(len(list.Entries)), p.places.subject.noun) + "."
	p.copier.Replace(func(context.Context) func() {
		text := list.ForPasting(counted)
		return func() { p.w.copy(text, what) }
	})
}
