package matcher

import (
	"math"

	"github.com/paulmach/orb"

	"curbside/internal/bit"
	"curbside/matcher/column"
	"curbside/matcher/nearest"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// Matches are the positions of one end of a batch's rows, and what they are matched to.
type Matches struct {
	trips.Positions
	Status []Status

	// Zones has each row's zone, or zone.None. It is empty in a job with no zones.
	Zones []uint32

	// Hits mean something for rows that [Matches.HasNearest], and an assigned
	// row's has its node. They mean nothing in a job with no network. A distance is
	// rounded up, except where that would take a match past the radius.
	// Where ends are matched to edges, a hit has the distance to the edge, and
	// the node at the edge's nearer end.
	Hits []nearest.Hit
	// Edges has the edge of each hit. It is empty where ends are matched to nodes,
	// and means nothing for an assigned row.
	Edges []uint32

	noNetwork bool

	queries []orb.Point // Points, with a stand-in for each that is unusable
	listed  []uint32    // memory for findUnusableRows and findFarRows

	edgeHits []nearest.EdgeHit
	line     orb.LineString  // memory for lineOf
	places   []nearest.Place // by row, where hasPlace is set
	hasPlace []bool          // empty until a place is asked for
}

// lineOf returns the line of a row's edge, which lasts until the next call.
func (m *Matches) lineOf(row int, n *network.Network) orb.LineString {
	m.line = n.AppendLine(m.line[:0], int(m.Edges[row]))
	return m.line
}

// place returns the place on a row's edge that is nearest to it. That takes longer
// than finding the edge, so it is done only when asked for, and once.
func (m *Matches) place(row int, n *network.Network) *nearest.Place {
	if len(m.hasPlace) == 0 {
		m.places = column.Resize(m.places, len(m.Points))
		m.hasPlace = column.Resize(m.hasPlace, len(m.Points))
		clear(m.hasPlace)
	}
	if !m.hasPlace[row] {
		m.places[row] = nearest.PlaceOnLine(m.Points[row], m.lineOf(row, n))
		m.hasPlace[row] = true
	}
	return &m.places[row]
}

// Placed reports whether a row's position is a place on Earth.
func (m *Matches) Placed(row int) bool {
	return m.Flaws[row] == trips.NoFlaw && nearest.Valid(m.Points[row]) && !m.ZoneOnly
}

// Located reports whether a row is placed, and not at 0,0. Only such a row can lie in a zone or an area by its position.
func (m *Matches) Located(row int) bool { return m.Placed(row) && m.Points[row] != orb.Point{} }

// HasNearest reports whether a row has a nearest node and a distance.
func (m *Matches) HasNearest(row int) bool {
	return m.Status[row].HasNearest() && !m.ZoneOnly && !m.noNetwork
}

// NeverMatched is the [Matches.LeastRadius] of a row that no radius matches: it has
// no usable position, or lies in no zone in a job with no network.
const NeverMatched = math.MaxUint32

// LeastRadius returns the least radius at which a row is matched, in
// centimetres. A row that looks swapped has one too, if it is a place on Earth.
func (m *Matches) LeastRadius(row int) uint32 {
	status := m.Status[row]
	if status.HasNearest() || status == Swapped && m.Placed(row) {
		return m.Hits[row].Centimetres
	}
	return NeverMatched
}

// Reaches is the radius rule: it reports whether an end at a distance is
// matched. Both are in whole centimetres, and the distance is rounded up.
func Reaches(radius, distance uint32) bool { return distance <= radius }

// match finds each position's nearest target and sets its status, for a radius
// in metres. It returns how many are too far and outside the network's bounds.
func (m *Matches) match(targets *Targets, radius float64) (outside int64) {
	nodes := targets.network
	m.hasPlace = m.hasPlace[:0]
	m.markUnusable(targets)
	targets.findNearest(m)

	wholeRadius := centimetresRoundedDown(radius)
	for _, row := range m.findFarRows(wholeRadius) {
		if m.Status[row] != Matched {
			continue
		}
		point := m.Points[row]
		hit := &m.Hits[row]
		switch {
		case hit.Centimetres == wholeRadius+1 && targets.metresTo(m, int(row)) <= radius:
			// A quarter mile is 402.336 m: a match must not be written as 402.34.
			hit.Centimetres = wholeRadius
		case nodes.Covers(point):
			m.Status[row] = TooFar
		case nodes.Covers(swapAxes(point)):
			m.Status[row] = Swapped
		default:
			m.Status[row] = TooFar
			outside++
		}
	}
	return outside
}

// countMatchedTo counts the kept rows that are matched to a marked edge, or to a
// marked node if they have no edges. It looks at the marks first, since few are set.
func (m *Matches) countMatchedTo(marked, kept []bool) (count int64) {
	if len(m.Edges) > 0 {
		for row, edge := range m.Edges {
			if marked[edge] && kept[row] && m.Status[row] == Matched {
				count++
			}
		}
		return count
	}
	for row, hit := range m.Hits {
		if marked[hit.Node] && kept[row] && m.Status[row].HasNode() {
			count++
		}
	}
	return count
}

func centimetresRoundedDown(metres float64) uint32 {
	roundedUp := nearest.Centimetres(metres)
	if float64(roundedUp)/100 > metres {
		return roundedUp - 1
	}
	return roundedUp
}

// markUnusable sets the queries, and the status of each position that can have
// no nearest node. The others are Matched until more is known.
func (m *Matches) markUnusable(targets *Targets) {
	m.Status = column.Resize(m.Status, len(m.Points))
	clear(m.Status)
	m.queries = append(m.queries[:0], m.Points...)
	for _, row := range m.findUnusableRows() {
		m.Status[row] = unusableStatus(m.Points[row], m.Flaws[row], targets.network.Covers)
		m.queries[row] = targets.standIn // any cheap query keeps the hits in step with the rows
	}
}

// findUnusableRows returns the rows whose positions are flawed, out of range or 0,0.
// Its loop calls nothing, and so keeps its variables in registers.
func (m *Matches) findUnusableRows() []uint32 {
	rows := column.Resize(m.listed, len(m.Flaws))
	m.listed = rows
	points := m.Points[:len(m.Flaws)]
	found := 0
	for row, flaw := range m.Flaws {
		lon, lat := points[row][0], points[row][1]
		if flaw != trips.NoFlaw || !nearest.InRange(lon, lat) || lon == 0 && lat == 0 {
			rows[found] = uint32(row)
			found++
		}
	}
	return rows[:found]
}

// findFarRows returns the rows that a radius in centimetres does not reach. It
// writes every row and only counts those, since a branch would often be mispredicted.
func (m *Matches) findFarRows(radius uint32) []uint32 {
	rows := column.Resize(m.listed, len(m.Hits))
	m.listed = rows
	found := 0
	for row, hit := range m.Hits {
		rows[found] = uint32(row)
		found += bit.Of(!Reaches(radius, hit.Centimetres))
	}
	return rows[:found]
}

var statusOfFlaw = [...]Status{
	trips.NotANumber:   Invalid,
	trips.Missing:      Missing,
	trips.UnknownPlace: UnknownPlace,
	trips.Malformed:    Malformed,
}

// unusableStatus says why a position is no place on Earth. covers reports whether
// a point lies in the area that ends are matched in.
func unusableStatus(point orb.Point, flaw trips.Flaw, covers func(orb.Point) bool) Status {
	switch {
	case flaw != trips.NoFlaw:
		return statusOfFlaw[flaw]
	case point == orb.Point{}:
		return Zero
	case covers(swapAxes(point)):
		return Swapped
	}
	return Invalid
}

func swapAxes(point orb.Point) orb.Point { return orb.Point{point[1], point[0]} }
