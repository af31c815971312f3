package aggregate

import (
	"fmt"
	"maps"
	"slices"

	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// MaxCounts is the most rows of node, edge or zone counts, all of which are held in memory.
const MaxCounts = 100_000_000

// endCounts counts the ends at every node, on every edge or in every zone. With
// an interval it does so for each one in which any end counts, by each end's
// own time. It is the part that the tables of counts share.
type endCounts struct {
	intervals
	unit  unit
	items int       // how many nodes, edges or zones
	ends  trips.End // how many

	carried []*matcher.Carried // those that the table has; set by Begin
	buffers []*tripBuffer
	bySlot  map[clock.Slot]ByNode[int64] // pickups and drop-offs

	second   *endCounts // of the job's second period; nil if it has none
	isSecond bool
}

func newEndCounts(interval clock.Interval, unit unit, items int, ends trips.End) endCounts {
	return endCounts{
		intervals: newIntervals(interval),
		unit:      unit,
		items:     items,
		ends:      ends,
		bySlot:    map[clock.Slot]ByNode[int64]{},
	}
}

// comparing returns the counts with those of a job's second period, if it has one.
func (c endCounts) comparing(job *matcher.Job) endCounts {
	if job.Compare.IsSet() {
		c.second = new(newEndCounts(c.interval, c.unit, c.items, c.ends))
		c.second.isSecond = true
	}
	return c
}

// begin does the work of [matcher.Sink.Begin]. The table carries the attributes of
// its own nodes or edges, but for those that it shows already.
func (c *endCounts) begin(layout *matcher.Layout, shown ...string) error {
	for _, carried := range layout.Targets.Carried() {
		isOwn := carried.OfEdge && c.unit == byEdge || !carried.OfEdge && c.unit == byNode
		if isOwn && !slices.Contains(shown, carried.Name) {
			c.carried = append(c.carried, carried)
		}
	}
	if c.interval == 0 {
		c.bySlot[0] = make(ByNode[int64], c.items) // every one has a row, even with no trips
	}
	return c.checkTimes(layout, c.ends > 1)
}

// withCounts appends the columns that [endCounts.endRow] writes to a table's first ones.
func (c *endCounts) withCounts(columns []column.Column) []column.Column {
	columns = append(columns, c.startColumn()...)
	for end := range c.ends {
		columns = append(columns, countColumn(end.String()+"s"))
	}
	if c.second != nil {
		for end := range c.ends {
			columns = append(columns,
				countColumn(end.String()+"s_compared"),
				countColumn(end.String()+"s_difference"))
		}
	}
	var names table.Union
	for _, taken := range columns {
		names.Names = append(names.Names, taken.Name)
	}
	for _, carried := range c.carried {
		name := carried.Name
		for n := 2; names.Has(name); n++ {
			name = fmt.Sprintf("%s_%d", carried.Name, n)
		}
		names.Names = append(names.Names, name)
		columns = append(columns, carried.Column(name))
	}
	return columns
}

func (c *endCounts) NewPart() matcher.Part {
	var parts matcher.Parts
	for end := range c.ends {
		count := func(matched []matchedTrip) error { return c.count(end, matched) }
		buffer := &tripBuffer{from: end, to: end, unit: c.unit, compared: c.isSecond, interval: c.interval, count: count}
		c.buffers = append(c.buffers, buffer)
		parts = append(parts, buffer)
	}
	if c.second != nil {
		parts = append(parts, c.second.NewPart())
	}
	return parts
}

func (c *endCounts) count(end trips.End, matched []matchedTrip) error {
	for len(matched) > 0 {
		slot := matched[0].slot
		counts := c.bySlot[slot]
		if counts == nil {
			if (len(c.bySlot)+1)*c.items > MaxCounts {
				return tooManyRows("counts", c.unit)
			}
			counts = make(ByNode[int64], c.items)
			c.bySlot[slot] = counts
		}
		matched = matched[countWhileIn(slot, counts, end, matched):]
	}
	return nil
}

// countWhileIn counts trips up to the first that is in another slot, and returns how many it has counted.
func countWhileIn(slot clock.Slot, counts ByNode[int64], end trips.End, matched []matchedTrip) int {
	for i, trip := range matched {
		if trip.slot != slot {
			return i
		}
		counts.Add(trip.from, uint8(end))
	}
	return len(matched)
}

// finish counts the last trips once the job has run, and returns the slots in order.
func (c *endCounts) finish() ([]clock.Slot, error) {
	err := flushAll(c.buffers)
	if err == nil && c.second != nil {
		err = flushAll(c.second.buffers)
		c.addSlotsOf(c.second)
		c.second.addSlotsOf(c)
	}
	return slices.Sorted(maps.Keys(c.bySlot)), err
}

// addSlotsOf adds empty counts for the slots that only the other counts have.
func (c *endCounts) addSlotsOf(other *endCounts) {
	empty := make(ByNode[int64], c.items)
	for slot := range other.bySlot {
		if c.bySlot[slot] == nil {
			c.bySlot[slot] = empty
		}
	}
}

// writeCounts writes an item's cells for a slot: its start, and the counts.
func (c *endCounts) writeCounts(w *Writer, item int, slot clock.Slot) {
	c.writeStart(w, slot)
	for _, count := range c.bySlot[slot][item][:c.ends] {
		w.Whole(count)
	}
	if c.second == nil {
		return
	}
	for end, count := range c.second.bySlot[slot][item][:c.ends] {
		w.Whole(count)
		w.Whole(count - c.bySlot[slot][item][end])
	}
}

// endRow writes the rest of the row of a node or an edge: its slot, its counts and what it carries.
func (c *endCounts) endRow(w *Writer, item int, slot clock.Slot) error {
	c.writeCounts(w, item, slot)
	for _, carried := range c.carried {
		w.Text(carried.Value(item))
	}
	return w.EndRow()
}
