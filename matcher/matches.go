package matcher

import (
	"slices"

	"github.com/paulmach/orb"

	"curbside/matcher/nearest"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// Matches are how one end of a batch's rows fared.
type Matches struct {
	trips.Positions
	Status []Status

	// Hits mean something for statuses that [Status.HasNearest]. A distance is
	// rounded up, except where that would take a match past the radius.
	Hits []nearest.Hit

	queries []orb.Point
	beyond  []uint32 // the rows that reach the radius
}

var flawStatus = [...]Status{trips.NotANumber: Invalid, trips.Missing: Missing, trips.Malformed: Malformed}

// match settles each position's status, and returns how many are too far and
// outside the network's bounds.
func (m *Matches) match(nodes *network.Network, radius float64) (outside int64) {
	n := len(m.Points)
	m.Status = slices.Grow(m.Status[:0], n)[:n]
	m.Hits = slices.Grow(m.Hits[:0], n)[:n]
	m.queries = append(m.queries[:0], m.Points...)
	clear(m.Status) // Matched, until more is known
	for i, flaw := range m.Flaws {
		if p := &m.queries[i]; flaw != trips.NoFlaw || !nearest.InRange(p[0], p[1]) || p[0] == 0 && p[1] == 0 {
			m.Status[i] = unusable(*p, flaw, nodes)
			m.queries[i] = nodes.Points[0] // any cheap question keeps the rows in step
		}
	}
	nodes.Index.Nearest(m.queries, m.Hits)

	// Listing them first spares a branch that would often be mispredicted.
	edge, found := nearest.Centimetres(radius), 0
	m.beyond = slices.Grow(m.beyond[:0], n)[:n]
	for i, hit := range m.Hits {
		if m.beyond[found] = uint32(i); hit.Centimetres >= edge {
			found++
		}
	}
	for _, i := range m.beyond[:found] {
		switch p, hit := m.Points[i], &m.Hits[i]; {
		case m.Status[i] != Matched:
		case hit.Centimetres == edge && nearest.Distance(p, nodes.Points[hit.Node]) <= radius:
			// A quarter mile is 402.336 m: a match must not be written as 402.34.
			if float64(edge)/100 > radius {
				hit.Centimetres--
			}
		case nodes.Covers(orb.Point{p[1], p[0]}) && !nodes.Covers(p):
			m.Status[i] = Swapped
		default:
			if m.Status[i] = TooFar; !nodes.Covers(p) {
				outside++
			}
		}
	}
	return outside
}

// unusable gives the status of a position that has no nearest node.
func unusable(p orb.Point, flaw trips.Flaw, nodes *network.Network) Status {
	switch {
	case flaw != trips.NoFlaw:
		return flawStatus[flaw]
	case p == orb.Point{}:
		return Zero
	case nodes.Covers(orb.Point{p[1], p[0]}):
		return Swapped
	}
	return Invalid
}

// Placed reports whether row i's position is a place on Earth.
func (m *Matches) Placed(i int) bool { return m.Flaws[i] == trips.NoFlaw && nearest.Valid(m.Points[i]) }
