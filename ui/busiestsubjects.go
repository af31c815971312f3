package ui

import (
	"curbside/app/ranking"
	"curbside/app/result"
)

// A subject is a kind of thing that the Busiest tab ranks.
type subject struct {
	label string
	noun  string // for one of the things
	table string // the key of the table that exports them
	// rateLabel names the order by rate, if there is one.
	rateLabel string
	// kind is that of the places that are ranked, or that the flows or the pairs are of.
	kind    result.PlaceKind
	measure measure
}

// A measure is what a subject counts.
type measure uint8

const (
	endCounts  measure = iota // the pickups or the drop-offs at each place
	flowCounts                // the routed trips along each street, in each direction
	pairCounts                // the trips from one place to another
)

// subjects are in the order in which they are offered. The first that a view has is the default.
var subjects = []*subject{
	{label: "Streets", noun: "street", table: "edge-counts", rateLabel: "Per 100 m", kind: result.StreetPlace},
	{label: "Nodes", noun: "node", table: "node-counts", kind: result.NodePlace},
	zoneSubject,
	{label: "Flows along streets", noun: "flow", table: "flows", kind: result.StreetPlace, measure: flowCounts},
	{label: "Trips from node to node", noun: "pair", table: "od", kind: result.NodePlace, measure: pairCounts},
	{label: "Trips from zone to zone", noun: "pair", table: "zone-od", kind: result.ZonePlace, measure: pairCounts},
}

var zoneSubject = &subject{label: "Zones", noun: "zone", table: "zone-counts", rateLabel: "Per km²", kind: result.ZonePlace}

// subjectsOf returns the subjects that a view can rank, the likeliest first.
func subjectsOf(view *result.View) []*subject {
	var offered []*subject
	for _, s := range subjects {
		switch {
		case !s.appliesTo(view):
		case s == zoneSubject && !view.HasPositions(): // first, since the nodes' counts come of a random draw
			offered = append([]*subject{s}, offered...)
		default:
			offered = append(offered, s)
		}
	}
	return offered
}

func (s *subject) appliesTo(view *result.View) bool {
	switch {
	case s.measure == flowCounts:
		return view.Job().Routes.On
	case s.measure == pairCounts && !view.HasDropoffs(), s.kind == result.StreetPlace && !view.HasPositions():
		return false
	}
	return view.NumPlaces(s.kind) > 0
}

// orders returns those of a list of one period, or of two that are compared. The first is the default.
func (s *subject) orders(compared bool) []option[ranking.Order] {
	orders := []option[ranking.Order]{{label: "By count", value: ranking.ByCount}, {label: "By name", value: ranking.ByName}}
	if compared {
		return append([]option[ranking.Order]{{label: "Largest rise", value: ranking.ByRise}, {label: "Largest fall", value: ranking.ByFall}}, orders...)
	}
	if s.rateLabel != "" {
		orders = append(orders, option[ranking.Order]{label: s.rateLabel, value: ranking.ByRate})
	}
	return orders
}

// counted says what the figures count, as in "streets with matched pickups".
func (s *subject) counted(view *result.View) string {
	ends := view.End.Noun() + "s"
	switch {
	case s.measure == flowCounts:
		return "routed trips"
	case s.measure == pairCounts && s.kind == result.ZonePlace:
		return "trips"
	case s.measure == pairCounts:
		return successWord(view) + " trips"
	case s.kind == result.ZonePlace:
		return ends
	case s.kind == result.StreetPlace:
		return "matched " + ends
	}
	return successWord(view) + " " + ends
}
