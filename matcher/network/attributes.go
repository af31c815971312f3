package network

import (
	"slices"
	"strings"

	"curbside/matcher/table"
)

// noColumn stands for a column that a table lacks.
const noColumn = -1

// Attributes are what a file says of its nodes, or of its edges, beyond their
// ids and places: a table of text, stored by column. The zero value has none.
type Attributes struct {
	// Names are those of the columns, in the file's order.
	Names []string

	columns []*textColumn

	// rows gives each node's or edge's row. The edges that are cut from one
	// line share theirs.
	rows indexList
}

// Value returns what a node or an edge has in a column, or "".
func (a *Attributes) Value(item, column int) string { return string(a.text(item, column)) }

// Get is [Attributes.Value] for the first column with a name. It returns "" if there is none.
func (a *Attributes) Get(item int, name string) string {
	column := slices.Index(a.Names, name)
	if column < 0 {
		return ""
	}
	return a.Value(item, column)
}

// text is [Attributes.Value] without a copy.
func (a *Attributes) text(item, column int) []byte { return a.columns[column].at(a.rows.at(item)) }

// addColumn adds a column that is empty in every row so far.
func (a *Attributes) addColumn(name string) *textColumn {
	column := new(textColumn)
	a.Names = append(a.Names, strings.TrimSpace(name))
	a.columns = append(a.columns, column)
	return column
}

// removeColumns removes the columns that are not wanted.
func (a *Attributes) removeColumns(unwanted func(name string, column *textColumn) bool) {
	var names []string
	var columns []*textColumn
	for i, column := range a.columns {
		if !unwanted(a.Names[i], column) {
			names = append(names, a.Names[i])
			columns = append(columns, column)
		}
	}
	a.Names = names
	a.columns = columns
}

// remove removes some columns.
func (a *Attributes) remove(columns ...*textColumn) {
	a.removeColumns(func(_ string, column *textColumn) bool { return slices.Contains(columns, column) })
}

// find is [columnNamed] for the attributes.
func (a *Attributes) find(names ...string) int { return columnNamed(a.Names, names...) }

// columnNamed returns the column with the first of some names that a header has,
// however that is capitalised or punctuated, or noColumn.
func columnNamed(header []string, names ...string) int {
	for _, name := range names {
		if found := table.Named(header, name); found != nil {
			return found[0]
		}
	}
	return noColumn
}

// findFilled returns the column with each of some names, leaving out those that
// are missing or wholly empty.
func (a *Attributes) findFilled(names []string) []int {
	var found []int
	for _, name := range names {
		column := a.find(name)
		if column != noColumn && !a.columns[column].isEmpty() {
			found = append(found, column)
		}
	}
	return found
}

// firstValue returns what an item has in the first of some columns in which it has anything.
func (a *Attributes) firstValue(item int, columns []int) string {
	for _, column := range columns {
		if text := a.text(item, column); len(text) > 0 {
			return string(text)
		}
	}
	return ""
}
