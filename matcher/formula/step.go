package formula

import (
	"bytes"
	"math"

	"curbside/internal/bit"
	"curbside/matcher/table"
)

// A step is one operation of a compiled formula. It works on all the rows at once.
type step struct {
	kind     Kind
	whole    bool // its numbers have no decimals
	position int  // in the source
	args     []*step
	// fill sets out, whose states start as Known, from the values of args.
	fill func(e *Evaluator, out *Values, args []Values)

	column  *Column          // if it is no more than a column
	literal []byte           // how it is spelled, if it is no more than a number or a text
	retype  func(Kind) *step // makes the step that reads a Cell as a Number or a Truth

	role        role
	columnIndex int   // the column, if its role is readsColumn
	madeFrom    []int // that column, and its origins if it is computed
	local       bool  // its values are taken from a local clock, and so need no zone again
}

// maxText is the longest text that a formula makes, in bytes.
const maxText = 10_000

// rowArgs gives a strict step one row's arguments, all of which have values.
type rowArgs struct {
	*Evaluator
	args []Values
	row  int
}

func (r *rowArgs) number(arg int) float64 { return r.args[arg].Numbers[r.row] }
func (r *rowArgs) text(arg int) []byte    { return r.args[arg].Texts[r.row] }

// strictStep makes a step that has a value only where all its arguments have one.
func strictStep(kind Kind, args []*step, set func(r *rowArgs, out *Values) State) *step {
	return &step{kind: kind, args: args, fill: func(e *Evaluator, out *Values, args []Values) {
		for _, arg := range args {
			for i, state := range arg.States {
				out.States[i] = max(out.States[i], state)
			}
		}
		r := &rowArgs{Evaluator: e, args: args}
		for i, state := range out.States {
			if state == Known {
				r.row = i
				out.States[i] = set(r, out)
			}
		}
	}}
}

// numberStep makes a strict step that fails where its result is not finite.
func numberStep(value func(r *rowArgs) float64, args ...*step) *step {
	return strictStep(Number, args, func(r *rowArgs, out *Values) State {
		v := value(r)
		out.Numbers[r.row] = v
		if math.Abs(v) <= math.MaxFloat64 {
			return Known
		}
		return Failed
	})
}

func markWhole(n *step) *step {
	n.whole = true
	return n
}

// truthStep makes a strict step that gives true or false.
func truthStep(value func(r *rowArgs) bool, args ...*step) *step {
	return strictStep(Truth, args, func(r *rowArgs, out *Values) State {
		out.Numbers[r.row] = oneIf(value(r))
		return Known
	})
}

// oneIf gives 1 for true and 0 for false.
func oneIf(condition bool) float64 { return float64(bit.Of(condition)) }

// textStep makes a strict step from a function that appends its result.
func textStep(value func(r *rowArgs, buffer []byte) []byte, args ...*step) *step {
	return strictStep(Text, args, func(r *rowArgs, out *Values) State {
		from := len(r.buffer)
		r.buffer = value(r, r.buffer)
		if len(r.buffer)-from > maxText {
			r.buffer = r.buffer[:from]
			return Failed
		}
		out.Texts[r.row] = r.buffer[from:]
		return Known
	})
}

// constant makes a step with one value for every row.
func constant(kind Kind, state State, value float64, spelled []byte) *step {
	fill := func(_ *Evaluator, out *Values, _ []Values) {
		setAll(out.States, state)
		if kind.inNumbers() {
			setAll(out.Numbers, value)
		} else {
			setAll(out.Texts, spelled)
		}
	}
	return &step{kind: kind, literal: spelled, whole: value == math.Trunc(value), fill: fill}
}

func setAll[T State | float64 | []byte](values []T, value T) {
	for i := range values {
		values[i] = value
	}
}

// stateOfUnreadable gives the state of a cell that is not the number or the time that is needed.
func stateOfUnreadable(cell []byte) State {
	if table.IsNull(cell) {
		return Empty
	}
	return Failed
}

