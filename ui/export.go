package ui

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"curbside/app/exporter/tables"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/export"
)

// exportDialog makes an export request from the view. At first it offers only
// what a plain CSV needs.
type exportDialog struct {
	*saveDialog
	view *result.View // nil once the dialog is closed

	table    dropdown[exportTable]
	rows     radioButtons[matcher.StatusSet]
	rowsNote *text
	interval dropdown[clock.Interval]
	format   dropdown[export.Form]
	about    *text
	area     *exportArea
	more     *exportOptions

	suggested string // the stem that the dialog last put in the name
	lines     []formLine
}

// A formLine is a label and a control that are there only when they apply.
type formLine struct {
	label   fyne.CanvasObject
	control fyne.CanvasObject
	applies func() bool
}

func newFormLine(label string, control fyne.CanvasObject, applies func() bool) formLine {
	return formLine{label: formLabel(label), control: control, applies: applies}
}

func (w *window) showExport() { w.showExportOf("") }

// showExportOf opens the dialog on the summary table with a key, or else as it was last used.
func (w *window) showExportOf(tableKey string) {
	if !w.controls.commit() || !w.controls.canExport() || !w.filter.commit() {
		return
	}
	// A radius or a formula typed a moment ago may not be in the view yet.
	w.analysis.WhenCurrent(func(view *result.View) {
		if !w.inDialog() && !w.filter.formula.isPending() {
			w.export = newExportDialog(w, view, tableKey)
		}
	})
}

func newExportDialog(w *window, view *result.View, tableKey string) *exportDialog {
	d := &exportDialog{view: view, about: plain("").wrapped(w), suggested: w.suggestFromTrips(rowsEnding(view, 0))}
	d.rowsNote = caption("").wrapped(w)
	d.rowsNote.note(aboutRows(view, w.analysis.HasDropoffs()), nil)
	d.saveDialog = w.newSaveDialog(d.suggested + export.CSV.Extension())
	d.table = newDropdown(d.chooseTable, tableOptions(view))
	d.rows = newRadio(d.chooseRows, rowOptions(view))
	d.interval = newDropdown(d.update, intervalOptions(view))
	d.format = newDropdown(d.chooseFormat, formatOptions())
	d.more = newExportOptions(d)
	d.area = newExportArea(d)
	d.name.OnChanged = d.followName

	d.lines = append([]formLine{
		newFormLine("Table", d.table.Select, always),
		newFormLine("Rows", column(0, d.rows.RadioGroup, indented(d.rowsNote)), func() bool { return d.table.value().kind == tripRows }),
		newFormLine("Area", d.area.root, d.area.applies),
		newFormLine("Columns", d.more.columnsLine, d.writesRows),
		newFormLine("Carry", d.more.carryLine, d.more.carries),
		newFormLine("Counts", d.interval.Select, d.countsByTime),
		newFormLine("Will write", inset(5, d.about.Container), always),
		newFormLine("Format", d.format.Select, always),
		newFormLine("File name", d.name, always),
		newFormLine("Folder", d.folderLine, always),
	}, d.more.lines()...)
	var form []fyne.CanvasObject
	for _, l := range d.lines {
		form = append(form, l.label, l.control)
	}
	d.recall(tableKey)
	d.update()
	d.open("Export", form,
		choice{label: "Copy as a command", action: d.copyCommand, staysOpen: true},
		cancel,
		choice{label: "Export", action: d.submit, staysOpen: true})
	d.SetOnClosed(func() {
		w.dialogRunner.Cancel()
		d.view = nil
	})
	return d
}

func (d *exportDialog) writesRows() bool { return d.table.value().kind != summaryTable }

func (d *exportDialog) countsByTime() bool {
	return d.table.value().usesInterval() && d.view.TimeProblem == nil
}

// suggestName names the file after its table, unless the user has named it.
func (d *exportDialog) suggestName() {
	stem, extension := export.Stem(d.name.Text)
	if stem == d.suggested {
		d.suggested = d.w.suggestFromTrips(d.nameEnding())
		d.showName(d.suggested + extension)
	}
}

