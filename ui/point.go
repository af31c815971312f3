package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/background"
	"curbside/matcher/export"
)

// pointPanel shows the selection.
type pointPanel struct {
	selection
	root    fyne.CanvasObject
	empty   *text
	content *fyne.Container

	title, meaning, position *text
	stepper                  *fyne.Container
	zoom, keepZone           *widget.Button
	list                     *widget.List
	facts                    []fact

	placeRunner *background.Runner
	asked       placeQuery    // the latest that placeRunner was given
	details     *placeDetails // of the selected node, street or zone; nil until they are known
	hours       *chartView
	hoursTitle  *text
	hoursBox    *fyne.Container
}

// A fact is a name and its value, shown as one line of a list.
type fact struct{ name, value string }

// A factItem is the widget that shows a fact.
type factItem struct {
	widget.BaseWidget
	name, value *text
}

func (item *factItem) CreateRenderer() fyne.WidgetRenderer {
	name := container.NewHBox(gap(6), sized(122, 0, item.name.Container))
	return widget.NewSimpleRenderer(line(name, item.value.Container, gap(2)))
}

func newPointPanel(w *window) *pointPanel {
	p := &pointPanel{
		selection: selection{w: w, runner: w.newRunner()},
		empty:     w.placeholder(""),
		title:     newText("", theme.SizeNameSubHeadingText, theme.ColorNameForeground).bold().wrapped(w),
		meaning:   plain("").wrapped(w),
		position:  caption("").aligned(fyne.TextAlignCenter),

		placeRunner: w.newRunner(),
		hours:       newChartView(w),
		hoursTitle:  plain("").bold().clipped(),
	}
	p.hoursBox = column(0, gap(2), p.hoursTitle.Container, p.hours, p.hours.caption.Container)
	p.stepper = line(
		widget.NewButtonWithIcon("", theme.NavigateBackIcon(), func() { p.step(-1) }),
		middle(p.position.Container),
		widget.NewButtonWithIcon("", theme.NavigateNextIcon(), func() { p.step(1) }))
	p.list = widget.NewList(
		func() int { return len(p.facts) },
		func() fyne.CanvasObject {
			item := &factItem{
				name:  caption("x").clipped(),
				value: newText("x", theme.SizeNameCaptionText, theme.ColorNameForeground).clipped(),
			}
			item.ExtendBaseWidget(item)
			return item
		},
		func(i int, object fyne.CanvasObject) {
			if item, ok := object.(*factItem); ok && i < len(p.facts) {
				item.name.set(oneLine(p.facts[i].name))
				item.value.set(oneLine(p.facts[i].value))
			}
		})
	p.list.HideSeparators = true
	p.list.OnSelected = func(i int) {
		w.copy(p.facts[i].value, p.facts[i].name+": "+oneLine(p.facts[i].value))
		p.list.UnselectAll()
	}
	p.zoom = widget.NewButtonWithIcon("Zoom to", theme.ZoomInIcon(), p.zoomTo)
	p.keepZone = widget.NewButton("", func() { w.analysis.ToggleZone(p.place.Number) })
	p.content = between(nil,
		headed(inset(10, column(4, p.title.Container, p.meaning.Container, p.stepper, p.keepZone, p.hoursBox)), p.list),
		inset(panelMargin, column(4,
			w.placeholder("Click a line to copy its value.").Container,
			container.NewGridWithColumns(2, p.zoom, widget.NewButtonWithIcon("Copy all", theme.ContentCopyIcon(), p.copyAll)))))
	p.root = container.NewStack(inset(24, p.empty.Container), p.content)
	return p
}

func (p *pointPanel) selected() bool { return p.row != nil || p.details != nil }

// copyAll copies a name and a value a line, which a spreadsheet takes as two columns.
func (p *pointPanel) copyAll() {
	var all strings.Builder
	for _, f := range p.facts {
		fmt.Fprintf(&all, "%s\t%s\n", export.ForPasting(f.name), export.ForPasting(f.value))
	}
	p.w.copy(all.String(), phrase.Count(int64(len(p.facts)), "value")+".")
}

func (p *pointPanel) update() {
	p.follow()
	p.followPlace()
	setShown(p.content, p.selected())
	var facts []fact
	switch {
	case p.row != nil:
		facts = p.describeRow()
	case p.details != nil:
		p.title.setIn(oneLine(p.details.title), theme.ColorNameForeground)
		p.meaning.set(p.details.meaning)
		facts = p.details.facts
	}
	setShown(p.hoursBox, p.details != nil && p.details.hours.Bars != nil)
	p.updateKeepZone()
	switch {
	case p.selected():
		p.empty.note("", nil)
	case p.err == nil && (p.spot != nil || p.place != nil):
		p.empty.note("Reading…", nil)
	default:
		p.empty.note("Click "+p.clickable()+" on the map, or a row in the table.", p.err)
	}
	setShown(p.stepper, len(p.spot) > 1)
	p.position.set(fmt.Sprintf("%s of %s at this spot", phrase.Number(int64(p.at+1)), phrase.Number(int64(len(p.spot)))))
	setEnabled(p.marks() != nil, p.zoom)
	if !slices.Equal(facts, p.facts) {
		p.facts = facts
		p.list.Refresh()
	}
}

// clickable lists what the map has to click: "a pickup or a node".
func (p *pointPanel) clickable() string {
	a := p.w.analysis
	var things []string
	if a.View == nil || a.View.HasPositions() {
		things = append(things, "a "+a.End.Noun())
	}
	if a.Nodes != nil || a.Zones == nil {
		things = append(things, "a "+targetNoun(a.Snap))
	}
	if a.Zones != nil {
		things = append(things, "a zone")
	}
	return strings.Join(things, " or ")
}

// updateKeepZone offers to filter by the selected zone, or to stop.
func (p *pointPanel) updateKeepZone() {
	a := p.w.analysis
	setShown(p.keepZone, p.hasPlace(result.ZonePlace) && a.View != nil)
	if !p.keepZone.Visible() {
		return
	}
	label := "Keep only this zone's trips"
	if chosen := a.ChosenZones(); slices.Contains(chosen, uint32(p.place.Number)) {
		label = "Take this zone out of the area"
	} else if chosen != nil {
		label = "Add this zone to the area"
	}
	setLabel(p.keepZone, label)
}
