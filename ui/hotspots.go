package ui

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"curbside/app/hotspot"
	"curbside/app/phrase"
	"curbside/internal/background"
	"curbside/matcher"
	"curbside/matcher/network"
	"curbside/matcher/zone"
)

// maxStreetMetres is how far from a hotspot the street that names it may be. A
// street further off, such as one across a river, would mislead.
const maxStreetMetres = 400

// hotspotsPanel ranks the clusters of pickups that are too far from any node or street.
type hotspotsPanel struct {
	w      *window
	root   fyne.CanvasObject
	shown  []hotspot.Hotspot
	chosen int // -1 for none

	names  []string // of each hotspot, or ""; nil until they are found
	runner *background.Runner

	intro     *text
	whyNot    *text // says why a node cannot be added
	list      *placeList
	add, keep *widget.Button
}

func newHotspotsPanel(w *window) *hotspotsPanel {
	p := &hotspotsPanel{w: w, chosen: -1, intro: caption("").wrapped(w), whyNot: caption("").wrapped(w), runner: w.newRunner()}
	p.list = newPlaceList(func(i int) {
		p.chosen = i
		w.mapPanel.flyTo(p.shown[i].Box)
		p.update()
	}, func() {})
	p.add = widget.NewButtonWithIcon("Add a node at this hotspot", theme.ContentAddIcon(), func() {
		w.analysis.AddNode(p.shown[p.chosen].Peak.LonLat())
	})
	p.keep = widget.NewButton("Keep only the trips here", func() { w.analysis.SelectHotspot(p.shown[p.chosen]) })
	p.root = between(inset(panelMargin, p.intro.Container), p.list, inset(panelMargin, column(4, p.keep, p.add, p.whyNot.Container)))
	return p
}

func (p *hotspotsPanel) update() {
	a := p.w.analysis
	if !slices.Equal(a.Hotspots, p.shown) {
		p.shown = a.Hotspots
		p.chosen = -1
		p.findNames()
		p.list.set(p.lines())
	}
	p.list.mark(p.chosen)
	setEnabled(p.chosen >= 0 && a.CanAddNode(), p.add)
	setEnabled(p.chosen >= 0, p.keep)
	applies := a.View == nil || hasDistances(a.View)
	setShown(p.keep, applies)
	setShown(p.add, applies)
	p.whyNot.note("", nil)
	if applies {
		p.whyNot.note(a.WhyNotAddNode(), nil)
	}
	target := targetNoun(a.Snap)
	switch {
	case a.View == nil:
		p.intro.set("Match the files to see where unmatched pickups gather.")
	case !a.View.HasPositions():
		p.intro.set("These trips have only zones, so they gather nowhere in particular. The Busiest tab ranks the zones.")
	case !a.View.HasNetwork():
		p.intro.set("Add a network to see where unmatched " + a.End.Noun() + "s gather. The Busiest tab ranks the zones.")
	case a.View.Shown[matcher.TooFar] == 0:
		p.intro.set("None of the " + a.End.Noun() + "s on show is too far from a " + target + ".")
	default:
		p.intro.set("The largest clusters of " + a.End.Noun() + "s that are too far from any " + target +
			". Choose one to fly there.")
	}
}

func (p *hotspotsPanel) lines() []placeLine {
	var lines []placeLine
	for i, h := range p.shown {
		lines = append(lines, placeLine{
			place:  i,
			rank:   strconv.Itoa(i + 1),
			name:   p.placeName(i),
			detail: fmt.Sprintf("%s of unmatched · median %s", matcher.Percent(h.Count, h.Unmatched), phrase.Roughly(h.Median)),
			figure: phrase.Number(h.Count),
		})
	}
	return lines
}

// findNames names the hotspots in the background: by a street nearby, or else by their zones.
func (p *hotspotsPanel) findNames() {
	p.names = nil
	a := p.w.analysis
	if len(p.shown) == 0 || a.Nodes == nil {
		p.runner.Cancel()
		return
	}
	hotspots := p.shown
	roads := a.Nodes.Network
	zones := a.Zones
	p.runner.Replace(func(context.Context) func() {
		names := make([]string, len(hotspots))
		for i, h := range hotspots {
			names[i] = nameNear(h.Peak.LonLat(), roads, zones)
		}
		return func() {
			p.names = names
			p.list.set(p.lines())
		}
	})
}

// nameNear says where a point is, or is "" if nothing names it. zones may be nil.
func nameNear(point orb.Point, roads *network.Network, zones *zone.Set) string {
	if street := roads.NearestStreet(point, maxStreetMetres); street != "" {
		return "Near " + oneLine(street)
	}
	if zones != nil && zones.At(point) != zone.None {
		return "In " + oneLine(zones.Title(int(zones.At(point))))
	}
	return ""
}

// placeName says where a hotspot is: by its name, or else by its position.
func (p *hotspotsPanel) placeName(i int) string {
	if p.names != nil && p.names[i] != "" {
		return p.names[i]
	}
	return phrase.Place(p.shown[i].Peak.LonLat(), 4)
}

// marks returns the hotspots to outline and number on the map, while the list is on show.
func (p *hotspotsPanel) marks() []hotspot.Hotspot {
	if p.w.tabs.SelectedIndex() != hotspotsTab {
		return nil
	}
	return p.shown
}