// columnTexts makes the step that reads a column as text.
func columnTexts(column int, kind Kind) *step {
	return &step{kind: kind, fill: func(e *Evaluator, out *Values, _ []Values) {
		e.rows.Texts(column, out.Texts)
		for i, cell := range out.Texts {
			if len(cell) == 0 {
				out.States[i] = Empty
			}
		}
	}}
}

// columnNumbers makes the step that reads a column as numbers.
func columnNumbers(column int) *step {
	return &step{kind: Number, fill: func(e *Evaluator, out *Values, _ []Values) {
		e.rows.Numbers(column, out.Numbers)
		for i, v := range out.Numbers {
			if math.IsNaN(v) {
				out.Numbers[i], out.States[i] = e.parseAmount(e.rows.Cell(column, i))
			}
		}
	}}
}

func parseNumber(n *step) *step {
	return strictStep(Number, []*step{n}, func(r *rowArgs, out *Values) (state State) {
		out.Numbers[r.row], state = r.parseAmount(r.text(0))
		return state
	})
}

// truthWords are the ways to spell true and false in a cell, in any letter case.
var truthWords = []struct {
	text  []byte
	value bool
}{
	{text: []byte("false")}, {text: []byte("true"), value: true},
	{text: []byte("0")}, {text: []byte("1"), value: true},
	{text: []byte("n")}, {text: []byte("y"), value: true},
	{text: []byte("no")}, {text: []byte("yes"), value: true},
}

func parseTruth(n *step) *step {
	return strictStep(Truth, []*step{n}, func(r *rowArgs, out *Values) State {
		for _, word := range truthWords {
			if bytes.EqualFold(r.text(0), word.text) {
				out.Numbers[r.row] = oneIf(word.value)
				return Known
			}
		}
		return stateOfUnreadable(r.text(0))
	})
}

// choiceStep makes a step that takes each row from the argument that pick names,
// or else gives it the state.
func choiceStep(kind Kind, pick func(args []Values, i int) (arg int, state State), args ...*step) *step {
	return &step{kind: kind, args: args, fill: func(_ *Evaluator, out *Values, args []Values) {
		inNumbers := kind.inNumbers()
		for i := range out.States {
			arg, state := pick(args, i)
			out.States[i] = max(state, args[arg].States[i])
			if out.States[i] != Known {
				continue
			}
			if inNumbers {
				out.Numbers[i] = args[arg].Numbers[i]
			} else {
				out.Texts[i] = args[arg].Texts[i]
			}
		}
	}}
}

// logicalStep makes && if decisive is 0, and || if it is 1. As in SQL, a side
// that has that value decides the result, even if the other has no value.
func logicalStep(decisive float64, a, b *step) *step {
	return &step{kind: Truth, args: []*step{a, b}, fill: func(_ *Evaluator, out *Values, args []Values) {
		a, b := &args[0], &args[1]
		for i := range out.States {
			if a.States[i] == Known && a.Numbers[i] == decisive || b.States[i] == Known && b.Numbers[i] == decisive {
				out.Numbers[i] = decisive
			} else {
				out.Numbers[i] = 1 - decisive
				out.States[i] = max(a.States[i], b.States[i])
			}
		}
	}}
}

// isEmpty makes n == nil.
func isEmpty(n *step) *step {
	return &step{kind: Truth, role: testsForNil, args: []*step{n}, fill: func(_ *Evaluator, out *Values, args []Values) {
		for i, state := range args[0].States {
			isNullWord := state == Known && n.kind == Cell && table.IsNull(args[0].Texts[i])
			out.Numbers[i] = oneIf(state == Empty || isNullWord)
			if state == Failed {
				out.States[i] = Failed
			}
		}
	}}
}

func not(n *step) *step { return truthStep(func(r *rowArgs) bool { return r.number(0) == 0 }, n) }
