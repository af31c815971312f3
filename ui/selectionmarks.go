package ui

import (
	"cmp"
	"strings"

	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/matcher"
	"curbside/matcher/trips"
)

// longestMapName is the most characters of a name that a label on the map has.
const longestMapName = 48

// marks returns what the map draws for the selection.
func (s *selection) marks() (marks []layers.Selected) {
	switch {
	case s.hasPlace(result.NodePlace):
		return []layers.Selected{{Node: new(camera.Project(s.w.analysis.Nodes.Points[s.place.Number]))}}
	case s.hasPlace(result.StreetPlace):
		return []layers.Selected{{Edge: new(layers.Edge(s.place.Number))}}
	case s.hasPlace(result.ZonePlace):
		return []layers.Selected{{Zone: new(layers.Zone(s.place.Number))}}
	case s.row == nil:
		return nil
	}
	for end, m := range s.row.Ends {
		switch {
		case m.Status == matcher.Zero && trips.End(end) != s.view.End: // a line to 0,0 would only mislead
		case m.Placed:
			marks = append(marks, s.endMark(trips.End(end)))
		case m.Zone >= 0: // its zone is all that is known of it
			marks = append(marks, layers.Selected{Zone: new(layers.Zone(m.Zone))})
		}
	}
	if s.path != nil {
		marks = append(marks, layers.Selected{Path: s.path, Label: "Route: " + s.pathLength})
	}
	return marks
}

// endMark marks an end of the selected row that has a position, with what it is nearest to.
func (s *selection) endMark(end trips.End) layers.Selected {
	m := s.row.Ends[end]
	mark := layers.Selected{End: new(m.Position())}
	var about []string
	if len(s.row.Ends) > 1 {
		about = append(about, capital(end.Noun()))
	}
	if isMeasured(m) {
		name := cmp.Or(s.nearest[end], "node "+m.NodeID)
		if s.view.OnEdges() {
			mark.Edge = new(layers.Edge(m.Edge))
			mark.Snapped = new(camera.Project(m.Snapped))
			name, _ = splitEdgeTitle(name)
		} else {
			mark.Node = new(camera.Project(m.Node))
		}
		about = append(about, phrase.Centimetres(m.Centimetres)+" to "+phrase.Line(name, longestMapName))
	}
	mark.Label = strings.Join(about, ": ")
	return mark
}

// zoomTo shows the selection with what it is nearest to, and the radius.
func (s *selection) zoomTo() {
	if s.place != nil {
		s.w.mapPanel.flyToPlace(*s.place)
		return
	}
	var corners []camera.Point
	for _, mark := range s.marks() {
		corners = append(corners, mark.Path...)
		if mark.Zone != nil {
			corners = append(corners, s.w.mapPanel.cornersOf(result.Place{Kind: result.ZonePlace, Number: int(*mark.Zone)})...)
		}
		if mark.End == nil {
			continue
		}
		centre := mark.End
		metres := 1000.0 // around an end that has no node
		if nearest := cmp.Or(mark.Node, mark.Snapped); nearest != nil {
			centre = nearest
			metres = s.w.analysis.RadiusMetres
		}
		box := camera.Around(*centre, metres*centre.UnitsPerMetre())
		corners = append(corners, box.Min, box.Max, *mark.End)
	}
	s.w.mapPanel.flyTo(camera.Enclosing(corners))
}
