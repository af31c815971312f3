package ui

import (
	"context"
	"strings"

	"curbside/app/chart"
	"curbside/app/layers"
	"curbside/app/phrase"
	"curbside/app/ranking"
	"curbside/app/result"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/nearest"
	"curbside/matcher/network"
	"curbside/matcher/route"
	"curbside/matcher/zone"
)

// A placeQuery asks about one node, edge or zone.
type placeQuery struct {
	result.Place
	network *network.Network // nil if there is none
	zones   *zone.Set        // the same
	view    *result.View     // nil until the files are matched
	flows   *result.Flows    // nil unless they are known

	comparison *result.Comparison // the view's, or nil
}

// placeDetails are what the Point tab says of a node, a street or a zone.
type placeDetails struct {
	title, meaning string
	facts          []fact
	hours          chart.Chart // with no bars if there is nothing to draw
}

// followPlace keeps the details true to the selected place. They take
// a pass over every row, so they are worked out in the background.
func (p *pointPanel) followPlace() {
	if p.place == nil {
		p.placeRunner.Cancel()
		p.asked = placeQuery{}
		p.details = nil
		return
	}
	a := p.w.analysis
	query := placeQuery{Place: *p.place, zones: a.Zones, view: a.View}
	if a.Nodes != nil {
		query.network = a.Nodes.Network
	}
	if query.Kind == result.StreetPlace {
		query.flows = a.Flows
	}
	if a.Comparison != nil && a.Comparison.First == a.View {
		query.comparison = a.Comparison
	}
	if query == p.asked {
		return
	}
	p.asked = query
	p.placeRunner.Queue(func(ctx context.Context) func() {
		details := query.details(ctx)
		if query.comparison != nil {
			details.addComparison(query.comparison, query.Place)
		}
		return func() {
			p.details = details
			p.hoursTitle.set(details.hours.Title)
			p.hours.set(details.hours)
			p.w.update()
		}
	})
}

func (q placeQuery) details(ctx context.Context) *placeDetails {
	switch q.Kind {
	case result.StreetPlace:
		return q.edgeDetails()
	case result.ZonePlace:
		return q.zoneDetails(ctx)
	default:
		return q.nodeDetails(ctx)
	}
}

func (q placeQuery) zoneDetails(ctx context.Context) *placeDetails {
	squareKm := q.zones.SquareKm(q.Number)
	d := &placeDetails{title: q.zones.Title(q.Number), facts: []fact{
		{name: "Id", value: q.zones.IDs[q.Number]},
		{name: "Area", value: formatSquareKm(squareKm)},
	}}
	if q.view == nil {
		d.meaning = "Match the files to count its pickups."
		return d
	}
	count := q.view.ZoneCounts[q.Number]
	ends := int64(count.Ends)
	counted := capital(q.view.End.Noun()) + "s"
	d.meaning = phrase.Count(ends, q.view.End.Noun()) + " in this zone."
	d.facts = append(d.facts,
		fact{name: counted, value: phrase.Number(ends)},
		fact{name: counted + " per km²", value: layers.FormatRate(ranking.Zones(q.view).Rate(q.Number, count.Ends))})
	if q.view.HasMatchRates() && ends > 0 {
		d.meaning += " Of them, " + matcher.Percent(int64(count.Matched), ends) + " are matched."
		d.facts = append(d.facts, fact{name: "Matched", value: phrase.Number(int64(count.Matched))})
	}
	d.addHours(q.view, q.view.ZoneHours(q.Number))
	d.addDestinations(ctx, q)
	return d
}

// addDestinations adds the places that most of a node's or a zone's trips go to.
func (d *placeDetails) addDestinations(ctx context.Context, q placeQuery) {
	const listed = 5
	pairs, err := q.view.Pairs(ctx, result.PairQuery{Zones: q.Kind == result.ZonePlace, From: q.Number})
	if err != nil {
		return // it was cancelled
	}
	for _, pair := range pairs.Strongest[:min(len(pairs.Strongest), listed)] {
		name := phrase.Count(pair.Trips, "trip") + " to"
		d.facts = append(d.facts, fact{name: name, value: placesOfKind(q.view, q.Kind).Name(pair.To)})
	}
}

