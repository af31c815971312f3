package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/matcher"
	"curbside/matcher/export"
)

// An exportMemory is the choices of the last export, which the next one starts from.
type exportMemory struct {
	outputs settings.Outputs
	rows    saved.ExportRows
	added   []matcher.Added
	trips   []string // that the file was named for
}

// path returns where the export went, or "" if it is not known.
func (m *exportMemory) path() string {
	path := m.outputs.Rows
	if chosen := m.outputs.ChosenTables(); path == "" && chosen != nil {
		path = m.outputs.Tables[chosen[0].Key]
	}
	if path == export.Stdout {
		return ""
	}
	return path
}

// isOf reports whether the export was of a table.
func (m *exportMemory) isOf(table exportTable) bool {
	if table.kind == summaryTable {
		return m.outputs.Tables[table.summary.Key] != ""
	}
	return m.outputs.Rows != "" && m.rows.UnmatchedPoints == (table.kind == unmatchedPoints)
}

// remember keeps the choices that gave some settings. Those that this table had no use for stay as they were.
func (d *exportDialog) remember(s *settings.Settings) {
	m := &d.w.work.export
	earlier := m.outputs
	m.outputs = s.Outputs
	m.trips = s.TripPaths
	m.rows.UnmatchedPoints = d.table.value().kind == unmatchedPoints
	m.rows.Skip = d.rows.value()
	m.rows.Carry = nil
	if carried := d.more.carry.ticked(); !slices.Equal(carried, slices.Sorted(slices.Values(d.w.analysis.Snap.Carry))) {
		m.rows.Carry = append([]string{}, carried...) // nil would stand for the settings' own
	}
	if !d.table.value().usesInterval() {
		m.outputs.Interval = earlier.Interval
	}
	switch {
	case !d.writesRows():
		m.outputs.Columns = earlier.Columns
		m.outputs.IDsOnly = earlier.IDsOnly
		m.outputs.Split = earlier.Split
	case !s.Outputs.IDsOnly:
		m.added = s.AddedColumns
	}
	d.w.update()
}

// recall makes the last export's choices again, as far as the view allows them.
// If tableKey is not empty, it names the summary table to take instead.
func (d *exportDialog) recall(tableKey string) {
	m := &d.w.work.export
	d.rows.show(m.rows.Skip)
	d.interval.show(m.outputs.Interval)
	d.more.recall(m)

	isWanted := func(o option[exportTable]) bool {
		if tableKey != "" {
			return o.value.kind == summaryTable && o.value.summary.Key == tableKey
		}
		return m.isOf(o.value)
	}
	table := d.table.options[max(slices.IndexFunc(d.table.options, isWanted), 0)]
	d.table.show(table.value)

	path := m.path()
	form, err := export.FormOf(path)
	if path != "" && err == nil {
		d.format.SetSelectedIndex(int(form))
	}
	if path == "" || !m.isOf(table.value) {
		d.chooseTable()
		return
	}
	d.suggestName()
	if slices.Equal(m.trips, d.w.analysis.SettingsToSave().TripPaths) {
		d.suggested, _ = export.Stem(filepath.Base(path)) // so that another table gets another name
		d.name.SetText(filepath.Base(path))
		if info, err := os.Stat(filepath.Dir(path)); err == nil && info.IsDir() {
			d.folder.SetText(filepath.Dir(path))
		}
	}
}

func (o *exportOptions) recall(m *exportMemory) {
	out := &m.outputs
	for i, name := range o.carry.names {
		if slices.Contains(m.rows.Carry, name) { // beside those that the analysis itself carries
			o.carry.checks[i].Checked = true
		}
	}
	var formulas []string
	for _, added := range m.added {
		formulas = append(formulas, added.Name+" = "+added.Formula)
	}
	o.added.SetText(strings.Join(formulas, "\n"))

	o.order.recall(o.layout(), out.Columns)
	switch {
	case out.IDsOnly:
		o.columns.show(idsOnly)
	case out.Columns != nil && o.order.kept() != nil:
		o.columns.show(someColumns)
	}

	o.split.Checked = out.Split > 0
	if out.Split > 0 {
		o.splitRows.SetText(phrase.Number(out.Split))
	}
	o.noHeader.Checked = out.NoHeader
	o.verbatim.Checked = out.Verbatim
	o.record.Checked = out.Record != ""
	if m.added != nil || out.Split > 0 || out.NoHeader || out.Verbatim || out.Record != "" {
		o.opener.Hide() // no remembered choice is out of sight
	}
}