// showName selects the whole of a new name, since the old one's selection would cover only part of it.
func (d *exportDialog) showName(name string) {
	d.name.SetText(name)
	d.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (d *exportDialog) nameEnding() string {
	switch table := d.table.value(); table.kind {
	case summaryTable:
		return table.summary.Ending
	case unmatchedPoints:
		return unmatchedEnding
	case tripRows:
	}
	return rowsEnding(d.view, d.rows.value())
}

func (d *exportDialog) chooseTable() {
	d.suggestName()
	switch table := d.table.value(); {
	case table.kind == unmatchedPoints:
		d.format.SetSelectedIndex(int(export.GeoJSON))
	case d.format.value() == export.GeoJSON && !table.keepsGeoJSON():
		d.format.SetSelectedIndex(int(export.CSV))
	}
	d.update()
}

func (d *exportDialog) chooseRows() {
	d.suggestName()
	d.update()
}

func (d *exportDialog) chooseFormat() {
	stem, _ := export.Stem(d.name.Text)
	d.extension = d.format.value().Extension()
	d.showName(stem + d.extension)
	d.update()
}

// followName shows the format that a typed name asks for.
func (d *exportDialog) followName(name string) {
	const shortestExtension = len(".gz") // anything shorter is still being typed
	_, extension := export.Stem(name)
	form, err := export.FormOf(name)
	if err != nil || len(extension) < shortestExtension || form == d.format.value() {
		return
	}
	d.extension = form.Extension()
	d.format.show(form)
	d.update()
}

// filter returns the view's filter, with the dialog's choice of rows.
func (d *exportDialog) filter() matcher.Filter {
	filter := d.view.Filter
	switch d.table.value().kind {
	case tripRows:
		filter.Skip |= d.rows.value()
	case unmatchedPoints:
		filter.SkipAt[d.view.End] |= matcher.MatchedSet
	case summaryTable:
	}
	return filter
}

func (d *exportDialog) update() {
	for _, l := range d.lines {
		setShown(l.label, l.applies())
		setShown(l.control, l.applies())
	}
	d.more.update()
	if d.area.isInView() {
		d.countInView()
	} else {
		d.w.dialogRunner.Cancel()
		d.describe(d.view.Trips.Kept(d.countedFilter()).Total())
	}
	d.say("", nil)
}

// countedFilter keeps the trips whose number the dialog gives: the rows that it
// will write, or for a summary the trips whose every end is matched.
func (d *exportDialog) countedFilter() matcher.Filter {
	filter := d.filter()
	if !d.writesRows() {
		filter.Skip |= matcher.UnmatchedSet
	}
	return filter
}

func (d *exportDialog) countInView() {
	view := d.view
	filter := d.area.narrow(d.countedFilter())
	d.about.set("Counting…\n")
	d.w.dialogRunner.Replace(func(ctx context.Context) func() {
		inView, err := view.WithArea(ctx, filter.Within)
		if err != nil {
			return func() { d.say("", err) }
		}
		rows := inView.View(view.Radius, filter, view.End).Kept()
		return func() { d.describe(rows) }
	})
}

// describe says what will be written, given how many trips pass countedFilter.
func (d *exportDialog) describe(counted int64) {
	view := d.view
	about := phrase.Number(counted) + " of " + phrase.Count(view.Tally.Rows, "row")
	if !d.writesRows() {
		about = d.table.value().summary.Describe(tables.Scope{
			Nodes:       int64(len(view.NodeCounts)),
			Edges:       int64(view.Streets()),
			Zones:       int64(len(view.ZoneCounts)),
			End:         view.End,
			HasDropoffs: view.HasDropoffs(),
			AllMatched:  counted,
		})
	}
	if hasDistances(view) {
		about += ", at a radius of " + phrase.Metres(view.Metres())
	}
	if table := d.table.value(); view.Counts[matcher.Assigned] > 0 && (table.kind != summaryTable || !table.summary.NeedsZones) {
		about += fmt.Sprintf("\nNodes are assigned at random within zones, with the seed %d", view.Job().Seed)
	}
	parts := phrase.Filter(view.Filter, view.HasDropoffs())
	if d.area.isInView() {
		parts = append(parts, view.End.Noun()+"s in view")
	}
	if parts != nil {
		about += "\nFilter: " + strings.Join(parts, "; ")
	}
	if limits := describeLimits(view.Job().Snap); limits != "" {
		about += "\n" + limits
	}
	d.about.set(about)
}

// indented lines a text up with that in the controls above it.
func indented(t *text) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(0, 0, 5, 0), t.Container)
}
