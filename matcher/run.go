package matcher

import (
	"context"
	"slices"

	"curbside/matcher/column"
	"curbside/matcher/formula"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A run is a job in progress.
type run struct {
	job      *Job
	sink     Sink
	layout   *Layout
	progress *Progress

	filter         *RowFilter
	comparedFilter *RowFilter       // nil if there is no second period
	where          *formula.Formula // nil if the filter has none
	reads          []int            // the layout's columns whose cells are needed
	readsTimes     bool             // the sink, the period or a formula needs the ends' times

	parts []Part // they serve one file after another

	columnFailures []Failure // by the layout's column
	whereFailure   Failure
	unknown        unknownCounter
}

func (j *Job) begin(files []FileInfo, sink Sink, progress *Progress) (*run, error) {
	if err := j.Filter.Within.CheckFiles(files); err != nil {
		return nil, err
	}
	layout, err := NewLayout(files, j)
	if err != nil {
		return nil, err
	}
	r := &run{job: j, sink: sink, layout: layout, progress: progress, filter: j.Filter.Compile()}
	r.readsTimes = j.Times || j.hasPeriod()
	if j.Compare.IsSet() {
		r.comparedFilter = new(j.ComparedFilter()).Compile()
	}
	if j.Filter.Where != "" {
		r.where, err = layout.Test(j.Filter.Where)
		if err != nil {
			return nil, err
		}
		r.addReadsOf(r.where)
	}
	for _, c := range layout.Columns {
		r.columnFailures = append(r.columnFailures, Failure{Column: c.Name})
		r.reads = append(r.reads, c.Reads...)
		if c.Formula != nil {
			r.addReadsOf(c.Formula)
		}
	}
	sinkReads, err := sink.Begin(layout)
	if err != nil {
		return nil, err
	}
	r.reads = append(r.reads, sinkReads...)
	progress.begin(files, layout.Router)
	return r, nil
}

// addReadsOf notes what a formula needs from the files.
func (r *run) addReadsOf(f *formula.Formula) {
	r.reads = append(r.reads, f.Columns...)
	r.readsTimes = r.readsTimes || f.Times || f.ComparesCells
}

// neededColumns returns those of a file's own columns that have to be read.
func (r *run) neededColumns(number int, file *trips.File) []int {
	var needed []int
	if r.readsTimes {
		needed = file.TimeColumns()
	}
	for _, end := range file.Ends {
		needed = append(needed, end.Needed()...)
	}
	for index, source := range r.layout.Sources[number] {
		if slices.Contains(r.reads, index) {
			needed = append(needed, source)
		}
	}
	return needed
}

// scan takes all the rows of one file to the sink.
func (r *run) scan(ctx context.Context, number int, file *trips.File) error {
	file.Threads = r.job.Cores()
	file.Only(r.neededColumns(number, file))
	file.NumberRows = r.layout.zonePools != nil
	if number > 0 {
		previous := &r.layout.Files[number-1]
		r.layout.Files[number].RowsBefore = previous.RowsBefore + previous.Tally.Rows
	}
	r.progress.reading(number, file)
	partsUsed := 0
	err := file.Scan(ctx, r.job.Cores(), func() table.Task {
		if partsUsed == len(r.parts) {
			r.parts = append(r.parts, r.sink.NewPart())
		}
		part := r.parts[partsUsed]
		partsUsed++
		batch := r.job.NewBatch(r.layout, number, file)
		batch.ctx = ctx
		return &task{run: r, batch: batch, part: part}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return err
	}
	if info := &r.layout.Files[number]; info.Size == 0 {
		info.Size, _ = file.Progress()
	}
	return file.CheckUnchanged()
}

func (r *run) summary() Summary {
	summary := Summary{Files: r.layout.Files, Unknown: r.unknown.result()}
	for i := range summary.Files {
		summary.Add(&summary.Files[i].Tally)
	}
	failures := slices.Concat(r.columnFailures, []Failure{r.whereFailure})
	summary.Failures = slices.DeleteFunc(failures, func(f Failure) bool { return f.Rows == 0 })
	return summary
}

// A task takes one block after another through the stages and the filter to the sink.
type task struct {
	run   *run
	batch *Batch
	part  Part

	masks     []FormulaMask
	inside    []bool
	selection Selection
	compared  Selection
	failed    []FailedRows // by the layout's column
}

func (t *task) Prepare(block *table.Block) {
	t.batch.Load(block)
	t.applyFilter()
	t.countFailures()
	t.countDisconnected()
	t.part.Prepare(t.batch)
	t.batch.tally.Unreachable = t.batch.countUnreachable() // last, to use any routes that the part has found
}

func (t *task) applyFilter() {
	b := t.batch
	var rows FilterInput
	for end := range b.Ends {
		rows.Status[end] = b.Ends[end].Status
	}
	if b.Job.hasPeriod() {
		rows.Times = b.localTimes()
	}
	if region := b.Job.Region; region != nil {
		t.inside = column.Resize(t.inside, b.Len())
		region.Test(&b.Ends[b.Job.Filter.Within.End], t.inside)
		rows.Inside = t.inside
	}
	if t.run.where != nil {
		t.masks = column.Resize(t.masks, b.Len())
		clear(t.masks)
		addToMasks(t.masks, b.Evaluate(t.run.where), allCases) // the radius is settled
		rows.Formula = t.masks
	}
	t.run.filter.Apply(&rows, &t.selection, &b.tally)
	b.Kept = t.selection.Kept
	b.AllKept = t.run.filter.KeepsAll()
	if t.run.comparedFilter != nil {
		t.compare(&rows)
	}
	for end := range b.Ends {
		b.tally.InZone[end] = b.Ends[end].countInZones(t.selection.Counted)
	}
}

// countDisconnected tallies the kept ends that are matched outside the largest connected part.
func (t *task) countDisconnected() {
	b := t.batch
	outside := b.Layout.Targets.Disconnected()
	if outside == nil {
		return
	}
	for end := range b.Ends {
		b.tally.Disconnected[end] = b.Ends[end].countMatchedTo(outside, b.Kept)
	}
}

// countFailures counts the kept rows for which an added column could not be worked out.
func (t *task) countFailures() {
	b := t.batch
	t.failed = column.Resize(t.failed, len(b.columns))
	clear(t.failed)
	for index := range b.columns {
		for row, state := range b.columns[index].states {
			if state == formula.Failed && b.Kept[row] {
				t.failed[index].add(row)
			}
		}
	}
}

func (t *task) Commit(block *table.Block) error {
	b := t.batch
	if b.err != nil {
		return b.err
	}
	b.Layout.Files[b.FileNumber].Tally.Add(&b.tally)
	t.run.progress.rows.Add(int64(block.Len()))
	for index, rows := range t.failed {
		t.run.columnFailures[index].add(rows, b)
	}
	t.run.whereFailure.add(t.selection.Failed, b)
	t.run.unknown.addBatch(b, t.selection.Counted)
	return t.part.Commit(b)
}

// add counts some rows of a batch. Batches must come in input order.
func (f *Failure) add(rows FailedRows, b *Batch) {
	if f.Rows == 0 && rows.Count > 0 {
		f.First = b.File.String() + ", " + b.File.Where(b.Rows.Line(rows.First))
	}
	f.Rows += int64(rows.Count)
}
