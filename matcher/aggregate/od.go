package aggregate

import (
	"curbside/internal/radix"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// OD counts the trips between each two nodes that have any, by the interval of
// the pickup if there is one. The job must match drop-offs. If it routes them,
// the table has each pair's route too.
func OD(job matcher.Job, interval clock.Interval) Summariser {
	counts := newODCounts(byNode, job.Network.IDs, interval)
	if job.Routes.On {
		return &routedOD{odCounts: counts, hasCosts: job.Routes.Weight != ""}
	}
	return counts
}

// odCounts keeps a short list for each origin. One map of millions of pairs
// would wait for memory at every trip.
type odCounts struct {
	intervals
	unit    unit // byNode or byZone
	ids     []string
	buffers []*tripBuffer
	origins []*origin // by node; nil for one with no trips

	// Memory that merge uses again.
	sortBuffer []odKey
	merged     []odCount
}

func newODCounts(unit unit, ids []string, interval clock.Interval) *odCounts {
	return &odCounts{intervals: newIntervals(interval), unit: unit, ids: ids, origins: make([]*origin, len(ids))}
}

// An odKey has a destination in its high half and an interval's slot in its
// low one, so that keys sort as the rows do.
type odKey = uint64

func makeODKey(destination uint32, slot clock.Slot) odKey {
	return odKey(destination)<<32 | odKey(slot)
}

func splitODKey(key odKey) (destination uint32, slot clock.Slot) {
	return uint32(key >> 32), clock.Slot(key)
}

// An origin holds the trips from one node.
type origin struct {
	pending []odKey   // one for each trip that is not in counts yet
	counts  []odCount // in the order of their keys
}

type odCount struct {
	key   odKey
	trips int64
}

func (*odCounts) Holds() string { return "origin-destination counts" }

func (*odCounts) HasPoints() bool { return false }

func (c *odCounts) Columns() []column.Column {
	ids := []column.Column{
		{Name: "origin_id", Type: table.Textual, NeverEmpty: true},
		{Name: "destination_id", Type: table.Textual, NeverEmpty: true},
	}
	return c.withTrips(ids)
}

func (c *odCounts) Begin(layout *matcher.Layout) ([]int, error) {
	return nil, c.checkTimes(layout, false)
}

func (c *odCounts) NewPart() matcher.Part {
	buffer := &tripBuffer{from: trips.Pickup, to: trips.Dropoff, unit: c.unit, interval: c.interval, count: c.count}
	c.buffers = append(c.buffers, buffer)
	return buffer
}

func (c *odCounts) count(matched []matchedTrip) error {
	const fewestToSort = 256
	for _, trip := range matched {
		o := c.origins[trip.from]
		if o == nil {
			o = new(origin)
			c.origins[trip.from] = o
		}
		o.pending = append(o.pending, makeODKey(trip.to, trip.slot))
		// Waiting for as many trips as there are counts keeps merging cheap, and memory bounded.
		if len(o.pending) >= max(fewestToSort, len(o.counts)) {
			merged := c.merge(o)
			o.counts = append(o.counts[:0], merged...)
			o.pending = o.pending[:0]
		}
	}
	return nil
}

// merge returns an origin's counts with its pending trips added. They are valid until the next call.
func (c *odCounts) merge(o *origin) []odCount {
	c.sortBuffer = column.Resize(c.sortBuffer, len(o.pending))
	merged := c.merged[:0]
	old := o.counts
	for _, key := range radix.Sort(o.pending, c.sortBuffer, 0) {
		if last := len(merged) - 1; last >= 0 && merged[last].key == key {
			merged[last].trips++
			continue
		}
		for len(old) > 0 && old[0].key < key {
			merged = append(merged, old[0])
			old = old[1:]
		}
		count := odCount{key: key, trips: 1}
		if len(old) > 0 && old[0].key == key {
			count.trips += old[0].trips
			old = old[1:]
		}
		merged = append(merged, count)
	}
	merged = append(merged, old...)
	c.merged = merged
	return merged
}

func (c *odCounts) Rows(_ *matcher.Summary, emit func(*Page) error) error {
	w := NewWriter(c.Columns(), emit)
	return c.writeOrigins(w, func(origin int, counts []odCount) error {
		for _, count := range counts {
			c.writeCount(w, origin, count)
			if err := w.EndRow(); err != nil {
				return err
			}
		}
		return nil
	})
}

// writeOrigins calls write with the counts of each origin that has trips, and then flushes w.
func (c *odCounts) writeOrigins(w *Writer, write func(origin int, counts []odCount) error) error {
	if err := flushAll(c.buffers); err != nil {
		return err
	}
	for node, o := range c.origins {
		if o == nil {
			continue
		}
		if err := write(node, c.merge(o)); err != nil {
			return err
		}
	}
	return w.Flush()
}

// writeCount writes the cells of one of an origin's counts.
func (c *odCounts) writeCount(w *Writer, origin int, count odCount) {
	destination, slot := splitODKey(count.key)
	w.Text(c.ids[origin])
	w.Text(c.ids[destination])
	c.writeStart(w, slot)
	w.Whole(count.trips)
}
