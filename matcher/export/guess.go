package export

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"curbside/internal/safefile"
	"curbside/matcher"
)

// The types of a text file's columns depend on all its cells: the last row may have
// decimals, or text. Yet the first rows nearly always show them. So the rows are
// written with the types of the first ones, and written again if those prove wrong.

// sampleRows is how many rows the types are guessed from.
const sampleRows = 20_000

// withTypes sets the types of a sink's columns, and returns the sink that the job is to be run with.
func (r *exportRun) withTypes(rows *rowSink, progress *matcher.Progress) (matcher.Sink, error) {
	spooled, err := r.spool.keep(r.ctx, r.job.Trips)
	if err != nil {
		return nil, err
	}
	r.job.Trips = spooled
	r.job.Times = true

	sample := &typeSink{Options: r.Options, form: rows.writer.form, rowsLeft: sampleRows}
	if !r.mayGuess() {
		sample.rowsLeft = math.MaxInt64
	}
	_, err = r.job.Run(r.ctx, sample, progress)
	isGuess := errors.Is(err, errSampleEnds)
	if err != nil && !isGuess && !errors.Is(err, errAllStated) {
		return nil, err
	}
	rows.types = sample.types()

	// The types hold only for the files as they were just read.
	r.job.Trips = nil
	for _, file := range sample.files {
		r.job.Trips = append(r.job.Trips, file.Source)
	}
	if !isGuess {
		return rows, r.spool.rewind()
	}
	rest := &typeSink{Options: r.Options, form: sample.form, rowsLeft: math.MaxInt64, earlier: sample.seen}
	r.guess = &guessSink{types: rest, rows: rows}
	return r.guess, nil
}

// mayGuess is false if the rows go to a stream, since they could not be taken back. It is
// false for spooled trips too: a run that is ended early may still be reading those, and
// the next run shares their position.
func (r *exportRun) mayGuess() bool {
	return r.Rows != Stdout && !safefile.IsStream(r.Rows) && len(r.spool) == 0
}

// rewriteRows replaces rows whose types were guessed wrong, now that every cell has been seen.
func (r *exportRun) rewriteRows(progress *matcher.Progress) error {
	r.files.Drop(r.rowWriter.files)
	writer, err := r.newWriter(r.Rows, Rows, r.Split)
	if err != nil {
		return err
	}
	r.rowWriter = writer
	_, err = r.job.Run(r.ctx, &rowSink{Options: r.Options, writer: writer, types: r.guess.types.types()}, progress)
	return err
}

// A guessSink writes rows for as long as their cells fit the types that were
// guessed, and collects the types of the cells to the end.
type guessSink struct {
	types *typeSink
	rows  *rowSink
	wrong atomic.Bool
}

func (s *guessSink) Begin(layout *matcher.Layout) ([]int, error) {
	return multiSink{s.types, s.rows}.Begin(layout)
}

func (s *guessSink) NewPart() matcher.Part {
	return &guessPart{sink: s, types: s.types.NewPart(), rows: s.rows.NewPart()}
}

type guessPart struct {
	sink        *guessSink
	types, rows matcher.Part
}

func (p *guessPart) Prepare(b *matcher.Batch) {
	p.types.Prepare(b)
	if !p.sink.wrong.Load() {
		p.rows.Prepare(b)
	}
}

func (p *guessPart) Commit(b *matcher.Batch) error {
	if err := p.types.Commit(b); err != nil {
		return err
	}
	if !slices.Equal(p.sink.types.types(), p.sink.rows.types) {
		p.sink.wrong.Store(true)
	}
	if p.sink.wrong.Load() {
		return nil
	}
	return p.rows.Commit(b)
}
