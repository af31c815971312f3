package layers

import (
	"slices"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/mapview/density"
	"curbside/matcher"
)

// A Tip says what lies under the pointer. The zero value is for nothing.
type Tip struct {
	Name  string
	Count string // empty if trips are not matched to it
	Zone  string // the name of the one that a node or a street is in, if zones are shown
}

// TipAt describes the station, node, street or zone at a pixel, whatever trips lie
// over it. Its work grows with the network, so it is not for the UI thread.
func (m Map) TipAt(click Click) Tip {
	if m.Stations != nil && m.Shown.Has(stationsKey) {
		if station, found := m.Stations.nearest(click); found {
			return Tip{Name: m.Stations.list.Title(station)}
		}
	}
	zoneTip := m.zoneTip(click)
	tip, priority := m.networkTip(click)
	if priority == Miss || priority < OnShape && m.fillsZones() && zoneTip.Name != "" {
		return zoneTip
	}
	tip.Zone = zoneTip.Name
	return tip
}

func (m *Map) networkTip(click Click) (Tip, Priority) {
	if m.Roads == nil {
		return Tip{}, Miss
	}
	// Where streets have counts, a node gets a tip only if its disc is sized by its own count.
	byStreet := m.MatchesEdges() || m.showsFlows()
	if !byStreet || m.Shown.Has(nodesKey) || m.showsDifference(result.NodePlace) {
		hit := pickNode(m, click)
		node, found := hit.Target.(Node)
		if found && (!byStreet || hit.Priority == OnShape) {
			return m.nodeTip(int(node)), hit.Priority
		}
	}
	if edge, _, found := m.Roads.nearestEdge(click); found {
		return m.edgeTip(int(edge)), NearShape
	}
	return Tip{}, Miss
}

func (m *Map) zoneTip(click Click) Tip {
	if m.Zones == nil || !m.Shown.hasGroupOf(zoneOutlinesKey) {
		return Tip{}
	}
	number, found := m.Zones.At(click)
	if !found {
		return Tip{}
	}
	tip := Tip{Name: m.Zones.Set.Title(int(number))}
	if m.View == nil {
		return tip
	}
	if m.comparison() != nil {
		tip.Count = m.differenceTip(result.ZonePlace, int(number))
		return tip
	}
	count := m.View.ZoneCounts[number]
	tip.Count = phrase.Count(int64(count.Ends), m.end().Noun())
	if count.Ends > 0 {
		tip.Count += " · " + FormatRate(zoneDensity.of(m, int(number))) + " per km²"
		if m.View.HasMatchRates() {
			tip.Count += " · " + matcher.Percent(int64(count.Matched), int64(count.Ends)) + " matched"
		}
	}
	return tip
}

const notEligible = "Not among those that may be matched"

func (m *Map) nodeTip(node int) Tip {
	tip := Tip{Name: m.Roads.Network.NodeTitle(node)}
	if m.View == nil {
		return tip
	}
	if m.comparison() != nil {
		tip.Count = m.differenceTip(result.NodePlace, node)
		return tip
	}
	count := int64(m.View.NodeCounts[node][density.Matched])
	tip.Count = phrase.Count(count, m.end().Noun())
	if m.hasAssigned() {
		tip.Count += ", assigned at random within the zone"
		if m.View.Shown[matcher.Matched] > 0 {
			tip.Count = phrase.Count(count, m.end().Noun()) + ", matched or assigned"
		}
	}
	if count == 0 && !m.View.NodeIsEligible(node) {
		tip.Count = notEligible
	}
	return tip
}

func (m *Map) edgeTip(edge int) Tip {
	tip := Tip{Name: m.Roads.Network.EdgeTitle(edge)}
	if m.showsFlows() && m.streetFlows().trips != nil {
		tip.Count = phrase.Count(m.streetFlows().trips[edge], "routed trip")
		return tip
	}
	if m.View == nil || !m.MatchesEdges() {
		return tip
	}
	if m.comparison() != nil {
		tip.Count = m.differenceTip(result.StreetPlace, edge)
		return tip
	}
	count := int64(byCount.of(m, edge))
	tip.Count = phrase.Count(count, m.end().Noun())
	if count > 0 {
		tip.Count += " · " + FormatRate(byCountPer100Metres.of(m, edge)) + " per 100 m"
	} else if !m.streetIsEligible(edge) {
		tip.Count = notEligible
	}
	return tip
}

// streetIsEligible reports whether trips may be matched to an edge or to its reverse.
func (m *Map) streetIsEligible(edge int) bool {
	n := m.Roads.Network
	return slices.ContainsFunc(n.EdgesAt(int(n.Edges[edge].From)), func(other uint32) bool {
		return n.Original(int(other)) == edge && m.View.EdgeIsEligible(int(other))
	})
}