func (q placeQuery) nodeDetails(ctx context.Context) *placeDetails {
	n := q.network
	at := n.Points[q.Number]
	d := &placeDetails{title: n.NodeTitle(q.Number), facts: []fact{
		{name: "Id", value: n.IDs[q.Number]},
		{name: "Longitude", value: formatDecimal(at.Lon())},
		{name: "Latitude", value: formatDecimal(at.Lat())},
	}}
	switch {
	case q.view == nil:
		d.meaning = "Match the files to count its pickups."
	case !q.view.NodeIsEligible(q.Number):
		d.meaning = "It is not among the nodes that may be matched."
	default:
		d.addCounts(q.view, q.view.NodeCounts[q.Number], q.view.NodeHours(q.Number))
		if q.view.OnEdges() && q.view.HasPositions() {
			d.meaning += " Each counts at the nearer end of its street."
		}
		d.addDestinations(ctx, q)
	}
	d.addAttributes(&n.NodeAttributes, q.Number)
	return d
}

func (q placeQuery) edgeDetails() *placeDetails {
	n := q.network
	metres := n.Lengths()[q.Number]
	d := &placeDetails{title: n.EdgeTitle(q.Number)}
	switch {
	case q.view == nil || !q.view.OnEdges():
		d.meaning = "Match to streets to count its pickups."
	case !q.view.EdgeIsEligible(q.Number):
		d.meaning = "It is not among the streets that may be matched."
	default:
		counts := q.view.EdgeCounts[n.Original(q.Number)]
		d.addCounts(q.view, counts, q.view.EdgeHours(q.Number))
		rate := layers.Per100Metres(counts[density.Matched], metres)
		d.facts = append(d.facts, fact{name: "Matched per 100 m", value: layers.FormatRate(rate)})
	}
	if q.flows != nil {
		d.addFlows(q)
	}
	d.facts = append(d.facts,
		fact{name: "Length", value: phrase.Centimetres(nearest.Centimetres(metres))},
		fact{name: "Id", value: n.EdgeID(q.Number)},
		fact{name: "From node", value: n.IDs[n.Edges[q.Number].From]},
		fact{name: "To node", value: n.IDs[n.Edges[q.Number].To]})
	d.addAttributes(&n.EdgeAttributes, q.Number)
	return d
}

// addFlows adds the routed trips along a street, in each direction that it or its reverse allows.
func (d *placeDetails) addFlows(q placeQuery) {
	n := q.network
	var along, against int64
	for step := range route.Steps(n) {
		if n.Original(step.Edge) != n.Original(q.Number) {
			continue
		}
		if from, _ := step.Ends(n); from == n.Edges[q.Number].From {
			along += q.flows.ByEdge.Of(step)
		} else {
			against += q.flows.ByEdge.Of(step)
		}
	}
	routed := phrase.Count(along+against, "routed trip") + " along it."
	if q.view != nil && q.view.OnEdges() {
		routed = d.meaning + " " + routed
	}
	d.meaning = routed
	d.facts = append(d.facts,
		fact{name: "Routed onwards", value: phrase.Number(along)},
		fact{name: "Routed back", value: phrase.Number(against)})
}

// addCounts adds a place's counts, which are by [density.Class], and its matched ends by hour.
func (d *placeDetails) addCounts(view *result.View, counts [2]uint32, hours [24]int64) {
	matched := int64(counts[density.Matched])
	tooFar := int64(counts[density.Unmatched])
	d.facts = append(d.facts, fact{name: capital(successWord(view)), value: phrase.Number(matched)})
	if view.HasPositions() {
		d.facts = append(d.facts, fact{name: "Too far", value: phrase.Number(tooFar)})
	}
	d.meaning = phrase.Count(matched, view.End.Noun()) + " " + successWord(view) + " here."
	if tooFar > 0 {
		d.meaning += " It is also the nearest to " + phrase.Number(tooFar) + " beyond the radius."
	}
	d.addHours(view, hours)
}

// addHours adds the chart of a place's ends by hour, if it has any.
func (d *placeDetails) addHours(view *result.View, hours [24]int64) {
	if hours == [24]int64{} || chart.Hours.Problem(view) != nil {
		return
	}
	d.hours = chart.OfPlace(view, hours)
}

// addAttributes adds what the network's file says of a node or an edge.
func (d *placeDetails) addAttributes(attributes *network.Attributes, item int) {
	for column, name := range attributes.Names {
		if value := attributes.Value(item, column); value != "" {
			d.facts = append(d.facts, fact{name: name, value: value})
		}
	}
}

// splitEdgeTitle divides a title into the street and the stretch of it, which may be "".
func splitEdgeTitle(title string) (street, stretch string) {
	street, stretch, _ = strings.Cut(title, ", ")
	return street, stretch
}
