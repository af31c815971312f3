// Package exporter runs the export that some settings ask for, and writes its record.
package exporter

import (
	"context"
	"io"
	"time"

	"curbside/app/load"
	"curbside/matcher"
	"curbside/matcher/export"
)

// A Request is everything that one export depends on. The command line makes
// one from its flags, and the window from what is on show.
type Request struct {
	load.Inputs
	Stdout io.Writer // for an output whose path is [export.Stdout]

	// The rest is only for the run record.
	Command  []string // the words of a command line that repeats the export
	Started  time.Time
	LoadTime time.Duration
}

// Plan returns how the request's outputs are written.
func (r *Request) Plan() export.Plan {
	outputs := &r.Settings.Outputs
	plan := export.Plan{
		Options: export.Options{
			IDsOnly:  outputs.IDsOnly,
			Columns:  outputs.Columns,
			Split:    outputs.Split,
			End:      r.Settings.End,
			NoHeader: outputs.NoHeader,
			Verbatim: outputs.Verbatim,
		},
		Rows:       outputs.Rows,
		RecordPath: outputs.Record,
		Stdout:     r.Stdout,
	}
	for _, table := range outputs.ChosenTables() {
		summariser := table.New(r.Job(), outputs.Interval, r.Settings.End)
		plan.Tables = append(plan.Tables, export.Table{Path: outputs.Tables[table.Key], Summariser: summariser})
	}
	if outputs.Record != "" {
		plan.Record = r.encodeRecord
	}
	return plan
}

// Run matches the trips and writes every output. progress may be nil.
func (r *Request) Run(ctx context.Context, progress *matcher.Progress) (export.Report, error) {
	return export.Run(ctx, r.Job(), r.Plan(), progress)
}
