package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"curbside/internal/fault"
	"curbside/matcher/table"
)

// A compiler turns a parsed formula into steps. After its first error it goes
// on with nil in place of whatever is wrong.
type compiler struct {
	*Formula
	columns []Column
	depth   int
	err     error

	ofAttributes bool // see [CompileAttributeTest]
}

// fail records an error at a character of the source, and returns a step to go on with.
func (c *compiler) fail(at int, cause, remedy string) *step {
	if c.err == nil {
		c.err = errorAt(c.Source, at, cause, remedy)
	}
	return constant(nilKind, Empty, 0, nil)
}

func (c *compiler) compile(tree ast.Node) *step {
	at := tree.Location().From
	if c.depth >= MaxDepth || c.err != nil {
		cause := fmt.Sprintf("more than %d operations depend on each other", MaxDepth)
		return c.fail(at, cause, "Simplify it; x in [1, 2, 3] can stand for many comparisons.")
	}
	c.depth++
	n := c.compileNode(tree, at)
	c.depth--
	n.position = at
	if len(n.args) > 0 {
		n.position = min(at, n.args[0].position)
	}
	return n
}

func (c *compiler) compileNode(tree ast.Node, at int) *step {
	switch tree := tree.(type) {
	case *ast.NilNode:
		return constant(nilKind, Empty, 0, nil)
	case *ast.BoolNode:
		return constant(Truth, Known, oneIf(tree.Value), nil)
	case *ast.IntegerNode:
		return constant(Number, Known, float64(tree.Value), []byte(strconv.Itoa(tree.Value)))
	case *ast.FloatNode:
		return decimal(tree.Value)
	case *ast.StringNode:
		return constant(Text, Known, 0, append([]byte{}, tree.Value...))
	case *ast.IdentifierNode:
		return c.column(tree.Value, at)
	case *ast.MemberNode:
		env, _ := tree.Node.(*ast.IdentifierNode)
		if name, ok := tree.Property.(*ast.StringNode); ok && env != nil && env.Value == "$env" {
			return c.column(name.Value, at)
		}
	case *ast.UnaryNode:
		return c.unary(tree)
	case *ast.BinaryNode:
		return c.defaultForEmpty(c.binary(tree, at), tree.Operator)
	case *ast.ConditionalNode:
		return c.conditional(c.convert(Truth, c.compile(tree.Cond)), c.compile(tree.Exp1), c.compile(tree.Exp2))
	case *ast.BuiltinNode:
		return c.call(tree.Name, tree.Arguments, at)
	case *ast.CallNode:
		if name, ok := tree.Callee.(*ast.IdentifierNode); ok {
			return c.call(name.Value, tree.Arguments, at)
		}
	}
	cause := fault.Quote(tree.String()) + " is not something that a formula can use"
	return c.fail(at, cause, "Use columns, numbers, text in quotes, operators and functions.")
}

func decimal(value float64) *step {
	n := constant(Number, Known, value, table.AppendNumber(nil, value))
	n.whole = false
	return n
}

// Spelled returns how a formula names a column.
func Spelled(name string) string {
	if tree, err := parse(name); err == nil {
		if word, ok := tree.Node.(*ast.IdentifierNode); ok && word.Value == name {
			return name
		}
	}
	return "$env[" + strconv.Quote(name) + "]"
}

