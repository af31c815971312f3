package export

import (
	"context"
	"io"
	"time"

	"curbside/internal/parallel"
	"curbside/internal/safefile"
	"curbside/matcher"
)

// Run runs the job and writes all that the plan asks for. Afterwards the
// files are either all whole or all as they were.
func Run(ctx context.Context, job matcher.Job, plan Plan, progress *matcher.Progress) (Report, error) {
	if err := plan.Check(job); err != nil {
		return Report{}, err
	}
	start := time.Now()
	r := &exportRun{Plan: &plan, ctx: ctx, job: job, givenJob: job}
	defer r.discard()
	if err := r.open(progress); err != nil {
		return Report{}, err
	}
	summary, err := r.job.Run(ctx, r.sinks, progress)
	if err != nil {
		return Report{}, err
	}
	if r.guess != nil && r.guess.wrong.Load() {
		if err := r.rewriteRows(progress); err != nil {
			return Report{}, err
		}
	}
	report := Report{Summary: summary, Matching: time.Since(start)}
	if err := r.finish(&report); err != nil {
		return Report{}, err
	}
	return report, nil
}

// An exportRun is a plan in progress.
type exportRun struct {
	*Plan
	ctx      context.Context
	job      matcher.Job
	givenJob matcher.Job // before any pipe in it was spooled
	files    safefile.Set
	spool    spool
	sinks    multiSink
	guess    *guessSink // nil unless the types of the rows' columns are a guess

	// The writers. Those of the rows and the record are nil if the plan has none.
	tableWriters []*tableWriter
	rowWriter    *tableWriter
	recordWriter *tableWriter

	earlierSplit manifest // of the split that this one replaces
}

// open makes every file before any work is done, so that a bad name costs nothing.
func (r *exportRun) open(progress *matcher.Progress) error {
	for _, t := range r.Tables {
		writer, err := r.newWriter(t.Path, t.Holds(), 0)
		if err != nil {
			return err
		}
		r.tableWriters = append(r.tableWriters, writer)
		r.sinks = append(r.sinks, t)
		r.job.Times = r.job.Times || t.NeedsTimes()
	}
	if r.Record != nil {
		writer, err := r.newWriter(r.RecordPath, "", 0)
		if err != nil {
			return err
		}
		r.recordWriter = writer
	}
	if r.Rows == "" {
		return nil
	}
	return r.openRows(progress)
}

func (r *exportRun) openRows(progress *matcher.Progress) error {
	if r.Split > 0 {
		r.earlierSplit = readManifest(r.Rows)
	}
	writer, err := r.newWriter(r.Rows, Rows, r.Split)
	if err != nil {
		return err
	}
	r.rowWriter = writer
	rows := &rowSink{Options: r.Options, writer: writer}
	var sink matcher.Sink = rows
	if writer.form.hasTypes() && !r.IDsOnly {
		sink, err = r.withTypes(rows, progress)
	}
	r.sinks = append(r.sinks, sink)
	return err
}

// writers returns those of the rows and of the summary tables, in that order.
func (r *exportRun) writers() []*tableWriter {
	if r.rowWriter == nil {
		return r.tableWriters
	}
	return append([]*tableWriter{r.rowWriter}, r.tableWriters...)
}

// finish writes what had to wait for the job's end, and gives all the files their names.
func (r *exportRun) finish(report *Report) error {
	start := time.Now()
	if err := r.finishTables(&report.Summary); err != nil {
		return err
	}
	for _, writer := range r.writers() {
		report.Outputs = append(report.Outputs, writer.Output)
		report.Guarded += writer.guarded
	}
	if r.rowWriter != nil && r.Split > 0 {
		if err := r.finishSplit(r.rowWriter.files, report); err != nil {
			return err
		}
	}
	report.Finishing = time.Since(start)
	if r.Record != nil {
		text, err := r.Record(report)
		if err != nil {
			return err
		}
		if err := r.recordWriter.writeWhole(text); err != nil {
			return err
		}
	}
	return r.files.Commit(r.ctx, report.Removed)
}

// finishTables writes the summary tables and closes every table's file. They all
// go at once, so that one is written while another waits for the disk.
func (r *exportRun) finishTables(summary *matcher.Summary) error {
	writers := r.writers()
	firstTable := len(writers) - len(r.Tables)
	return parallel.Try(len(writers), len(writers), func(_, i int) error {
		if i >= firstTable {
			if err := r.writeSummary(writers[i], r.Tables[i-firstTable], summary); err != nil {
				return err
			}
		}
		return writers[i].close()
	})
}

func (r *exportRun) discard() {
	for _, writer := range r.writers() {
		writer.abandon()
	}
	for _, t := range r.Tables {
		if closer, ok := t.Summariser.(io.Closer); ok {
			_ = closer.Close() // it only frees scratch space
		}
	}
	r.files.Discard()
	r.spool.remove()
}

// A multiSink feeds several sinks from one run of a job.
type multiSink []matcher.Sink

func (sinks multiSink) Begin(layout *matcher.Layout) (reads []int, err error) {
	for _, sink := range sinks {
		more, err := sink.Begin(layout)
		if err != nil {
			return nil, err
		}
		reads = append(reads, more...)
	}
	return reads, nil
}

func (sinks multiSink) NewPart() matcher.Part {
	parts := make(matcher.Parts, len(sinks))
	for i, sink := range sinks {
		parts[i] = sink.NewPart()
	}
	return parts
}
