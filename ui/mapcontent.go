package ui

import (
	"curbside/app/layers"
	"curbside/app/result"
	"curbside/mapview/camera"
)

// currentContent returns what the map should show now, but for its layers and its scales.
func (p *mapPanel) currentContent() layers.Map {
	a := p.w.analysis
	earlier := p.content
	m := layers.Map{Data: layers.Data{
		Zones: earlier.Zones, Stations: earlier.Stations, Area: earlier.Area, // so that they are not projected again
		Flows: a.Flows, Comparison: a.Comparison, Steps: a.Steps, Dark: p.w.dark(),
	}}
	m.SetView(a.View)
	m.Marks.Selected = p.w.point.marks()
	m.Marks.Sketch, m.Marks.Corners = p.tool.marks()
	if a.Nodes != nil {
		m.Roads = a.Nodes.Roads
		for _, node := range a.Nodes.Added {
			m.Marks.Added = append(m.Marks.Added, camera.Project(node))
		}
	}
	if a.View == nil {
		m.SetPlaces(a.Zones, a.Stations)
		m.Radius = a.RadiusMetres
		m.OnEdges = a.Snap.Edges
		return m
	}
	m.Marks.Hotspots = p.w.hotspots.marks()
	if m.Marks.Hotspots != nil {
		m.Marks.ChosenHotspot = p.w.hotspots.chosen + 1
	}
	if place := p.w.point.place; place != nil && place.Kind != result.StreetPlace {
		m.Origin = new(*place)
	}
	return m
}

// updateContent draws the map again, if what it should show has changed.
func (p *mapPanel) updateContent() {
	a := p.w.analysis
	current := p.currentContent()
	p.chosen.Follow(current.Features())
	current.Shown = p.chosen.Shown
	a.ShowPairs(current.PairQuery())
	current.Pairs = a.Pairs

	newTrips := !current.SharesScalesWith(p.content)
	if newTrips {
		p.scales = new(layers.Scales)
	}
	current.Scales = p.scales
	if current.Equal(p.content) {
		return
	}
	earlier := p.content
	p.content = current
	p.tooltip.hide() // its count may be out of date, or it may cover a new label
	p.view.SetScene(current.Scene())
	p.legend.update(current)

	// The map goes to a new network or new zones, and to new trips, unless the user has moved it.
	newPlaces := current.Roads != earlier.Roads || current.Zones != earlier.Zones
	switch {
	case current.Features() == 0:
	case !newPlaces && newTrips && current.IsFiltered() && p.view.AtHome():
		p.fit() // the same filter, matched in another way
	case newPlaces, newTrips && current.View != nil:
		p.forgetLegendRoom()
		p.view.SetHome(current.Home(), earlier.Features() == 0)
	}
}
