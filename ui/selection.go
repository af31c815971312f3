package ui

import (
	"context"
	"slices"
	"time"

	"curbside/app/layers"
	"curbside/app/result"
	"curbside/internal/background"
)

// slowRead is how long a row may take before the panel says that it is reading.
const slowRead = 300 * time.Millisecond

// A selection is the trip, the node, the street or the zone that is being inspected.
type selection struct {
	w      *window
	runner *background.Runner

	view *result.View // that the row is read from
	row  *result.Row
	rowDetails
	spot  []int         // the indexes of the rows at the same position
	at    int           // which of them row is
	place *result.Place // the node, the street or the zone; nil if a row or nothing is selected
	err   error
	// filterIsChecked is false while it is not yet known whether view keeps the row.
	filterIsChecked bool
}

// pick selects what lies at a pixel of the map.
func (s *selection) pick(x, y float64) {
	clicked := s.w.mapPanel.content
	click := layers.Click{View: s.w.mapPanel.view.Camera(), X: x, Y: y}
	s.runner.Replace(func(context.Context) func() {
		target := clicked.Pick(click)
		return func() { s.selectTarget(target, clicked) }
	})
}

// selectTarget selects what a click on a map found, unless the trips or the
// network have been replaced since. A nil target clears the selection.
func (s *selection) selectTarget(target layers.Target, clicked layers.Map) {
	now := s.w.mapPanel.content
	switch target := target.(type) {
	case layers.Trips:
		if now.View != nil && now.View.Result == clicked.View.Result {
			s.choose(target.Rows, target.Nearest, s.showTab)
		}
		return
	case layers.Node:
		s.selectClicked(result.Place{Kind: result.NodePlace, Number: int(target)}, now.Roads == clicked.Roads)
	case layers.Edge:
		s.selectClicked(result.Place{Kind: result.StreetPlace, Number: int(target)}, now.Roads == clicked.Roads)
	case layers.Zone:
		s.selectClicked(result.Place{Kind: result.ZonePlace, Number: int(target)}, now.Zones == clicked.Zones)
	default:
		s.reset()
	}
	s.w.update()
}

// selectClicked selects a place and shows it, if its file is still open.
func (s *selection) selectClicked(place result.Place, isStillOpen bool) {
	s.reset()
	if isStillOpen {
		s.selectPlace(place)
		s.showTab()
	}
}

// selectPlace selects a node, a street or a zone in place of anything else. The caller updates the window.
func (s *selection) selectPlace(place result.Place) {
	s.runner.Cancel()
	s.reset()
	s.place = &place
}

// hasPlace reports whether a place of some kind is selected.
func (s *selection) hasPlace(kind result.PlaceKind) bool {
	return s.place != nil && s.place.Kind == kind
}

// rowIndex returns the index of the selected row, or -1.
func (s *selection) rowIndex() int {
	if s.spot == nil {
		return -1
	}
	return s.spot[s.at]
}

func (s *selection) showTab() { s.w.showTab(pointTab) }

// choose selects one of the rows at a spot, and then calls then.
func (s *selection) choose(spot []int, at int, then func()) {
	view := s.w.analysis.View
	if view == nil {
		return
	}
	s.view = view
	s.filterIsChecked = true
	s.spot = spot
	s.at = at
	s.place = nil
	s.err = nil
	s.runner.Replace(func(ctx context.Context) func() {
		// A row deep in a compressed file takes seconds. The row that was selected
		// before must not stay on show for so long.
		slow := time.AfterFunc(slowRead, func() {
			s.w.post(func() {
				if ctx.Err() == nil {
					s.row = nil
					then()
					s.w.update()
				}
			})
		})
		defer slow.Stop()
		rows, err := view.Read(ctx, spot[at:at+1])
		var details rowDetails
		if err == nil {
			details = detailsOf(view, &rows[0])
		}
		return func() {
			s.row = nil
			s.rowDetails = details
			s.err = err
			if err == nil {
				s.row = &rows[0]
			}
			then()
			s.w.update()
		}
	})
}

// step goes on to another row at the same spot.
func (s *selection) step(by int) {
	s.choose(s.spot, (s.at+by+len(s.spot))%len(s.spot), func() {})
}

// reset selects nothing.
func (s *selection) reset() { *s = selection{w: s.w, runner: s.runner} }

func (s *selection) clear() {
	s.runner.Cancel()
	s.reset()
	s.w.update()
}

// follow keeps the selection true to the analysis.
func (s *selection) follow() {
	a := s.w.analysis
	resultGone := a.View == nil && s.view != nil
	switch {
	case resultGone, s.placeIsGone(), a.View == nil && !s.w.hasMap():
		s.runner.Cancel()
		s.reset()
	case s.spot == nil || s.view == a.View:
	case s.view.Filter == a.View.Filter && s.filterIsChecked:
		s.choose(s.spot, s.at, func() {})
	default:
		s.dropFilteredOut(a.View)
	}
}

// placeIsGone reports whether a place is selected that the open files do not have.
func (s *selection) placeIsGone() bool {
	a := s.w.analysis
	switch {
	case s.hasPlace(result.NodePlace):
		return a.Nodes == nil || s.place.Number >= len(a.Nodes.IDs)
	case s.hasPlace(result.StreetPlace):
		return a.Nodes == nil || s.place.Number >= len(a.Nodes.Edges)
	case s.hasPlace(result.ZonePlace):
		return a.Zones == nil || s.place.Number >= a.Zones.Len()
	}
	return false
}

// dropFilteredOut lets go of the rows at the spot that a view does not keep.
// If the selected one is among them, nothing is selected.
func (s *selection) dropFilteredOut(view *result.View) {
	spot := s.spot
	selected := s.rowIndex()
	s.view = view
	s.filterIsChecked = false
	s.runner.Replace(func(context.Context) func() {
		listing := view.List(nil)
		kept := slices.DeleteFunc(slices.Clone(spot), func(row int) bool {
			_, isListed := listing.Rank(row)
			return !isListed
		})
		return func() {
			if at := slices.Index(kept, selected); at >= 0 {
				s.choose(kept, at, func() {})
			} else {
				s.clear()
			}
		}
	})
}
