package result

import (
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"curbside/internal/fault"
	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/trips"
)

// numBuffers is how many chunks can be filling or being sorted at once.
const numBuffers = 3

// A builder makes a result's chunks from rows in input order.
type builder struct {
	result  *Result
	ends    trips.End // how many each row has
	earlier *Result   // of the same rows, whose positions and times are kept

	filling *rowBuffer
	free    chan *rowBuffer
	sorting errgroup.Group

	sorterLock sync.Mutex // there is only one sorter, since it takes much memory
	sorter     density.Sorter
}

func newBuilder(ends trips.End, earlier *Result) *builder {
	b := &builder{
		result:  new(Result),
		ends:    ends,
		earlier: earlier,
		filling: new(rowBuffer),
		free:    make(chan *rowBuffer, numBuffers),
	}
	for range numBuffers - 1 {
		b.free <- new(rowBuffer)
	}
	return b
}

// A rowBuffer holds rows in input order. A column that is not needed stays empty.
type rowBuffer struct {
	ends  [trips.NumEnds]endBuffer
	times []clock.Time
	masks []matcher.FormulaMask
}

// An endBuffer is one end of a rowBuffer's rows; see [matchGroup].
type endBuffer struct {
	points    []camera.Point
	precision precision // of the points
	zones     []uint32
	targets   []target
	distances []uint32
	unmatched []matcher.Status
}

func (r *rowBuffer) len() int { return len(r.ends[trips.Pickup].targets) }

func (r *rowBuffer) reset() {
	for i, e := range r.ends {
		r.ends[i] = endBuffer{
			points: e.points[:0], zones: e.zones[:0],
			targets: e.targets[:0], distances: e.distances[:0], unmatched: e.unmatched[:0],
		}
	}
	r.times = r.times[:0]
	r.masks = r.masks[:0]
}

// addMatches appends the matches of a batch that was run at radius 0.
func (e *endBuffer) addMatches(m *matcher.Matches, job *matcher.Job) {
	e.unmatched = append(e.unmatched, m.Status...)
	if job.Network == nil || m.ZoneOnly {
		e.addUnmeasured(m)
		return
	}
	for row, hit := range m.Hits {
		e.targets = append(e.targets, hit.Node)
		e.distances = append(e.distances, m.LeastRadius(row))
	}
	if job.Snap.Edges {
		added := e.targets[len(e.targets)-len(m.Hits):]
		for row, edge := range m.Edges {
			added[row] = edgeTarget(job.Network, edge, m.Hits[row].Node)
		}
	}
}

// addUnmeasured appends the targets of ends that have no distance to a network.
func (e *endBuffer) addUnmeasured(m *matcher.Matches) {
	for row, status := range m.Status {
		var node target
		if status == matcher.Assigned {
			node = m.Hits[row].Node
		}
		e.targets = append(e.targets, node)
		e.distances = append(e.distances, matcher.NeverMatched)
	}
}

// addPoints appends where a batch's ends are on the map, and their zones.
func (e *endBuffer) addPoints(m *matcher.Matches) {
	e.zones = append(e.zones, m.Zones...)
	for row := range m.Status {
		onMap := nowhere
		if m.Placed(row) {
			onMap = project(m.Points[row])
			e.precision = e.precision.with(m.Points[row])
		}
		e.points = append(e.points, onMap)
	}
}

// appendRows appends some of another buffer's rows.
func (r *rowBuffer) appendRows(more *rowBuffer, from, to int) {
	for i, source := range more.ends {
		e := &r.ends[i]
		e.points = appendRange(e.points, source.points, from, to)
		e.precision |= source.precision
		e.zones = appendRange(e.zones, source.zones, from, to)
		e.targets = appendRange(e.targets, source.targets, from, to)
		e.distances = appendRange(e.distances, source.distances, from, to)
		e.unmatched = appendRange(e.unmatched, source.unmatched, from, to)
	}
	r.times = appendRange(r.times, more.times, from, to)
	r.masks = appendRange(r.masks, more.masks, from, to)
}

// appendRange appends more[from:to], unless more is a column that is not
// needed. The column gets the room for a whole chunk at once.
func appendRange[T ~uint8 | ~uint32 | camera.Point](column, more []T, from, to int) []T {
	if len(more) == 0 {
		return column
	}
	return append(slices.Grow(column, chunkRows-len(column)), more[from:to]...)
}

// add adds the next rows.
func (b *builder) add(more *rowBuffer) error {
	b.result.Rows += more.len()
	if b.result.Rows*int(b.ends) > MaxPoints {
		return tooManyRows(b.ends)
	}
	for from := 0; from < more.len(); {
		to := min(more.len(), from+chunkRows-b.filling.len())
		b.filling.appendRows(more, from, to)
		if b.filling.len() == chunkRows {
			b.flush()
		}
		from = to
	}
	return nil
}

// flush starts to turn the buffered rows into a chunk for each end, while
// reading goes on. The chunks are whole once b.sorting has been waited for.
func (b *builder) flush() {
	buffer := b.filling
	if buffer.len() == 0 {
		return
	}
	r := b.result
	number := len(r.ends[trips.Pickup])
	chunks := make([]chunk, b.ends)
	for end := range chunks {
		r.ends[end] = append(r.ends[end], &chunks[end])
	}
	if len(buffer.masks) > 0 {
		r.masks = append(r.masks, slices.Clone(buffer.masks))
	}
	b.sorting.Go(func() error {
		err := fault.Catch(func() error {
			b.fill(chunks, buffer, number)
			return nil
		})
		buffer.reset()
		b.free <- buffer
		return err
	})
	b.filling = <-b.free
}

// fill makes each end's chunk of a number from a buffer.
func (b *builder) fill(chunks []chunk, buffer *rowBuffer, number int) {
	for end := range chunks {
		c := &chunks[end]
		if b.earlier == nil {
			b.sort(c, &buffer.ends[end], buffer.times)
		} else if old := b.earlier.ends[end]; number < len(old) && len(old[number].rows) == buffer.len() {
			*c = *old[number] // if the rows differ in number, the file has changed and the job will fail
		}
		c.groups = buffer.ends[end].group(c.rows, c.groups)
	}
}

// sort gives a chunk its cloud, and its times and zones in the cloud's order.
func (b *builder) sort(c *chunk, e *endBuffer, times []clock.Time) {
	b.sorterLock.Lock()
	defer b.sorterLock.Unlock()
	c.Cloud, c.rows = b.sorter.Cloud(e.points)
	c.precision = e.precision
	c.times = gather(make([]clock.Time, len(c.rows)), times, c.rows)
	if len(e.zones) > 0 {
		c.zones = gather(make([]uint32, len(c.rows)), e.zones, c.rows)
	}
}

// group gathers the buffered matches in a cloud's order, reusing the groups of
// an earlier result that are the same.
func (e *endBuffer) group(order []uint32, earlier []*matchGroup) []*matchGroup {
	groups := make([]*matchGroup, 0, len(order)/groupRows+1)
	for rows := range slices.Chunk(order, groupRows) {
		var group matchGroup
		for i, row := range rows {
			group.targets[i] = e.targets[row]
			group.distances[i] = e.distances[row]
			group.unmatched[i] = e.unmatched[row]
		}
		if n := len(groups); n < len(earlier) && *earlier[n] == group {
			groups = append(groups, earlier[n])
		} else {
			groups = append(groups, new(group))
		}
	}
	return groups
}
