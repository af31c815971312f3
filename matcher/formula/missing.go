package formula

import "slices"

// A role is how a step treats columns that a table lacks.
type role uint8

const (
	needsAll    role = iota // it has no value if an argument has none
	readsColumn             // it is a column
	fallsBack               // a ?? b
	testsForNil             // a == nil
	branches                // test ? a : b
)

// MissingColumn returns a column that the formula needs and a table does not have,
// so that no row of it could get a proper value. A column is not needed if ??
// stands in for it, or if the formula tests it for nil.
func (f *Formula) MissingColumn(has func(column int) bool) (column int, found bool) {
	tested := f.root.testedForNil(false)
	return f.root.missingColumn(func(column int) bool { return has(column) || slices.Contains(tested, column) })
}

func (n *step) missingColumn(has func(column int) bool) (column int, found bool) {
	switch n.role {
	case readsColumn:
		return n.columnIndex, !has(n.columnIndex)
	case fallsBack:
		if _, found := n.args[1].missingColumn(has); !found {
			return 0, false
		}
		return n.args[0].missingColumn(has)
	case branches:
		if test := n.args[0]; test.testedForNil(false) != nil {
			return test.missingColumn(has)
		}
	}
	for _, arg := range n.args {
		if column, found := arg.missingColumn(has); found {
			return column, true
		}
	}
	return 0, false
}

// testedForNil returns the columns that a step reads inside a comparison with nil.
// within says that the step itself is inside one.
func (n *step) testedForNil(within bool) (columns []int) {
	if within && n.role == readsColumn {
		return []int{n.columnIndex}
	}
	for _, arg := range n.args {
		columns = append(columns, arg.testedForNil(within || n.role == testsForNil)...)
	}
	return columns
}
