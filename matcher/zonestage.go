package matcher

import (
	"github.com/paulmach/orb"

	"curbside/internal/bit"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// zoneStage gives each end its zone: the one that holds its position, or that its id names.
type zoneStage struct{}

func (zoneStage) Declare(layout *Layout, job *Job) error {
	if job.Zones == nil {
		return nil
	}
	ids := column.NewDictionary(job.Zones.IDs, "")
	var columns []Column
	for end := range job.Reading.Ends() {
		columns = append(columns, Column{
			Column: column.Column{
				Name: end.String() + "_zone", Type: table.Textual, Dictionary: ids,
				ID: true, InIDsOnly: job.Network == nil,
			},
			OfEnd: true, End: end, SameAtAnyRadius: true,
			Title: "Zone", TitleWithEnd: end.Noun() + " zone",
			Spell:   job.Zones.Spell,
			NewFill: func() Fill { return fillZones(end, ids) },
		})
		if job.Network == nil {
			columns = append(columns, statusColumn(end))
		}
	}
	layout.Add(columns...)
	return nil
}

// Run does nothing: a zone may decide an end's status, so [snapStage] has found it.
func (zoneStage) Run(*Batch) {}

func fillZones(end trips.End, ids *column.Dictionary) Fill {
	labels := &column.Labels{Dictionary: ids}
	emptyCode := uint32(ids.Len() - 1)
	return func(b *Batch) column.Vector {
		labels.Codes = column.Resize(labels.Codes, b.Len())
		for row, number := range b.Ends[end].Zones {
			labels.Codes[row] = min(number, emptyCode) // zone.None is the largest number
		}
		return labels
	}
}

// locateZones sets the zone of each position.
func (m *Matches) locateZones(zones *zone.Set) {
	m.Zones = column.Resize(m.Zones, len(m.Points))
	zones.Locate(m.Points, m.Zones)
	for row := range m.Zones {
		if !m.Located(row) {
			m.Zones[row] = zone.None
		}
	}
}

// matchToZones sets the statuses in a job with no network, where an end is matched
// if it is in a zone. It returns how many are in none and outside the zones' bounds.
func (m *Matches) matchToZones(zones *zone.Set) (outside int64) {
	m.resetHits()
	covers := func(p orb.Point) bool {
		return zones.Bound.Contains(p) || zones.Bound.Contains(orb.Point{p.Lon() + 360, p.Lat()})
	}
	for row, number := range m.Zones {
		if number != zone.None {
			continue
		}
		m.Hits[row].Centimetres = NeverMatched
		point := m.Points[row]
		switch {
		case !m.Located(row):
			m.Status[row] = unusableStatus(point, m.Flaws[row], covers)
		case covers(point):
			m.Status[row] = TooFar
		case covers(swapAxes(point)):
			m.Status[row] = Swapped
		default:
			m.Status[row] = TooFar
			outside++
		}
	}
	return outside
}

// takeZoneIDs sets the zones and the statuses of an end that has only zone ids.
// An end whose zone is known is Matched, until a node is drawn for it.
func (m *Matches) takeZoneIDs() {
	m.resetHits()
	m.Zones = append(m.Zones[:0], m.Places...)
	for row, flaw := range m.Flaws {
		if flaw != trips.NoFlaw {
			m.Zones[row] = zone.None
			m.Status[row] = statusOfFlaw[flaw]
			m.Hits[row].Centimetres = NeverMatched
		}
	}
}

// resetHits makes every row Matched, to node 0 at no distance.
func (m *Matches) resetHits() {
	m.Status = column.Resize(m.Status, len(m.Points))
	m.Hits = column.Resize(m.Hits, len(m.Points))
	clear(m.Status)
	clear(m.Hits)
}

// countInZones counts the rows that are counted and lie in a zone.
func (m *Matches) countInZones(counted []bool) (count int64) {
	for row, number := range m.Zones {
		count += int64(bit.Of(number != zone.None) & bit.Of(counted[row]))
	}
	return count
}
