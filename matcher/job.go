// Package matcher matches trip pickups to the nearest node of a road network.
//
// A [Job] streams its files through all cores and hands the results, in input
// order, to a [Sink]. Its memory does not grow with the number of rows.
package matcher

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/network"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

const (
	// DefaultRadius is the usual radius, in metres.
	DefaultRadius = 100

	// MaxThreads is the most threads that a job takes.
	MaxThreads = 256
)

// A Job is a network, some trips and how to match them.
type Job struct {
	Network *network.Network
	Trips   []trips.Source
	Columns trips.Columns
	Radius  float64 // in metres; 0 matches only a pickup that is on a node
	Filter  Filter
	Times   bool // read pickup times, where there are any, even if the filter needs none
	Threads int  // 0 for one per core
}

// A Sink receives a job's results.
type Sink interface {
	// Begin is called first, once every file's header has been read.
	Begin(files []*trips.File) error
	// NewPart returns a handler for one batch at a time.
	NewPart() Part
}

// A Part handles a batch in two steps.
type Part interface {
	// Prepare does the heavy work. Different parts prepare at the same time.
	Prepare(b *Batch)
	// Commit follows Prepare. Commits run one at a time, in input order.
	Commit(b *Batch) error
}

// A Summary is what a finished job found.
type Summary struct {
	Tally
	// Trips are the sources as they were read. A job that is given these
	// reads the same rows again, or fails.
	Trips []trips.Source
}

// CheckRadius returns an error unless metres can be a job's radius.
func CheckRadius(metres float64) error {
	if metres >= 0 && metres <= farthest {
		return nil
	}
	return &fault.Error{
		Cause:  fmt.Sprintf("the radius must be a number of metres from 0 to %d", farthest),
		Remedy: fmt.Sprintf("Try %d.", DefaultRadius),
	}
}

// farthest, in metres, is more than halfway round the Earth.
const farthest = 21_000_000

// Run matches every row. It keeps progress up to date, if that is not nil,
// and stops within a block's work when ctx is cancelled.
func (j Job) Run(ctx context.Context, sink Sink, progress *Progress) (Summary, error) {
	if err := CheckRadius(j.Radius); err != nil {
		return Summary{}, err
	}
	// Open everything first: a bad last file should not cost a whole run.
	var summary Summary
	var files []*trips.File
	for _, source := range j.Trips {
		file, err := trips.Open(ctx, source, j.Columns)
		if err != nil {
			return Summary{}, err
		}
		defer file.Close()
		if j.readsTimes() {
			file.FindTimes(ctx, j.Columns)
		}
		if !j.Filter.Period.All() && file.TimeProblem != nil {
			return Summary{}, cmp.Or(ctx.Err(), file.TimeProblem)
		}
		files, summary.Trips = append(files, file), append(summary.Trips, file.Source)
	}
	if err := sink.Begin(files); err != nil {
		return Summary{}, err
	}
	progress = cmp.Or(progress, new(Progress))
	progress.begin(files)

	period := j.Filter.Period.Test()
	threads := min(cmp.Or(max(j.Threads, 0), runtime.GOMAXPROCS(0)), MaxThreads)
	for _, file := range files {
		err := file.Scan(ctx, threads, func() table.Task {
			return &task{Batch{File: file}, &j, period, sink.NewPart(), &summary.Tally, progress}
		})
		if err := cmp.Or(err, file.CheckUnchanged()); err != nil {
			return Summary{}, err
		}
	}
	return summary, nil
}

func (j *Job) readsTimes() bool { return j.Times || !j.Filter.Period.All() }

// A task takes one block after another from text to the sink.
type task struct {
	Batch
	job      *Job
	period   *clock.Test
	part     Part
	total    *Tally
	progress *Progress
}

func (t *task) Prepare(block *table.Block) {
	t.match(block, t.job.Network, t.job.Radius)
	t.filter(t.job, t.period)
	t.part.Prepare(&t.Batch)
}

func (t *task) Commit(block *table.Block) error {
	t.total.Add(t.tally)
	t.progress.rows.Add(int64(block.Len()))
	return t.part.Commit(&t.Batch)
}
