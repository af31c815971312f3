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
	"curbside/matcher/input"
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
	Trips   []input.Source
	Reading trips.Options
	Radius  float64 // in metres; 0 matches only a pickup that is on a node
	Filter  Filter
	Times   bool // read pickup times, where there are any, even if the filter needs none
	Threads int  // 0 for one per core
}

// A Sink receives a job's results.
type Sink interface {
	// Begin is called first, once every file's header has been read.
	Begin(files []FileInfo) error
	// NeedsText reports whether the sink looks at the rows' own fields.
	NeedsText() bool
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

// A FileInfo is what is known of a trip file before its rows are read.
type FileInfo struct {
	input.Source // as it was seen: opened again, it gives the same rows or fails
	Header       []string
	TimeProblem  error // why its times cannot be used, if they were wanted
	Size         int64 // in the bytes that progress counts; 0 if unknown
	Notes        []string
}

// A Summary is what a finished job found.
type Summary struct {
	Tally
	Files []FileInfo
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
	sources, err := trips.Unzip(ctx, j.Trips, j.Reading)
	if err != nil {
		return Summary{}, err
	}
	// Look at every file first: a bad last one should not cost a whole run.
	files := make([]FileInfo, len(sources))
	held := make([]*trips.File, len(sources))
	for i, source := range sources {
		file, err := j.Open(ctx, source)
		if err != nil {
			return Summary{}, err
		}
		_, size := file.Progress()
		files[i], sources[i] = FileInfo{file.Source, file.Header, file.TimeProblem, size, file.Survey.Notes}, file.Source
		if i > 0 && file.Rereadable() { // a thousand open files would take too much memory
			file.Close()
			continue
		}
		defer file.Close()
		held[i] = file
	}
	if err := sink.Begin(files); err != nil {
		return Summary{}, err
	}
	r := &run{Job: &j, sink: sink, period: j.Filter.Period.Test(), progress: cmp.Or(progress, new(Progress))}
	r.progress.begin(files)
	for i, file := range held {
		if file == nil {
			if file, err = j.Open(ctx, sources[i]); err != nil {
				return Summary{}, err
			}
		}
		err := r.scan(ctx, i, file)
		if file.Close(); err != nil {
			return Summary{}, err
		}
	}
	return Summary{r.tally, files}, nil
}

// Open opens one of the job's trip files as the job reads it.
func (j *Job) Open(ctx context.Context, source input.Source) (*trips.File, error) {
	options := j.Reading
	options.Near = j.Network.Sample
	file, err := trips.Open(ctx, source, options)
	if err != nil || !j.readsTimes() {
		return file, err
	}
	if file.FindTimes(ctx); !j.Filter.Period.All() && file.TimeProblem != nil {
		file.Close()
		return nil, cmp.Or(ctx.Err(), file.TimeProblem)
	}
	return file, nil
}

func (j *Job) readsTimes() bool { return j.Times || !j.Filter.Period.All() }

// A run is a job in progress.
type run struct {
	*Job
	sink     Sink
	period   *clock.Test
	progress *Progress
	tally    Tally
}

func (r *run) scan(ctx context.Context, number int, file *trips.File) error {
	if !r.sink.NeedsText() {
		file.Only([]int{file.Lon, file.Lat, file.Time})
	}
	r.progress.reading(number, file)
	threads := min(cmp.Or(max(r.Threads, 0), runtime.GOMAXPROCS(0)), MaxThreads)
	err := file.Scan(ctx, threads, func() table.Task {
		return &task{Batch: Batch{File: file, FileNumber: number}, run: r, part: r.sink.NewPart()}
	})
	return cmp.Or(ctx.Err(), err, file.CheckUnchanged())
}

// A task takes one block after another from text to the sink.
type task struct {
	Batch
	run  *run
	part Part
}

func (t *task) Prepare(block *table.Block) {
	t.match(block, t.run.Network, t.run.Radius)
	t.filter(t.run.Job, t.run.period)
	t.part.Prepare(&t.Batch)
}

func (t *task) Commit(block *table.Block) error {
	t.run.tally.Add(t.tally)
	t.run.progress.rows.Add(int64(block.Len()))
	return t.part.Commit(&t.Batch)
}
