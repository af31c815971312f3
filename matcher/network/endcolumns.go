package network

import (
	"regexp"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/table"
)

// endNames are pairs of names for the ids at a line's two ends, best first.
// They come before any that [table.Find] knows, as OSMnx's layers have two pairs.
var endNames = [][2]string{
	{"u", "v"}, {"from_node_id", "to_node_id"}, {"source", "target"},
	{"fnode", "tnode"}, {"fnode_", "tnode_"}, {"f_node", "t_node"}, {"a_node", "b_node"}, {"anode", "bnode"},
}

// surelyNodes matches a name that is for nodes. One such as "from" or "start"
// may as well be for a cross street or a house number.
var surelyNodes = regexp.MustCompile(`(?i)node|vertex|^(u|source)$`)

// mayNameAnEnd reports whether a column's name is one for the id at an end of a line.
func mayNameAnEnd(name string) bool {
	names := []string{name}
	isListed := func(pair [2]string) bool {
		return table.Named(names, pair[0]) != nil || table.Named(names, pair[1]) != nil
	}
	return slices.ContainsFunc(endNames, isListed) ||
		table.Find(names, table.Origin, table.ID) != nil || table.Find(names, table.Destination, table.ID) != nil
}

// findEndColumns returns the columns of the ids at the lines' two ends, or nil.
func findEndColumns(names []string) []int {
	for _, pair := range endNames {
		if found := columnPair(table.Named(names, pair[0]), table.Named(names, pair[1])); found != nil {
			return found
		}
	}
	return columnPair(table.Find(names, table.Origin, table.ID), table.Find(names, table.Destination, table.ID))
}

func columnPair(from, to []int) []int {
	if len(from) != 1 || len(to) != 1 {
		return nil
	}
	return []int{from[0], to[0]}
}

// findEndColumns returns the lines' attributes that hold the ids at their two ends, or nil.
// It ignores attributes that no line has a value for.
func (l *layer) findEndColumns() []int {
	attributes := &l.lineFeatures.attributes
	names := make([]string, len(attributes.Names))
	for i, column := range attributes.columns {
		if !column.isEmpty() {
			names[i] = attributes.Names[i]
		}
	}
	return findEndColumns(names)
}

// endIDs returns a pair of the lines' attributes, given their numbers.
func (l *layer) endIDs(pair []int) endIDs {
	columns := l.lineFeatures.attributes.columns
	return endIDs{from: columns[pair[0]], to: columns[pair[1]]}
}

// endColumns returns the columns of the ids at the lines' ends, as the user chose them or as they are found.
func (ld *loader) endColumns(l *layer) ([]int, error) {
	o := ld.options
	switch {
	case o.ID == NoID:
		return nil, nil
	case o.ID == "" && o.ToID == "":
		return l.findEndColumns(), nil
	case o.ID == "" || o.ToID == "":
		return nil, &fault.Error{
			File: ld.name, Cause: "a line has a node at each end",
			Remedy: "Choose both ids or none {--nodes-id and --nodes-to-id}.",
		}
	}
	from, err := ld.oneColumn(table.Chosen(ld.Inspection.Header, o.ID), "origin id "+o.ID)
	if err != nil {
		return nil, err
	}
	to, err := ld.oneColumn(table.Chosen(ld.Inspection.Header, o.ToID), "destination id "+o.ToID)
	return []int{from, to}, err
}
