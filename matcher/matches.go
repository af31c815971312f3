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
}

var flawStatus = [...]Status{trips.NotANumber: Invalid, trips.Missing: Missing, trips.Malformed: Malformed}

// match settles each position's status, and returns how many are too far and
// outside the network's bounds.
func (m *Matches) match(nodes *network.Network, radius float64) (outside int64) {
	n := len(m.Points)
	m.Status = slices.Grow(m.Status[:0], n)[:n]
	m.Hits = slices.Grow(m.Hits[:0], n)[:n]
	m.queries = slices.Grow(m.queries[:0], n)[:n]
	for i, p := range m.Points {
		status := Matched // until the distance is known
		switch {
		case m.Flaws[i] != trips.NoFlaw:
			status = flawStatus[m.Flaws[i]]
		case p == orb.Point{}:
			status = Zero
		case !nearest.Valid(p):
			status = Invalid
			if nodes.Covers(orb.Point{p[1], p[0]}) {
				status = Swapped
			}
		}
		if status != Matched {
			p = nodes.Points[0] // any cheap question keeps the rows in step
		}
		m.Status[i], m.queries[i] = status, p
	}
	nodes.Index.Nearest(m.queries, m.Hits)

	edge := nearest.Centimetres(radius)
	for i, status := range m.Status {
		hit := &m.Hits[i]
		if status != Matched || hit.Centimetres < edge {
			continue
		}
		switch p := m.Points[i]; {
		case hit.Centimetres == edge && nearest.Distance(p, nodes.Points[hit.Node]) <= radius:
			// A quarter mile is 402.336 m: a match must not be written as 402.34.
			if float64(edge)/100 > radius {
				hit.Centimetres--
			}
		case nodes.Covers(p):
			m.Status[i] = TooFar
		case nodes.Covers(orb.Point{p[1], p[0]}):
			m.Status[i] = Swapped
		default:
			m.Status[i] = TooFar
			outside++
		}
	}
	return outside
}

// Placed reports whether row i's position is a place on Earth.
func (m *Matches) Placed(i int) bool { return m.Flaws[i] == trips.NoFlaw && nearest.Valid(m.Points[i]) }
