// Package aggregate sums up the rows that a filter keeps. It knows nothing of
// files or formats: a summary is a table of typed columns, for an encoder or a
// chart to take.
package aggregate

import (
	"slices"

	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A Summariser sums up the rows that a job keeps as one table. It serves for
// one run. If it is an [io.Closer], it must be closed afterwards.
type Summariser interface {
	matcher.Sink
	// Holds names what is in the table, as a run's record does: "node counts".
	Holds() string
	// NeedsTimes reports whether the job must read the trips' times.
	NeedsTimes() bool
	// HasPoints reports whether each row has a place on the map: a point, or a line or polygons of them.
	HasPoints() bool
	// Columns declares the table's columns. They are complete once the job has begun.
	Columns() []column.Column
	// Rows emits the table once the job has run, until emit fails. A [Writer] helps.
	Rows(summary *matcher.Summary, emit func(*Page) error) error
}

func countColumn(name string) column.Column {
	return column.Column{Name: name, Type: table.Whole, NeverEmpty: true}
}

// hasPositions reports whether any file gives an end more than a zone.
func hasPositions(layout *matcher.Layout, end trips.End) bool {
	return slices.ContainsFunc(layout.Files, func(file matcher.FileInfo) bool { return !file.ZoneOnly[end] })
}

// CheckPositions returns an error if no file gives an end the position that a table needs.
// holds names what is in that table.
func CheckPositions(layout *matcher.Layout, end trips.End, holds string) error {
	if len(layout.Files) == 0 || hasPositions(layout, end) {
		return nil
	}
	return &fault.Error{
		File:   layout.Files[0].String(),
		Cause:  "these trips have only zone ids, and " + holds + " need positions",
		Remedy: "Count them by zone {--zone-counts FILE}, or by the nodes that they are assigned to {--node-counts FILE}.",
	}
}
