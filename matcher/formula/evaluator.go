package formula

import (
	"strconv"

	"curbside/matcher/column"
	"curbside/matcher/table"
)

// A State says whether a row has a value. An operation on several values gets the highest of their states.
type State uint8

// The states.
const (
	Known  State = iota
	Empty        // SQL's NULL
	Failed       // text where a number or a time is needed, or a division by zero
)

// Values hold one value for each row.
type Values struct {
	States  []State
	Numbers []float64 // for a Number, or 0 and 1 for a Truth
	Texts   [][]byte  // for a Cell or a Text
}

// True reports whether row i of a [Truth] is known to be true.
func (v *Values) True(i int) bool { return v.States[i] == Known && v.Numbers[i] != 0 }

// An Evaluator works out formulas, reusing its memory. It is for one
// goroutine at a time. The zero value is ready to use.
type Evaluator struct {
	rows     Rows
	grouping byte // the mark that may separate thousands
	stack    []Values
	buffer   []byte // the texts that functions have made
}

// Run works a formula out. The values last until the evaluator runs again.
func (e *Evaluator) Run(f *Formula, rows Rows) *Values {
	e.rows = rows
	e.buffer = e.buffer[:0]
	e.grouping = rows.Grouping()
	e.run(f.root, 0)
	return &e.stack[0]
}

// run leaves a step's values at a place in the stack, and uses the places above it.
func (e *Evaluator) run(n *step, at int) {
	for len(e.stack) <= at {
		e.stack = append(e.stack, Values{})
	}
	for i, arg := range n.args {
		e.run(arg, at+1+i)
	}
	out := &e.stack[at]
	size := e.rows.Len()
	out.States = column.Resize(out.States, size)
	clear(out.States)
	if n.kind.inNumbers() {
		out.Numbers = column.Resize(out.Numbers, size)
	} else {
		out.Texts = column.Resize(out.Texts, size)
	}
	n.fill(e, out, e.stack[at+1:][:len(n.args)])
}

// Append writes row i of values of a kind, or nothing if it has no value.
func (v *Values) Append(text []byte, kind Kind, i int) []byte {
	switch {
	case v.States[i] != Known:
		return text
	case kind == Number:
		return table.AppendNumber(text, v.Numbers[i])
	case kind != Truth:
		return append(text, v.Texts[i]...)
	}
	return strconv.AppendBool(text, v.Numbers[i] != 0)
}
