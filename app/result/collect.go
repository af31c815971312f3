package result

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"curbside/app/words"
	"curbside/mapview/camera"
	"curbside/mapview/density"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/nearest"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// Collect runs a job and keeps its results. The job's radius and filter are
// left for a [View] to apply.
func Collect(ctx context.Context, job matcher.Job, progress *matcher.Progress) (*Result, error) {
	return collect(ctx, job, nil, progress)
}

// Rematch matches the same rows to another network. The two results share
// whatever does not depend on the network.
func (r *Result) Rematch(ctx context.Context, nodes *network.Network, progress *matcher.Progress) (*Result, error) {
	job := r.Job
	job.Network = nodes
	return collect(ctx, job, r, progress)
}

func collect(ctx context.Context, job matcher.Job, earlier *Result, progress *matcher.Progress) (*Result, error) {
	// At radius 0 every row gets the status that it has when it does not match.
	job.Radius, job.Filter, job.Times = 0, matcher.Filter{}, earlier == nil
	c := &collector{Result: new(Result), earlier: earlier, spare: make(chan *stage, stages)}
	for range stages {
		c.spare <- new(stage)
	}
	c.filling = <-c.spare
	summary, err := job.Run(ctx, c, progress)
	if err == nil && len(c.filling.nodes) > 0 {
		c.seal()
	}
	c.sealing.Wait()
	if err != nil {
		return nil, err
	}
	c.Job = job
	c.Job.Trips, c.Job.Times, c.Files, c.outside = nil, false, summary.Files, summary.Outside
	for _, file := range summary.Files {
		c.Job.Trips = append(c.Job.Trips, file.Source)
	}
	if earlier != nil {
		c.FirstDay, c.LastDay, c.TimeProblem = earlier.FirstDay, earlier.LastDay, earlier.TimeProblem
	}
	return c.Result, nil
}

// stages is how many chunks can be filling or being sorted at once.
const stages = 3

// A collector is the sink that fills a result.
type collector struct {
	*Result
	earlier *Result

	filling *stage
	spare   chan *stage
	sealing sync.WaitGroup

	sortMu sync.Mutex
	sorter density.Sorter
}

// A stage holds rows in input order.
type stage struct {
	points     []camera.Point
	times      []clock.Time
	nodes, cms []uint32
	beyond     []matcher.Status
}

func (s *stage) reset() {
	s.points, s.times, s.nodes, s.cms, s.beyond = s.points[:0], s.times[:0], s.nodes[:0], s.cms[:0], s.beyond[:0]
}

func (c *collector) Begin(files []matcher.FileInfo) error {
	for _, file := range files {
		c.TimeProblem = cmp.Or(c.TimeProblem, file.TimeProblem)
	}
	return nil
}

func (*collector) NeedsText() bool { return false }

func (c *collector) NewPart() matcher.Part { return &part{collector: c} }

type part struct {
	collector *collector
	stage
	firstDay, lastDay clock.Day
}

func (p *part) Prepare(b *matcher.Batch) {
	p.reset()
	p.beyond = append(p.beyond, b.Status...)
	for i, status := range b.Status {
		hit := b.Hits[i]
		if !status.HasNearest() && (status != matcher.Swapped || !nearest.Valid(b.Points[i])) {
			hit.Centimetres = noDistance
		}
		p.nodes, p.cms = append(p.nodes, hit.Node), append(p.cms, hit.Centimetres)
	}
	if p.collector.earlier != nil {
		return
	}
	p.times = append(p.times, b.Times...)
	for i, point := range b.Points {
		at := nowhere
		if b.Flaws[i] == trips.NoFlaw && nearest.Valid(point) {
			at = camera.Project(point)
		}
		p.points = append(p.points, at)
		if day := p.times[i].Day(); day != 0 {
			p.firstDay, p.lastDay = min(cmp.Or(p.firstDay, day), day), max(p.lastDay, day)
		}
	}
}

func (p *part) Commit(b *matcher.Batch) error {
	c, n := p.collector, len(b.Status)
	if c.Rows+n > MaxRows {
		return &fault.Error{
			File: b.File.String(), Cause: "a map holds at most " + words.Count(MaxRows, "row"),
			Remedy: "Open fewer files, or use curbside match, which has no limit.",
		}
	}
	if p.firstDay != 0 {
		c.FirstDay, c.LastDay = min(cmp.Or(c.FirstDay, p.firstDay), p.firstDay), max(c.LastDay, p.lastDay)
	}
	if n > 0 {
		c.blocks = append(c.blocks, block{c.Rows, b.FileNumber, b.Rows.Span()})
	}
	c.Rows += n
	for from := 0; from < n; {
		s := c.filling
		to := min(n, from+chunkRows-len(s.nodes))
		s.nodes, s.cms, s.beyond = extend(s.nodes, p.nodes[from:to]), extend(s.cms, p.cms[from:to]), extend(s.beyond, p.beyond[from:to])
		if c.earlier == nil {
			s.points, s.times = extend(s.points, p.points[from:to]), extend(s.times, p.times[from:to])
		}
		if from = to; len(s.nodes) == chunkRows {
			c.seal()
		}
	}
	return nil
}

// seal turns the filled stage into a chunk, while reading goes on.
func (c *collector) seal() {
	s, made, number := c.filling, new(chunk), len(c.chunks)
	c.chunks = append(c.chunks, made)
	c.sealing.Go(func() {
		if c.earlier == nil {
			c.sortMu.Lock()
			made.Cloud, made.rows = c.sorter.Cloud(s.points)
			c.sortMu.Unlock()
			made.times = make([]clock.Time, len(made.rows))
			for i, row := range made.rows {
				made.times[i] = s.times[row]
			}
		} else if number < len(c.earlier.chunks) && len(c.earlier.chunks[number].rows) == len(s.nodes) {
			*made = *c.earlier.chunks[number] // else the file has changed, and the job will fail
		}
		made.hits = s.group(made.rows, made.hits)
		s.reset()
		c.spare <- s
	})
	c.filling = <-c.spare
}

type cell interface {
	~uint8 | ~uint32 | camera.Point
}

// extend appends to a stage's column, which gets its full size at once.
func extend[T cell](column, more []T) []T {
	return append(slices.Grow(column, chunkRows-len(column)), more...)
}

// group gathers the stage's results in a cloud's order, reusing the groups of
// an earlier result that are the same.
func (s *stage) group(order []uint32, earlier []*hits) []*hits {
	groups := make([]*hits, 0, len(order)/groupRows+1)
	for rows := range slices.Chunk(order, groupRows) {
		var h hits
		for i, row := range rows {
			h.nodes[i], h.cms[i], h.beyond[i] = s.nodes[row], s.cms[row], s.beyond[row]
		}
		if n := len(groups); n < len(earlier) && *earlier[n] == h {
			groups = append(groups, earlier[n])
		} else {
			groups = append(groups, new(h))
		}
	}
	return groups
}
