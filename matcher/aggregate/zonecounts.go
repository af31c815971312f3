package aggregate

import (
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// ZoneCounts counts the ends in every zone of the job, whatever their status, as
// [NodeCounts] does at nodes. If the job has a network and the trips have
// positions, it also counts each zone's matched pickups. Assigned ones are not among those.
func ZoneCounts(job matcher.Job, interval clock.Interval) Summariser {
	all := newEndCounts(interval, byZone, job.Zones.Len(), job.Reading.Ends()).comparing(&job)
	counts := &zoneCounts{endCounts: all, zones: job.Zones}
	if job.Network != nil {
		counts.matched = new(newEndCounts(interval, byMatchedZone, job.Zones.Len(), 1))
	}
	return counts
}

type zoneCounts struct {
	endCounts
	zones   *zone.Set
	matched *endCounts // nil if no pickup can be matched
}

func (*zoneCounts) Holds() string { return "zone counts" }

func (*zoneCounts) HasPoints() bool { return true }

func (c *zoneCounts) Columns() []column.Column {
	columns := c.withCounts([]column.Column{
		{Name: "zone_id", Type: table.Textual, NeverEmpty: true},
		{Name: "name", Type: table.Textual},
	})
	if c.matched != nil {
		columns = append(columns, countColumn("matched"))
	}
	return columns
}

func (c *zoneCounts) Begin(layout *matcher.Layout) ([]int, error) {
	if !hasPositions(layout, trips.Pickup) {
		c.matched = nil
	}
	return nil, c.begin(layout)
}

func (c *zoneCounts) NewPart() matcher.Part {
	if c.matched == nil {
		return c.endCounts.NewPart()
	}
	return matcher.Parts{c.endCounts.NewPart(), c.matched.NewPart()}
}

func (c *zoneCounts) Rows(_ *matcher.Summary, emit func(*Page) error) error {
	slots, err := c.finish()
	if err == nil && c.matched != nil {
		_, err = c.matched.finish()
	}
	if err != nil {
		return err
	}
	w := NewWriter(c.Columns(), emit)
	for number, id := range c.zones.IDs {
		for _, slot := range slots {
			w.Shape(c.zones.Shapes[number])
			w.Text(id)
			w.Text(c.zones.Names[number])
			c.writeCounts(w, number, slot)
			if c.matched != nil {
				w.Whole(c.matchedIn(number, slot))
			}
			if err := w.EndRow(); err != nil {
				return err
			}
		}
	}
	return w.Flush()
}

func (c *zoneCounts) matchedIn(zone int, slot clock.Slot) int64 {
	counts := c.matched.bySlot[slot]
	if counts == nil { // no zone has one in this slot
		return 0
	}
	return counts[zone][trips.Pickup]
}
