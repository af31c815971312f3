package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/mapview/camera"
)

func (p *mapPanel) showMenu(place camera.Point, at fyne.Position) {
	a := p.w.analysis
	if p.content.Features() == 0 {
		return
	}
	selectArea := fyne.NewMenuItem("Select an area", p.selectArea)
	selectArea.Disabled = a.View == nil
	items := []*fyne.MenuItem{selectArea}
	if a.Filter.Within.IsSet() {
		items = append(items, fyne.NewMenuItem("Clear the area", a.ClearArea))
	}
	if a.Nodes != nil {
		items = append(items, fyne.NewMenuItemSeparator())
		items = append(items, p.nodeItems(place)...)
	}
	copying := func(text, order string) *fyne.MenuItem {
		return fyne.NewMenuItem("Copy "+text+" ("+order+")", func() { p.w.copy(text, text) })
	}
	position := place.LonLat()
	items = append(items, fyne.NewMenuItemSeparator(),
		copying(fmt.Sprintf("%.6f, %.6f", position.Lon(), position.Lat()), "lon, lat, for distance()"),
		copying(phrase.Place(position, 6), "lat, lon, for map sites"))
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), p.w.Canvas(), at)
}

// nodeItems returns the menu's items for adding a node at a place.
func (p *mapPanel) nodeItems(place camera.Point) []*fyne.MenuItem {
	a := p.w.analysis
	add := fyne.NewMenuItem("Add a node here", func() { a.AddNode(place.LonLat()) })
	add.Disabled = !a.CanAddNode()
	items := []*fyne.MenuItem{add}
	if reason := a.WhyNotAddNode(); reason != "" {
		items = append(items, &fyne.MenuItem{Label: reason, Disabled: true})
	}
	undo := fyne.NewMenuItem("Undo the last added node", a.UndoNode)
	undo.Disabled = !a.CanEdit() || len(a.Nodes.Added) == 0
	return append(items, undo)
}
