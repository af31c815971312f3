package result

import (
	"curbside/internal/bit"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// A step of playing keeps one row in twenty or thirty. So where a view has a period, a
// group's times are sifted first, and nothing else is read of the rows that it leaves out.

// sift lists the points of a group that a period takes. It also lists those that have
// no time of day, since the filter has to count them if it leaves them out.
func sift(times []clock.Time, period *clock.PeriodFilter, buffer *[groupRows]uint8) []uint8 {
	found := 0
	for i, time := range times {
		buffer[uint8(found)] = uint8(i) // writing every one spares a branch that would often be mispredicted
		found += bit.Of(period.Has(time)) | bit.Of(time.Hour() == clock.NoHour)
	}
	return buffer[:found]
}

// addChunkDuring is [viewWorker.addChunk] for a view that has a period.
func (w *viewWorker) addChunkDuring(number int, classes []density.Class) {
	v := w.view
	c := v.chunks[number]
	if v.HasDropoffs() {
		w.siftOtherEnd(v.ends[otherEnd(v.End)][number])
	}
	for group := range c.groups {
		from, to := c.groupRange(group)
		points := sift(c.times[from:to], w.period, &w.sifted)
		w.tally.Rows += int64(to - from - len(points))
		if len(points) == 0 {
			continue
		}
		statuses := w.filterPoints(number, group, points)
		kept := w.keptPoints()
		for i, at := range kept {
			w.statuses[v.End][points[at]] = statuses[at]
			w.keptBuffer[i] = points[at]
		}
		w.countGroup(number, group, points, w.keptBuffer[:len(kept)], classes)
	}
}

// siftOtherEnd finds the statuses of a chunk's other ends, for the rows that [sift] lists.
func (w *viewWorker) siftOtherEnd(other *chunk) {
	for group, matches := range other.groups {
		from, to := other.groupRange(group)
		for _, i := range sift(other.times[from:to], w.period, &w.sifted) {
			w.otherByRow[other.rows[from+int(i)]] = matches.status(int(i), w.view.Radius)
		}
	}
}

// filterPoints sets the selection to that of some of a group's points, and returns their statuses.
func (w *viewWorker) filterPoints(number, group int, points []uint8) []matcher.Status {
	v := w.view
	c := v.chunks[number]
	from, _ := c.groupRange(group)
	rows := w.siftedRows[:len(points)]
	times := w.siftedTimes[:len(points)]
	statuses := w.siftedStatuses[:len(points)]
	for at, i := range points {
		rows[at] = c.rows[from+int(i)]
		times[at] = c.times[from+int(i)]
		statuses[at] = c.groups[group].status(int(i), v.Radius)
	}
	if v.inside != nil {
		w.findInside(number, rows)
	}
	w.filterRows(number, rows, times, statuses)
	return statuses
}
