package ranking

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geo"

	"curbside/app/layers"
	"curbside/app/result"
	"curbside/matcher/route"
)

// Nodes describes the nodes of a view's network.
func Nodes(view *result.View) Places {
	n := view.Job().Network
	return Places{Len: len(n.IDs), Name: n.NodeTitle, IDColumns: []string{"node_id"}, IDs: idsFrom(n.IDs)}
}

// Streets describes the edges of a view's network. Their rate is per 100 m.
func Streets(view *result.View) Places {
	n := view.Job().Network
	return Places{
		Len:       len(n.Edges),
		Name:      n.EdgeTitle,
		IDColumns: []string{"edge_id"},
		IDs:       func(edge int) []string { return []string{n.EdgeID(edge)} },
		RateUnit:  "100_m",
		Rate:      func(edge int, count uint32) float64 { return layers.Per100Metres(count, n.Lengths()[edge]) },
	}
}

// Zones describes a view's zones. Their rate is per square kilometre.
func Zones(view *result.View) Places {
	zones := view.Zones()
	return Places{
		Len:       zones.Len(),
		Name:      zones.Title,
		IDColumns: []string{"zone_id"},
		IDs:       idsFrom(zones.IDs),
		RateUnit:  "km2",
		Rate:      func(zone int, count uint32) float64 { return layers.PerSquareKm(count, zones.SquareKm(zone)) },
	}
}

func idsFrom(ids []string) func(place int) []string {
	return func(place int) []string { return []string{ids[place]} }
}

// CountsAt returns a view's counts at its [Nodes], [Streets] or [Zones].
func CountsAt(view *result.View, kind result.PlaceKind) Counts {
	return func(number int) uint32 { return view.CountAt(result.Place{Kind: kind, Number: number}) }
}

// Flows describes both directions of each edge of the flows' network; see [FlowStep].
func Flows(flows *result.Flows) Places {
	n := flows.View.Job().Network
	return Places{
		Len:       2 * len(n.Edges),
		Name:      func(place int) string { return n.EdgeTitle(place/2) + ", " + heading(FlowStep(place).Line(n)) },
		IDColumns: []string{"edge_id", "from_id", "to_id"},
		IDs: func(place int) []string {
			from, to := FlowStep(place).Ends(n)
			return []string{n.EdgeID(place / 2), n.IDs[from], n.IDs[to]}
		},
	}
}

// FlowStep returns the edge and the direction that one of the places of [Flows] stands for.
func FlowStep(place int) route.Step { return route.Step{Edge: place / 2, Backward: place%2 == 1} }

// FlowCounts returns the trips at each of the places of [Flows].
func FlowCounts(flows *result.Flows) Counts {
	return func(place int) uint32 { return uint32(flows.ByEdge.Of(FlowStep(place))) }
}

// heading says roughly which way a line runs, which tells a street's two directions apart.
func heading(line orb.LineString) string {
	headings := []string{"northbound", "eastbound", "southbound", "westbound"}
	quarters := math.Round(geo.Bearing(line[0], line[len(line)-1]) / 90) // from -2 to 2
	return headings[(int(quarters)+len(headings))%len(headings)]
}

// Pairs describes the strongest pairs, by their indexes among those.
func Pairs(pairs *result.Pairs) Places {
	places := Places{Len: len(pairs.Strongest), IDColumns: []string{"origin_id", "destination_id"}}
	var ends Places
	if pairs.Zones {
		ends = Zones(pairs.View)
		places.IDColumns = []string{"origin_zone", "destination_zone"}
	} else {
		ends = Nodes(pairs.View)
	}
	places.Name = func(place int) string {
		pair := pairs.Strongest[place]
		if pair.From == pair.To {
			return "Within " + ends.Name(pair.From)
		}
		return ends.Name(pair.From) + " to " + ends.Name(pair.To)
	}
	places.IDs = func(place int) []string {
		pair := pairs.Strongest[place]
		return append(ends.IDs(pair.From), ends.IDs(pair.To)...)
	}
	return places
}

// PairCounts returns the trips of each of the places of [Pairs].
func PairCounts(pairs *result.Pairs) Counts {
	return func(place int) uint32 { return uint32(pairs.Strongest[place].Trips) }
}
