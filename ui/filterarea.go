package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/analysis"
	"curbside/app/phrase"
)

// areaFilter is the filter's area, to select on the map, to open, to save or to clear.
type areaFilter struct {
	w    *window
	root fyne.CanvasObject

	edit, open, save, clear *widget.Button
	note                    *text
}

func newAreaFilter(w *window) *areaFilter {
	f := &areaFilter{w: w, note: accented("").wrapped(w)}
	f.edit = widget.NewButton("", func() { w.mapPanel.selectArea() })
	f.open = widget.NewButtonWithIcon("", theme.FolderOpenIcon(), f.chooseFile)
	f.save = widget.NewButtonWithIcon("", theme.DocumentSaveIcon(), f.showSave)
	f.clear = widget.NewButtonWithIcon("", theme.ContentClearIcon(), w.analysis.ClearArea)
	f.root = column(5, line(nil, f.edit, container.NewHBox(f.clear, f.save, f.open)), f.note.Container)
	return f
}

func (f *areaFilter) chooseFile() { f.w.chooseFile("Open an area", f.w.analysis.SelectAreaFile) }

func (f *areaFilter) showSave() {
	f.w.askWhere("Save the area", "area.geojson", nil, f.w.analysis.SaveArea)
}

func (f *areaFilter) isSet() bool { return f.w.analysis.Filter.Within.IsSet() }

func (f *areaFilter) canSelect() bool { return f.w.analysis.View != nil }

// canOpen is false for trips with only zone ids, of which nothing tells whether they lie in a polygon.
func (f *areaFilter) canOpen() bool { return f.canSelect() && f.w.analysis.View.HasPositions() }

func (f *areaFilter) canSave() bool { return f.isSet() && f.canSelect() && f.w.analysis.Task == nil }

func (f *areaFilter) update() {
	label := "Select an area"
	if f.isSet() {
		label = "Edit the area"
	}
	setLabel(f.edit, label)
	setEnabled(f.canSelect(), f.edit)
	setEnabled(f.canOpen(), f.open)
	setEnabled(f.canSave(), f.save)
	setShown(f.save, f.isSet())
	setShown(f.clear, f.isSet())
	f.note.set(describeArea(f.w.analysis))
	isNew := f.isSet() && !f.note.Visible()
	setShown(f.note.Container, f.isSet())
	if isNew {
		f.w.reflow()
		f.w.left.ScrollToBottom() // where the area is
	}
}

// describeArea says where the filter keeps trips: by the zones' names, or with the area's size.
func describeArea(a *analysis.Analysis) string {
	const mostNames = 3
	within := a.Filter.Within
	if zones := a.ChosenZones(); len(zones) > 0 && len(zones) <= mostNames && within.Area() == "" {
		var names []string
		for _, zone := range zones {
			names = append(names, phrase.Line(a.Zones.Title(int(zone)), longestMapName))
		}
		return capital(within.End.Noun()) + "s in " + phrase.List(names)
	}
	about := capital(strings.Join(phrase.Within(within), "; "))
	if a.View != nil && a.View.Filter.Within == within && a.View.Area() != nil {
		about += " of " + formatSquareKm(a.View.Area().SquareKm())
	}
	return about
}
