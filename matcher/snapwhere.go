package matcher

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/formula"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// SnapAttributes returns the names that a [Snap]'s formula can use on a network.
// The last is that of the edges' own ids, if the file has those.
func SnapAttributes(n *network.Network) []string {
	names := slices.Clone(testedAttributes(n).Names)
	if n.EdgeIDName != "" {
		names = append(names, n.EdgeIDName)
	}
	return names
}

// testedAttributes returns the attributes that a [Snap]'s formula reads.
func testedAttributes(n *network.Network) *network.Attributes {
	if len(n.Edges) == 0 {
		return &n.NodeAttributes
	}
	return &n.EdgeAttributes
}

// OneOf returns the formula for a [Snap] that passes what has one of some values
// of an attribute. The value "" stands for having none.
func OneOf(attribute string, values []string) string {
	name := formula.Spelled(attribute)
	var quoted []string
	for _, value := range values {
		if value != "" {
			quoted = append(quoted, strconv.Quote(value))
		}
	}
	listed := name + " in [" + strings.Join(quoted, ", ") + "]"
	switch {
	case len(quoted) == len(values):
		return listed
	case len(quoted) == 0:
		return name + " == nil"
	}
	return listed + " || " + name + " == nil"
}

func compileSnapWhere(n *network.Network, source string) (*formula.Formula, error) {
	names := SnapAttributes(n)
	if len(names) == 0 {
		return nil, &fault.Error{
			File:   n.Path,
			Cause:  "this network has no attributes for the formula " + fault.Quote(source),
			Remedy: "Use a form of it that keeps them, such as GraphML or OSM.",
		}
	}
	return formula.CompileAttributeTest(source, names)
}

// maxCombinations is the most ways in which the lists of one node or edge are tried.
const maxCombinations = 10_000

// passingItems reports for each edge whether it passes a formula, or for each node
// if the network has no edges. An edge that was joined from several ways has a
// list of their values, and must pass with every one of them.
func passingItems(n *network.Network, source string) ([]bool, error) {
	test, err := compileSnapWhere(n, source)
	if err != nil {
		return nil, err
	}
	tester := attributeTester{network: n, test: test, names: SnapAttributes(n)}
	tester.cells = make([][][]byte, len(tester.names))
	count := len(n.Edges)
	if count == 0 {
		count = len(n.IDs)
	}
	passes := slices.Repeat([]bool{true}, count)
	const batchRows = 4096
	for item := range count {
		if err := tester.add(item); err != nil {
			return nil, err
		}
		if tester.Len() < batchRows && item < count-1 {
			continue
		}
		if err := tester.flush(passes); err != nil {
			return nil, err
		}
	}
	return passes, nil
}

// An attributeTester gathers the attributes of some nodes or edges as rows, and
// works out a formula on them. It implements [formula.Rows].
type attributeTester struct {
	network   *network.Network
	names     []string // by attribute
	test      *formula.Formula
	evaluator formula.Evaluator

	items []int      // the node or edge of each row
	cells [][][]byte // by attribute, and then by row; only those that the formula names
	lists [][]string // memory for add
}

// add adds a row for each combination of the values of a node or edge.
func (t *attributeTester) add(item int) error {
	t.lists = t.lists[:0]
	combinations := 1
	for _, attribute := range t.test.Columns {
		values := t.values(item, attribute)
		if len(values) == 0 {
			values = []string{""}
		}
		t.lists = append(t.lists, values)
		combinations *= len(values)
		if combinations > maxCombinations {
			return t.errorAt(item, fmt.Sprintf("its lists have more than %d combinations", maxCombinations), "Test fewer attributes.")
		}
	}
	for combination := range combinations {
		t.items = append(t.items, item)
		rest := combination
		for i, attribute := range t.test.Columns {
			values := t.lists[i]
			t.cells[attribute] = append(t.cells[attribute], table.Trim([]byte(values[rest%len(values)])))
			rest /= len(values)
		}
	}
	return nil
}

// values returns what a node or an edge has under one of the [SnapAttributes].
func (t *attributeTester) values(item, attribute int) []string {
	attributes := testedAttributes(t.network)
	if attribute == len(attributes.Names) {
		return []string{t.network.EdgeID(item)}
	}
	return attributes.Values(item, attribute)
}

// flush clears passes for each node or edge that has a row that does not pass, and drops the rows.
func (t *attributeTester) flush(passes []bool) error {
	values := t.evaluator.Run(t.test, t)
	for row, item := range t.items {
		if values.States[row] == formula.Failed {
			return t.failure(row)
		}
		if !values.True(row) {
			passes[item] = false
		}
	}
	t.items = t.items[:0]
	for attribute := range t.cells {
		t.cells[attribute] = t.cells[attribute][:0]
	}
	return nil
}

// failure explains a row for which the formula cannot be worked out. Leaving that
// road out, or in, would change the matches unseen.
func (t *attributeTester) failure(row int) error {
	var values []string
	for _, attribute := range t.test.Columns {
		values = append(values, t.names[attribute]+" is "+fault.Quote(string(t.cells[attribute][row])))
	}
	cause := "the formula " + fault.Quote(t.test.Source) + " cannot be worked out"
	if values != nil {
		cause += " where " + strings.Join(values, " and ")
	}
	return t.errorAt(t.items[row], cause, `Compare such values as text, as in maxspeed in ["20 mph", "25 mph"] or tunnel == nil.`)
}

func (t *attributeTester) errorAt(item int, cause, remedy string) error {
	n := t.network
	if len(n.Edges) == 0 {
		return &fault.Error{File: n.Path, Cause: "at node " + n.IDs[item] + ", " + cause, Remedy: remedy}
	}
	return &fault.Error{File: n.EdgeFile(), Cause: "at edge " + n.EdgeID(item) + ", " + cause, Remedy: remedy}
}

func (t *attributeTester) Len() int { return len(t.items) }

func (t *attributeTester) Texts(attribute int, texts [][]byte) { copy(texts, t.cells[attribute]) }

func (t *attributeTester) Numbers(attribute int, numbers []float64) {
	column.ParseAll(&column.Strings{Values: t.cells[attribute]}, numbers)
}

func (t *attributeTester) Cell(attribute, row int) []byte { return t.cells[attribute][row] }

func (*attributeTester) Grouping() byte { return ',' }

func (*attributeTester) Moment(text []byte, _ int, _ *formula.TimeSource) clock.Moment {
	var unknownOrder clock.DateOrder
	return clock.ParseMoment(text, unknownOrder)
}

// NeedZone takes a time in UTC as it is, since a network has no time zone.
func (*attributeTester) NeedZone([]byte) {}