// column makes the step that reads a column by its name.
func (c *compiler) column(name string, at int) *step {
	names := make([]string, len(c.columns))
	for i, column := range c.columns {
		names[i] = column.Name
	}
	found := table.Named(names, name)
	switch {
	case len(found) > 1:
		return c.fail(at, "two columns are called "+fault.Quote(name), "Rename one of them in the file.")
	case found == nil && (strings.EqualFold(name, "null") || name == "None"):
		return c.fail(at, "there is no "+c.columnNoun()+" "+fault.Quote(name), "Write nil for an empty cell.")
	case found == nil:
		nearest := Spelled(fault.ClosestName(name, names))
		return c.fail(at, "there is no "+c.columnNoun()+" "+fault.Quote(name), "The nearest is "+nearest+"; text goes in quotes.")
	}
	index := found[0]
	if remedy := c.columns[index].Lacking; remedy != "" {
		return c.fail(at, "there is no "+c.columnNoun()+" "+fault.Quote(name)+" yet", remedy)
	}
	if !slices.Contains(c.Columns, index) {
		c.Columns = append(c.Columns, index)
	}
	column := &c.columns[index]
	read := func(n *step) *step {
		n.role = readsColumn
		n.columnIndex = index
		n.madeFrom = append([]int{index}, column.Origins...)
		return n
	}
	switch column.Kind {
	case Number:
		return read(columnNumbers(index))
	case Truth:
		return parseTruth(read(columnTexts(index, Cell)))
	}
	n := read(columnTexts(index, column.Kind))
	n.column = column
	n.retype = func(kind Kind) *step {
		if kind == Number {
			return read(columnNumbers(index))
		}
		return parseTruth(n)
	}
	return n
}

// convert returns n as a kind, which it must already be unless it is a cell or nil.
func (c *compiler) convert(kind Kind, n *step) *step {
	var converted *step
	switch {
	case n.kind == kind:
		return n
	case n.kind == nilKind:
		converted = constant(kind, Empty, 0, nil)
	case n.kind == Cell && kind == Text:
		converted = new(*n)
		converted.kind = Text
	case n.kind == Cell:
		converted = n.retype(kind)
	default:
		converted = constant(kind, Empty, 0, nil)
		c.fail(n.position, fmt.Sprintf("%s is needed, not %s", kind, n.kind), conversionRemedy(n.kind, kind))
	}
	converted.position = n.position
	return converted
}

// commonKind returns the kind that two values are compared or mixed as.
func commonKind(a, b *step) Kind {
	if a.kind == nilKind || a.kind == Cell && b.kind != nilKind {
		return b.kind
	}
	return a.kind
}

// oneOf makes a step that gives one of two values, of their common kind.
func (c *compiler) oneOf(role role, a, b *step, build func(kind Kind, a, b *step) *step) *step {
	buildAs := func(kind Kind) *step {
		a := c.convert(kind, a)
		b := c.convert(kind, b)
		n := build(kind, a, b)
		n.whole = a.whole && b.whole
		n.role = role
		return n
	}
	n := buildAs(commonKind(a, b))
	n.retype = buildAs
	return n
}

// conditional makes test ? yes : no.
func (c *compiler) conditional(test, yes, no *step) *step {
	const (
		testArg = iota
		yesArg
		noArg
	)
	return c.oneOf(branches, yes, no, func(kind Kind, yes, no *step) *step {
		return choiceStep(kind, func(args []Values, i int) (int, State) {
			switch {
			case args[testArg].States[i] == Failed:
				return noArg, Failed
			case args[testArg].True(i):
				return yesArg, Known
			}
			return noArg, Known // also for an empty test, as in SQL's CASE
		}, test, yes, no)
	})
}

// coalesce makes first ?? second.
func (c *compiler) coalesce(first, second *step) *step {
	return c.oneOf(fallsBack, first, second, func(kind Kind, first, second *step) *step {
		return choiceStep(kind, func(args []Values, i int) (int, State) {
			if args[0].States[i] == Empty {
				return 1, Known
			}
			return 0, Known
		}, first, second)
	})
}

// conversionRemedy says how to get from one kind of value to another.
func conversionRemedy(from, to Kind) string {
	switch {
	case from == Truth:
		return "x ? 1 : 0 makes a number of it."
	case to == Number:
		return "float(x) reads text as a number."
	case to == Text:
		return "string(x) writes a number as text."
	}
	return "Compare it with something, as in x > 0."
}
