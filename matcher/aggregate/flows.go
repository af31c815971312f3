package aggregate

import (
	"maps"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/network"
	"curbside/matcher/route"
	"curbside/matcher/trips"
)

// Flows counts the routed trips over every edge, in each direction that it allows.
// With an interval it does so for each one in which such a trip starts: a whole
// route counts at the time of its pickup. The job must route its trips.
func Flows(job matcher.Job, interval clock.Interval) Summariser {
	return &flows{intervals: newIntervals(interval), network: job.Network, bySlot: map[clock.Slot]*slotFlows{}}
}

type flows struct {
	intervals
	network *network.Network
	router  *route.Router // set by Begin
	run     runContext

	buffers []*tripBuffer
	bySlot  map[clock.Slot]*slotFlows
	waiting int // the trips in all the slots' lists
}

// slotFlows are the flows of one interval.
type slotFlows struct {
	flows   route.Flows
	waiting []route.Pair // the trips that are not in flows yet
}

func (*flows) Holds() string { return "flows" }

func (*flows) HasPoints() bool { return true }

func (f *flows) Columns() []column.Column {
	return f.withTrips(edgeColumns())
}

func (f *flows) Begin(layout *matcher.Layout) ([]int, error) {
	if layout.Router == nil {
		return nil, &fault.Error{Cause: "trips that are not routed give no flows", Remedy: "Route them {--routes}."}
	}
	f.router = layout.Router
	if f.interval == 0 {
		f.addSlot(0) // every edge has a row, even with no trips
	}
	return nil, f.checkTimes(layout, false)
}

func (f *flows) addSlot(slot clock.Slot) {
	f.bySlot[slot] = &slotFlows{flows: make(route.Flows, len(f.network.Edges))}
}

func (f *flows) NewPart() matcher.Part {
	buffer := &tripBuffer{from: trips.Pickup, to: trips.Dropoff, interval: f.interval, count: f.count}
	f.buffers = append(f.buffers, buffer)
	return matcher.Parts{&f.run, buffer}
}

func (f *flows) count(matched []matchedTrip) error {
	var last *slotFlows // of the last trip, which spares most look-ups
	for i, trip := range matched {
		if i == 0 || trip.slot != matched[i-1].slot {
			if err := f.needSlot(trip.slot); err != nil {
				return err
			}
			last = f.bySlot[trip.slot]
		}
		last.waiting = append(last.waiting, route.Pair{From: trip.from, To: trip.to})
	}
	f.waiting += len(matched)
	if f.waiting < route.FlowBatch {
		return nil
	}
	return f.routeWaiting()
}

// needSlot adds a slot if it is new.
func (f *flows) needSlot(slot clock.Slot) error {
	if f.bySlot[slot] != nil {
		return nil
	}
	if (len(f.bySlot)+1)*len(f.network.Edges) > MaxCounts {
		return tooManyRows("flows", byEdge)
	}
	f.addSlot(slot)
	return nil
}

// routeWaiting adds the waiting trips to their flows.
func (f *flows) routeWaiting() error {
	for _, slot := range f.bySlot {
		if len(slot.waiting) == 0 {
			continue
		}
		if _, err := f.router.AddFlows(f.run.ctx, slot.flows, slot.waiting); err != nil {
			return err
		}
		slot.waiting = slot.waiting[:0]
		if len(f.bySlot) > 1 {
			slot.waiting = nil // so that memory is not kept for every interval
		}
	}
	f.waiting = 0
	return nil
}

func (f *flows) Rows(_ *matcher.Summary, emit func(*Page) error) error {
	if err := flushAll(f.buffers); err != nil {
		return err
	}
	if err := f.routeWaiting(); err != nil {
		return err
	}
	slots := slices.Sorted(maps.Keys(f.bySlot))
	w := NewWriter(f.Columns(), emit)
	for step := range route.Steps(f.network) {
		cells := describeStep(f.network, step)
		for _, slot := range slots {
			cells.write(w)
			f.writeStart(w, slot)
			w.Whole(f.bySlot[slot].flows.Of(step))
			if err := w.EndRow(); err != nil {
				return err
			}
		}
	}
	return w.Flush()
}
