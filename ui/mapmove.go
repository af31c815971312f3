package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"curbside/app/layers"
	"curbside/app/result"
	"curbside/mapview/camera"
)

// fit moves the map to what the filter keeps.
func (p *mapPanel) fit() {
	content := p.content
	if content.Features() == 0 {
		return
	}
	p.fitRunner.Replace(func(context.Context) func() {
		extent := content.Extent()
		return func() {
			p.forgetLegendRoom()
			p.keepClearOfLegend()
			p.view.FitTo(extent)
		}
	})
}

// forgetLegendRoom has the next call of keepClearOfLegend measure the legend afresh.
func (p *mapPanel) forgetLegendRoom() {
	p.covered = fyne.Size{}
	p.holdsStill = false
}

// keepClearOfLegend has a fitted map make room for a legend that has grown. The room stays when the
// legend shrinks: its keys change with the zoom, so the two might otherwise resize each other for ever.
func (p *mapPanel) keepClearOfLegend() {
	corner := p.legend.wantedSize().AddWidthHeight(overlayMargin, overlayMargin)
	if ends := p.ends.root; ends.Visible() && ends.Position().X == 0 { // below the legend
		corner.Height += ends.MinSize().Height
	}
	covered := p.covered.Max(corner)
	if covered != p.covered && !p.holdsStill {
		p.covered = covered
		p.view.KeepClear(covered, p.scaleBar.root.MinSize().Height)
	}
}

// flyTo moves the map to a box, clear of the legend as that now is.
func (p *mapPanel) flyTo(box camera.Box) {
	p.forgetLegendRoom()
	p.keepClearOfLegend()
	p.view.FlyTo(box)
}

// flyToPlace moves the map to a node or a street with the streets around it, or to a zone with its neighbours.
func (p *mapPanel) flyToPlace(place result.Place) {
	const aroundNode, aroundStreet = 150, 100 // metres
	a := p.w.analysis
	switch place.Kind {
	case result.NodePlace:
		centre := a.Nodes.Roads.Nodes[place.Number]
		p.flyTo(camera.Around(centre, max(a.RadiusMetres, aroundNode)*centre.UnitsPerMetre()))
	case result.StreetPlace:
		box := a.Nodes.Roads.EdgeBox(layers.Edge(place.Number))
		p.flyTo(box.Padded(aroundStreet * box.Min.UnitsPerMetre()))
	case result.ZonePlace:
		box := camera.BoxOf(a.Zones.Bounds[place.Number])
		p.flyTo(box.Padded(float64(box.Span())))
	}
}

// flyToPair moves the map to two nodes or two zones.
func (p *mapPanel) flyToPair(from, to result.Place) {
	const surroundingMetres = 200
	box := camera.Enclosing(append(p.cornersOf(from), p.cornersOf(to)...))
	p.flyTo(box.Padded(surroundingMetres * box.Min.UnitsPerMetre()))
}

// cornersOf returns a node's position, or two opposite corners of a zone.
func (p *mapPanel) cornersOf(place result.Place) []camera.Point {
	if place.Kind == result.NodePlace {
		return []camera.Point{p.w.analysis.Nodes.Roads.Nodes[place.Number]}
	}
	bound := p.w.analysis.Zones.Bounds[place.Number]
	return []camera.Point{camera.Project(bound.Min), camera.Project(bound.Max)}
}
