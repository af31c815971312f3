package layers

import (
	"slices"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/render"
	"curbside/matcher"
	"curbside/matcher/trips"
)

// A Map is everything that decides what the map shows. It is a plain value:
// nothing that it refers to changes, so a copy can go to another goroutine.
type Map struct {
	Data
	Shown Set
	Marks Marks
	// Origin is the selected node or zone, whose trips the arcs show, or nil.
	Origin *result.Place

	isFigure bool // a figure has its own zoom, so it neither uses nor changes the window's remembered dot size
}

// Data is the part of a [Map] that == can compare. Large things are held by
// pointer, and are replaced, never changed.
type Data struct {
	Roads    *Roads        // nil without a network
	View     *result.View  // nil before trips are matched; see [Data.SetView]
	Zones    *Zones        // nil if there are none; see [Data.SetPlaces]
	Stations *Stations     // the same
	Area     *Area         // nil unless the view keeps the trips within one
	Flows    *result.Flows // nil until they are ready; they may be of an earlier view
	Pairs    *result.Pairs // the same; see [Map.PairQuery]
	Radius   float64       // in metres, for a map with no view; a view has its own
	OnEdges  bool          // trips are to be matched to edges; likewise for a map with no view
	Scales   *Scales       // nil to fit every scale to the view
	Dark     bool

	Comparison *result.Comparison // nil unless two periods are compared; it may be of an earlier view
	Steps      *result.Steps      // nil unless the view is one of them, which share their scales
}

// Equal reports whether two maps are sure to look the same.
func (m Map) Equal(other Map) bool {
	return m.Data == other.Data && slices.Equal(m.Shown, other.Shown) && m.Marks.equal(other.Marks) &&
		equalValues(m.Origin, other.Origin)
}

// radius returns the radius to draw, in metres. While a view for a new radius
// is being made, it is the old one, so that the circles agree with the points.
func (m Map) radius() float64 {
	if m.View != nil {
		return m.View.Metres()
	}
	return m.Radius
}

// MatchesEdges reports whether the map's trips are matched to edges, or are to be.
func (m Map) MatchesEdges() bool {
	if m.View != nil {
		return m.View.OnEdges() && m.View.HasPositions()
	}
	return m.OnEdges
}

// end returns the end of the trips that is on show.
func (m Map) end() trips.End {
	if m.View != nil {
		return m.View.End
	}
	return trips.Pickup
}

// endsTitle returns "Pickups" or "Drop-offs".
func (m Map) endsTitle() string { return phrase.Capital(m.end().Noun()) + "s" }

// wording returns the words for the statuses of the map's trips.
func (m Map) wording() matcher.Wording {
	if m.View == nil {
		return matcher.Wording{NoNetwork: m.Roads == nil}
	}
	return m.View.Result.Job.Wording(m.View.Files)
}

// hasAssigned reports whether some ends on show were given a node at random within their zones.
func (m Map) hasAssigned() bool { return m.View != nil && m.View.Shown[matcher.Assigned] > 0 }

// Offers reports whether a layer applies to the map, shown or not.
func (m Map) Offers(layer Layer) bool { return m.Features().All(layer.Needs) }

// Shows reports whether a layer is drawn.
func (m Map) Shows(layer Layer) bool {
	if m.Features() == 0 || !m.Offers(layer) || layer.NeedsTrips && m.View == nil {
		return false
	}
	return layer.Key == "" || m.Shown.Has(layer.Key)
}

// shows is [Map.Shows] by key. It must not read [All], since layers call it.
func (m *Map) shows(key Key, needs Features) bool {
	return m.View != nil && m.Shown.Has(key) && m.Features().All(needs)
}

// visible returns the layers to draw.
func (m Map) visible() []Layer {
	var visible []Layer
	for _, layer := range All {
		if m.Shows(layer) {
			visible = append(visible, layer)
		}
	}
	return visible
}

// Scene returns the map in the form that is drawn.
func (m Map) Scene() render.Scene {
	scene := render.Scene{Dark: m.Dark}
	for _, layer := range m.visible() {
		scene.Layers = append(scene.Layers, func(frame *render.Frame) {
			layer.Draw(&m, frame)
			if layer.Numbers != nil {
				frame.Keys[string(layer.Key)] = layer.Numbers(&m, frame)
			}
		})
	}
	return scene
}

// Home returns the part of the world that holds the network and the trips, apart
// from far outliers, whatever the filter. The map must have roads or zones.
func (m Map) Home() camera.Box {
	var sets [][]camera.Point
	if m.Roads != nil {
		sets = append(sets, m.Roads.Nodes)
	}
	if m.View != nil && !m.showsOnlyTheNetwork() {
		if m.View.HasPositions() {
			sets = append(sets, m.View.Positions())
		} else if zones, found := m.View.Bounds(); found {
			sets = append(sets, []camera.Point{zones.Min, zones.Max})
		}
	}
	if box, found := camera.Extent(sets...); found {
		return box
	}
	return camera.BoxOf(m.Zones.Set.Bound)
}

// showsOnlyTheNetwork reports whether what the map is about lies on the network, wherever the trips do.
func (m Map) showsOnlyTheNetwork() bool {
	if m.showsFlows() {
		return true // any points are only a background to the flows
	}
	showsPoints := m.shows(matchedKey, HasPositions) || m.shows(unmatchedKey, HasPositions) || m.shows(loneKey, HasPositions)
	return m.Roads != nil && m.Zones == nil && !showsPoints
}

// IsFiltered reports whether the map has trips, and leaves some of them out.
func (m Map) IsFiltered() bool { return m.View != nil && m.View.Kept() < int64(m.View.Result.Rows) }

// Extent returns what Fit shows: the trips that a filter keeps, with the area that they
// are kept within, or else [Map.Home]. It looks at every trip, so it is not for the UI thread.
func (m Map) Extent() camera.Box {
	if m.isStep() { // all steps share one extent, so that the map stands still
		m.View = m.Steps.View
	}
	if !m.IsFiltered() {
		return m.Home()
	}
	// A route may lead anywhere from the ends that are kept.
	box, found := m.View.Bounds()
	if !found || m.showsFlows() {
		box = m.Home()
	} else if m.showsOnlyTheNetwork() {
		box = box.Within(m.Home())
	}
	if m.Area != nil {
		area := camera.BoxOf(m.Area.area.Bound())
		box = box.With(area.Min).With(area.Max)
	}
	return box
}
