package settings

import (
	"maps"
	"slices"

	"curbside/app/exporter/tables"
	"curbside/matcher/clock"
)

// Outputs are the files to write, and how. One with no path is not written.
type Outputs struct {
	Rows   string
	Tables map[string]string // each summary table's path, by its key
	Record string

	Columns  []string       // of the rows, in order; nil for all
	IDsOnly  bool           // the rows have only the id of each end's node, or of its edge
	Split    int64          // the most rows in one file; 0 for no limit
	Interval clock.Interval // of the tables that count by time; 0 for the whole time

	NoHeader bool // in CSV
	Verbatim bool // no apostrophe before text that a spreadsheet would run
}

// SetTable says where to write a summary table. With "", it is not written.
func (o *Outputs) SetTable(key, path string) {
	if path == "" {
		delete(o.Tables, key)
		return
	}
	if o.Tables == nil {
		o.Tables = map[string]string{}
	}
	o.Tables[key] = path
}

// ChosenTables returns the summary tables that have a path, in their usual order.
func (o *Outputs) ChosenTables() []tables.Table {
	var chosen []tables.Table
	for _, table := range tables.All {
		if o.Tables[table.Key] != "" {
			chosen = append(chosen, table)
		}
	}
	return chosen
}

// UsesInterval reports whether any of the chosen tables counts by time.
func (o *Outputs) UsesInterval() bool {
	return slices.ContainsFunc(o.ChosenTables(), func(t tables.Table) bool { return t.UsesInterval })
}

// Paths returns those of the outputs that are written.
func (o *Outputs) Paths() []string {
	paths := append([]string{o.Rows, o.Record}, slices.Sorted(maps.Values(o.Tables))...)
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Choices returns the outputs without their paths: how to write, but not what or where.
func (o *Outputs) Choices() Outputs {
	choices := *o
	choices.Rows = ""
	choices.Tables = nil
	choices.Record = ""
	return choices
}
