// Package export writes a job's results as CSV.
package export

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"

	"curbside/matcher"
	"curbside/matcher/fault"
)

// Options say how to write the rows that a job keeps.
type Options struct {
	// IDsOnly writes one node id or -1 a line, with no header.
	IDsOnly bool
	// Verbatim leaves out the apostrophe that otherwise goes before text that
	// a spreadsheet would run as a formula.
	Verbatim bool
}

// A Report is what an export found and wrote.
type Report struct {
	matcher.Summary
	Written int64 // rows
	Guarded int64 // cells given an apostrophe
}

// noNode is the node id of an unmatched row.
const noNode = "-1"

// Write runs the job and writes its results to out, which name stands for in
// messages.
func Write(ctx context.Context, job matcher.Job, out io.Writer, name string, options Options, progress *matcher.Progress) (Report, error) {
	if options.IDsOnly && slices.Contains(job.Network.IDs, noNode) {
		return Report{}, &fault.Error{
			File:   job.Network.Path,
			Cause:  "a node has the id -1, which in a list of ids alone would read as no match",
			Remedy: "Give that node another id, or export all columns.",
		}
	}
	// A block's ids are only a few kilobytes, and files take large writes much faster.
	text := bufio.NewWriterSize(out, 256<<10)
	s := &sink{Options: options, out: text, name: name, ids: newIDCells(job.Network.IDs, options.Verbatim)}
	summary, err := job.Run(ctx, s, progress)
	if err := cmp.Or(err, explain(name, text.Flush())); err != nil {
		return Report{}, err
	}
	return Report{Summary: summary, Written: summary.Counts.Without(job.Filter.Skip), Guarded: s.guarded}, nil
}

type sink struct {
	Options
	out     io.Writer
	name    string
	ids     idCells
	layout  layout
	guarded int64
}

func (s *sink) Begin(files []matcher.FileInfo) error {
	if s.IDsOnly {
		return nil
	}
	s.layout = newLayout(files)
	header := s.newPart()
	header.header(s.layout.names)
	return header.Commit(nil)
}

func (s *sink) NeedsText() bool { return !s.IDsOnly }

func (s *sink) NewPart() matcher.Part { return s.newPart() }

func (s *sink) newPart() *part { return &part{sink: s, cells: cells{verbatim: s.Verbatim}} }

// A part turns one batch at a time into text.
type part struct {
	cells
	sink  *sink
	spans []span
}

func (p *part) Prepare(b *matcher.Batch) {
	p.text, p.guarded = p.text[:0], 0
	if p.sink.IDsOnly {
		p.idLines(b)
	} else {
		p.rows(b)
	}
}

func (p *part) Commit(*matcher.Batch) error {
	p.sink.guarded += p.guarded
	if _, err := p.sink.out.Write(p.text); err != nil {
		return fault.Writing(p.sink.name, err)
	}
	return nil
}
