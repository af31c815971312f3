package result

import (
	"math"

	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// A View is a result at one radius and under one filter. Its counts are
// exactly those of a job run with the two.
type View struct {
	*Result
	Radius uint32 // in centimetres
	Filter matcher.Filter
	matcher.Tally

	// Hours counts the period's rows by hour of the day.
	Hours [24]matcher.Counts
	// Distances and NodeCounts count the kept rows that have a nearest node,
	// by [density.Class]: in each of the [DistanceBins], and at each node.
	Distances  [DistanceBins][2]int64
	NodeCounts [][2]uint32

	// Layers hides the rows that are not kept, and those with no position.
	Layers []density.Layer

	period *clock.Test
}

// The histogram of distances has bins of equal ratio from 1 m to 100 km. The
// first and last also take whatever lies past them.
const (
	BinsPerDecade = 10
	DistanceBins  = 5 * BinsPerDecade
)

// binOf gives a distance's bin from the leading bits of its float32.
var binOf = func() (bins [1 << 13]uint8) {
	for key := range bins {
		cm := float64(math.Float32frombits(uint32(key)<<16 + oneFloat32))
		bins[key] = uint8(min(max(math.Log10(cm/100)*BinsPerDecade, 0), DistanceBins-1))
	}
	return bins
}()

const oneFloat32 = 127 << 23

// Metres returns the view's radius.
func (v *View) Metres() float64 { return float64(v.Radius) / 100 }

// Job returns the job that gives the view's rows.
func (v *View) Job() matcher.Job {
	job := v.Result.Job
	job.Radius, job.Filter = v.Metres(), v.Filter
	return job
}

// totals are one core's share of a view's counts.
type totals struct {
	slots     [256][8]uint32 // by weekday and hour, and status
	distances [256][2]uint32
	nodes     [][2]uint32
	untimed   int64
}

// View applies a radius in centimetres and a filter.
func (r *Result) View(radius uint32, filter matcher.Filter) *View {
	v := &View{Result: r, Radius: radius, Filter: filter, Layers: make([]density.Layer, len(r.chunks)), period: filter.Period.Test()}
	all := make([]totals, r.workers())
	for worker := range all {
		all[worker].nodes = make([][2]uint32, len(r.Job.Network.IDs))
	}
	r.inChunks(func(worker, i int) {
		v.Layers[i] = density.Layer{Cloud: r.chunks[i].Cloud, Classes: v.classify(r.chunks[i], &all[worker])}
	})

	v.Tally.Rows, v.Outside, v.NodeCounts = int64(r.Rows), r.outside, all[0].nodes
	for worker := range all {
		t := &all[worker]
		v.Untimed += t.untimed
		for slot, counts := range t.slots {
			for status, n := range counts[:matcher.NumStatuses] {
				v.Counts[status] += int64(n)
				if hour := clock.Time(slot).Hour(); hour < len(v.Hours) {
					v.Hours[hour][status] += int64(n)
				}
			}
		}
		for class := range 2 {
			for bin := range v.Distances {
				v.Distances[bin][class] += int64(t.distances[bin][class])
			}
			for node := 0; worker > 0 && node < len(t.nodes); node++ {
				v.NodeCounts[node][class] += t.nodes[node][class]
			}
		}
	}
	return v
}

func (v *View) classify(c *chunk, t *totals) []density.Class {
	classes := make([]density.Class, len(c.rows))
	radius, period, skip := v.Radius, v.period, v.Filter.Skip
	for i, time := range c.times {
		classes[i] = density.Hidden
		if time == 0 {
			t.untimed++
		}
		if !period.Has(time) {
			continue
		}
		h := c.hits[i/groupRows]
		status := h.status(uint8(i), radius)
		t.slots[uint8(time)][status&7]++
		if skip.Has(status) {
			continue
		}
		class := density.Class(min(status, 1))
		if status.HasNearest() {
			t.nodes[h.nodes[uint8(i)]][class&1]++
			t.distances[binOf[(math.Float32bits(float32(h.cms[uint8(i)]|1))-oneFloat32)>>16%(1<<13)]][class&1]++
		} else if c.Points[i] == nowhere {
			continue
		}
		classes[i] = class
	}
	return classes
}

// keeps reports whether the filter keeps the chunk's point i.
func (v *View) keeps(c *chunk, i int) bool {
	return v.period.Has(c.times[i]) && !v.Filter.Skip.Has(c.status(i, v.Radius))
}

// Kept returns how many rows the filter keeps.
func (v *View) Kept() int64 { return v.Counts.Without(v.Filter.Skip) }
