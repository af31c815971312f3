package result

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/parallel"
)

// A Hotspot is a cluster of pickups, or of drop-offs, that are too far from any node.
type Hotspot struct {
	Peak      camera.Point // the middle of the pickups in its fullest cell
	Box       camera.Box
	Count     int64
	Unmatched int64  // all unmatched rows that the filter counts, of which Count are here
	Median    uint32 // distance to the nearest node, in centimetres
}

const (
	// MaxHotspots is how many are listed.
	MaxHotspots = 20

	// A hotspot starts at the fullest cell not yet taken. It spreads to cells
	// within two steps of those it has, if they hold at least 1/hotspotFade of
	// that cell's pickups and lie within hotspotReach cells of it.
	hotspotFade  = 20
	hotspotReach = 6

	// A cell is 1<<cellShift units wide: 232 m in New York, 306 m at the equator.
	cellShift = 15
)

// A gridCell is a cell's column and row.
type gridCell struct{ x, y uint32 }

func cellOf(p camera.Point) gridCell { return gridCell{p.X >> cellShift, p.Y >> cellShift} }

// A heap is the pickups in a cell.
type heap struct {
	count      int64
	sumX, sumY uint64
	taken      bool
}

type cluster struct {
	Hotspot
	cells []gridCell
}

// Hotspots returns the largest clusters of the kept rows that are too far,
// largest first.
func (v *View) Hotspots() []Hotspot {
	heaps := v.heaps()
	cells := slices.SortedFunc(maps.Keys(heaps), func(a, b gridCell) int {
		return cmp.Or(cmp.Compare(heaps[b].count, heaps[a].count), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
	})
	var largest []cluster
	for _, peak := range cells {
		h := heaps[peak]
		// No later cluster can be large enough, even with every cell in reach.
		if len(largest) == MaxHotspots && h.count*(2*hotspotReach+1)*(2*hotspotReach+1) <= largest[MaxHotspots-1].Count {
			break
		}
		if !h.taken {
			c := grow(heaps, peak)
			at, _ := slices.BinarySearchFunc(largest, c.Count, func(other cluster, count int64) int {
				return cmp.Or(cmp.Compare(count, other.Count), -1)
			})
			largest = slices.Insert(largest, at, c)[:min(len(largest)+1, MaxHotspots)]
		}
	}
	hotspots := make([]Hotspot, len(largest))
	parallel.Each(len(largest), func(_, i int) {
		hotspots[i] = largest[i].Hotspot
		hotspots[i].Unmatched = v.Counts.Unmatched()
		hotspots[i].Median = v.median(&largest[i])
	})
	return hotspots
}

// tooFar reports whether point i of chunk number n is kept and too far.
func (v *View) tooFar(n, i int) bool {
	return v.Layers[n].Classes[i] == density.Unmatched && v.chunks[n].beyond(i) == matcher.TooFar
}

func (v *View) heaps() map[gridCell]*heap {
	all := make([]map[gridCell]*heap, v.workers())
	for worker := range all {
		all[worker] = map[gridCell]*heap{}
	}
	heapAt := func(heaps map[gridCell]*heap, cell gridCell) *heap {
		h := heaps[cell]
		if h == nil {
			h = new(heap)
			heaps[cell] = h
		}
		return h
	}
	v.inChunks(func(worker, n int) {
		// A cloud has the points of a cell together, so look-ups are few.
		var cell gridCell
		var h *heap
		for i, p := range v.chunks[n].Points {
			if !v.tooFar(n, i) {
				continue
			}
			if h == nil || cellOf(p) != cell {
				cell = cellOf(p)
				h = heapAt(all[worker], cell)
			}
			h.count, h.sumX, h.sumY = h.count+1, h.sumX+uint64(p.X), h.sumY+uint64(p.Y)
		}
	})
	for _, heaps := range all[1:] {
		for cell, more := range heaps {
			h := heapAt(all[0], cell)
			h.count, h.sumX, h.sumY = h.count+more.count, h.sumX+more.sumX, h.sumY+more.sumY
		}
	}
	return all[0]
}

// grow takes the cells of the cluster around a peak.
func grow(heaps map[gridCell]*heap, peak gridCell) cluster {
	const columns = camera.World >> cellShift
	type offset struct{ x, y int }
	top := heaps[peak]
	top.taken = true
	c := cluster{cells: []gridCell{peak}}
	c.Count, c.Peak = top.count, camera.Point{X: uint32(top.sumX / uint64(top.count)), Y: uint32(top.sumY / uint64(top.count))}

	members, low, high := []offset{{}}, offset{}, offset{}
	for next := 0; next < len(members); next++ {
		for step := range 25 {
			at := offset{members[next].x + step%5 - 2, members[next].y + step/5 - 2}
			cell := gridCell{(peak.x + uint32(at.x)) % columns, peak.y + uint32(at.y)}
			if at.x*at.x+at.y*at.y > hotspotReach*hotspotReach {
				continue
			}
			if h := heaps[cell]; h != nil && !h.taken && h.count*hotspotFade >= top.count {
				h.taken, c.Count = true, c.Count+h.count
				members, c.cells = append(members, at), append(c.cells, cell)
				low, high = offset{min(low.x, at.x), min(low.y, at.y)}, offset{max(high.x, at.x), max(high.y, at.y)}
			}
		}
	}
	corner := func(at offset, inside uint32) camera.Point {
		return camera.Point{X: (peak.x+uint32(at.x))<<cellShift + inside, Y: (peak.y+uint32(at.y))<<cellShift + inside}
	}
	c.Box = camera.Box{Min: corner(low, 0), Max: corner(high, 1<<cellShift-1)}
	return c
}

// median returns the lower median of a cluster's distances. It narrows it down
// by counting, since a copy to sort could take tens of megabytes.
func (v *View) median(c *cluster) (median uint32) {
	below, counts := (c.Count-1)/2, make([]uint32, 1<<16)
	for _, shift := range [...]uint{16, 0} {
		clear(counts)
		v.distances(c, func(cm uint32) {
			if shift > 0 || cm>>16 == median>>16 {
				counts[uint16(cm>>shift)]++
			}
		})
		var digit uint32
		for ; below >= int64(counts[digit]); digit++ {
			below -= int64(counts[digit])
		}
		median |= digit << shift
	}
	return median
}

// distances calls see with the distance of each of a cluster's pickups.
func (v *View) distances(c *cluster, see func(cm uint32)) {
	for n, chunk := range v.chunks {
		cell, inside := gridCell{math.MaxUint32, 0}, false
		for from, to := range chunk.Runs(c.Box) {
			for i := from; i < to; i++ {
				if !v.tooFar(n, i) {
					continue
				}
				if cellOf(chunk.Points[i]) != cell {
					cell = cellOf(chunk.Points[i])
					inside = slices.Contains(c.cells, cell)
				}
				if inside {
					see(chunk.centimetres(i))
				}
			}
		}
	}
}
