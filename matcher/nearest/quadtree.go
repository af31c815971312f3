package nearest

import (
	"math"
	"sync/atomic"

	"github.com/paulmach/orb"

	"curbside/internal/hugepage"
)

// A quadtree caches, for cells of longitude and latitude, the sites that can be the
// nearest in them. A cell gets these candidates only once queries have landed in it.
// So an airport far from the network becomes as fast as a downtown block, and
// streets that nobody uses cost nothing.
//
// Its arrays never grow. A group is written once, before a slot refers to it, so
// goroutines share them without locks. When they are full, the k-d tree answers
// for the cells that are left.
type quadtree struct {
	// slots holds each cell's state: first the whole Earth's, then the grid's row by
	// row, and then the children of split cells, in fours.
	slots  []atomic.Uint32
	groups []group // the first is the dummy of cellState.firstGroup

	usedSlots, usedGroups atomic.Uint32

	// threshold is how many tree searches a cell costs before it gets candidates.
	// Finding them costs about as much, so little is lost if no more queries come.
	threshold cellState

	grid grid
}

// A grid is a square of cells over the network. Queries there start at one of
// these, and skip the quadtree's upper levels.
type grid struct {
	west, south, side uint32 // in cells
	level             uint32 // of each cell
}

// usualThreshold suits a tree in which finding candidates costs about three searches.
const usualThreshold = 3

// allocate sizes the quadtree for a number of nodes, most of which lie in core.
func (q *quadtree) allocate(core orb.Bound, nodes int) {
	q.threshold = usualThreshold
	q.grid = gridAround(core, nodes)
	startSlots := 1 + q.grid.side*q.grid.side
	groups := min(max(4*nodes, 1<<19), 1<<24) // 8 to 256 MiB, which is touched only as it is used
	slots := int(startSlots) + groups
	q.groups = hugepage.Make[group](groups, groups)
	q.slots = hugepage.Make[atomic.Uint32](slots, slots)
	q.usedGroups.Store(1)
	q.usedSlots.Store(startSlots)
}

// gridAround returns a grid at least three times as wide as core, with about four
// cells for each node of a large network.
func gridAround(core orb.Bound, nodes int) grid {
	side := uint32(min(max(2*math.Sqrt(float64(nodes)), 512), 4096))
	width := 3 * max(core.Right()-core.Left(), core.Top()-core.Bottom(), 0.01) * unitsPerDegree
	level := uint32(math.Ceil(math.Log2(width / float64(side))))
	x, y := toUnits(core.Center())
	return grid{west: x>>level - side/2, south: y>>level - side/2, side: side, level: level}
}

// A cellBatch holds a cell and its state for each point of a batch.
type cellBatch struct {
	x, y, levels, slots [batchSize]uint32
	states              [batchSize]cellState
}

func (b *cellBatch) at(i uint8) cell {
	return cell{x: b.x[i], y: b.y[i], level: b.levels[i], slot: b.slots[i]}
}

// locate finds the unsplit cell that holds each point. All descend together, a level
// at a time, because a loop for each point would end at an unpredictable depth.
func (q *quadtree) locate(points []orb.Point, cells *cellBatch) {
	q.grid.locate(points, cells)

	// Each point is written to the end of the list, and stays there if the count goes up.
	var descending [batchSize]uint8
	count := 0
	slots := q.slots
	for n, slot := range cells.slots[:len(points)] {
		state := cellState(slots[slot].Load())
		cells.states[uint8(n)] = state
		descending[uint8(count)] = uint8(n)
		count += state.oneIfSplit()
	}
	for count > 0 {
		split := descending[:count]
		for _, i := range split {
			child := cells.at(i).child(cells.states[i])
			state := cellState(slots[child.slot].Load())
			cells.levels[i] = child.level
			cells.slots[i] = child.slot
			cells.states[i] = state
		}
		count = 0
		for _, i := range split {
			descending[uint8(count)] = i
			count += cells.states[i].oneIfSplit()
		}
	}
}

// locatePortable sets the cell of each of points[from:] to one of the grid's, or else to the whole Earth.
func (g *grid) locatePortable(points []orb.Point, from int, cells *cellBatch) {
	for n := from; n < len(points); n++ {
		x, y := toUnits(points[n])
		// West or south of the grid, these wrap round to more than side.
		column := shiftRight(x, g.level) - g.west
		row := shiftRight(y, g.level) - g.south
		level := g.level
		slot := 1 + row*g.side + column
		if max(column, row) >= g.side {
			level = earthLevel
			slot = 0
		}
		i := uint8(n)
		cells.x[i], cells.y[i] = x, y
		cells.levels[i] = level
		cells.slots[i] = slot
	}
}

// candidates returns the groups of a cell that has candidates.
func (q *quadtree) candidates(state cellState) []group {
	return q.groups[state.index():][:state.groupCount()]
}

// full reports whether either array has been used up.
func (q *quadtree) full() bool {
	return int(q.usedGroups.Load()) >= len(q.groups) || int(q.usedSlots.Load()) >= len(q.slots)
}

// setCandidates stores a cell's candidates, if there is room, and publishes them.
func (q *quadtree) setCandidates(c cell, sites []uint32, sentinel uint32) {
	count := uint32(len(sites)+groupSize-1) / groupSize
	end := q.usedGroups.Add(count)
	if int(end) > len(q.groups) {
		q.slots[c.slot].Store(uint32(neverCached))
		return
	}
	first := end - count
	for i := range count {
		g := group{sentinel, sentinel, sentinel, sentinel}
		copy(g[:], sites[i*groupSize:])
		q.groups[first+i] = g
	}
	q.slots[c.slot].Store(uint32(candidatesState(first, count)))
}

// reserveChildren takes four slots for a cell's children, and returns the state
// that the cell is to have once they are ready. It fails if the cell is too small
// or there is no room.
func (q *quadtree) reserveChildren(c cell) (split cellState, ok bool) {
	if c.level <= finestLevel {
		return 0, false
	}
	end := q.usedSlots.Add(4)
	return splitState(end - 4), int(end) <= len(q.slots)
}

// countSearch counts a tree search in a cell. It returns true once, at the threshold,
// when the caller is to give the cell candidates or, if they are too many, to split it.
func (q *quadtree) countSearch(c cell) bool {
	slot := &q.slots[c.slot]
	searches := slot.Load()
	if cellState(searches) >= q.threshold {
		return false // another goroutine has dealt with the cell, or is doing so
	}
	counted := slot.CompareAndSwap(searches, searches+1)
	return counted && cellState(searches+1) == q.threshold && !q.full()
}

// splitEmpty replaces a cell without candidates by four such cells, if there is room.
func (q *quadtree) splitEmpty(c cell) {
	if split, ok := q.reserveChildren(c); ok {
		q.slots[c.slot].Store(uint32(split))
	}
}

// splitCached replaces a cell that has many candidates by four that have fewer.
// fill gives each of them its own. Nothing happens if the cell has left the given state.
func (q *quadtree) splitCached(c cell, state cellState, fill func(child cell)) {
	slot := &q.slots[c.slot]
	if cellState(slot.Load()) != state || q.full() {
		return
	}
	split, ok := q.reserveChildren(c)
	if !ok {
		return
	}
	for _, child := range c.children(split) {
		fill(child)
	}
	slot.CompareAndSwap(uint32(state), uint32(split))
}

// appendCandidates appends the candidates of a cell that has them, with their padding.
func (q *quadtree) appendCandidates(sites []uint32, state cellState) []uint32 {
	for _, g := range q.candidates(state) {
		sites = append(sites, g[:]...)
	}
	return sites
}
