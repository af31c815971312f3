package formula

import (
	"bytes"
	"math"
	"regexp"

	"github.com/expr-lang/expr/ast"

	"curbside/internal/fault"
	"curbside/internal/portable"
)

func (c *compiler) unary(tree *ast.UnaryNode) *step {
	if tree.Operator == "!" || tree.Operator == "not" {
		return c.negate(c.compile(tree.Node))
	}
	if tree.Operator == "+" {
		return c.convert(Number, c.compile(tree.Node))
	}
	switch literal := tree.Node.(type) {
	case *ast.IntegerNode:
		return c.compile(&ast.IntegerNode{Value: -literal.Value})
	case *ast.FloatNode:
		return decimal(-literal.Value)
	}
	operand := c.convert(Number, c.compile(tree.Node))
	n := numberStep(func(r *rowArgs) float64 { return -r.number(0) }, operand)
	n.whole = operand.whole
	return n
}

var arithmetic = map[string]func(r *rowArgs) float64{
	"+":  func(r *rowArgs) float64 { return r.number(0) + r.number(1) },
	"-":  func(r *rowArgs) float64 { return r.number(0) - r.number(1) },
	"*":  func(r *rowArgs) float64 { return r.number(0) * r.number(1) },
	"/":  func(r *rowArgs) float64 { return r.number(0) / r.number(1) },
	"%":  func(r *rowArgs) float64 { return math.Mod(r.number(0), r.number(1)) },
	"^":  power,
	"**": power,
}

func power(r *rowArgs) float64 { return portable.Pow(r.number(0), r.number(1)) }

var searches = map[string]func(text, part []byte) bool{
	"contains":   bytes.Contains,
	"startsWith": bytes.HasPrefix,
	"endsWith":   bytes.HasSuffix,
}

func concatenate(r *rowArgs, buffer []byte) []byte {
	buffer = append(buffer, r.text(0)...)
	return append(buffer, r.text(1)...)
}

func (c *compiler) binary(tree *ast.BinaryNode, at int) *step {
	operator := tree.Operator
	a := c.compile(tree.Left)
	if operator == "in" {
		return c.in(a, tree.Right)
	}
	b := c.compile(tree.Right)
	if _, compares := comparisons[operator]; compares {
		return c.compare(operator, a, b)
	}
	switch {
	case operator == "&&" || operator == "and":
		return logicalStep(0, c.convert(Truth, a), c.convert(Truth, b))
	case operator == "||" || operator == "or":
		return logicalStep(1, c.convert(Truth, a), c.convert(Truth, b))
	case operator == "??":
		return c.coalesce(a, b)
	case operator == "matches":
		return c.matches(a, b)
	case operator == "+" && (a.kind == Text || b.kind == Text):
		return textStep(concatenate, c.convert(Text, a), c.convert(Text, b))
	case searches[operator] != nil:
		return c.search(searches[operator], a, b)
	case arithmetic[operator] != nil:
		return numberStep(arithmetic[operator], c.convert(Number, a), c.convert(Number, b))
	}
	return c.fail(at, fault.Quote(operator)+" does not belong here", "A range goes after in, as in hour(pickup_datetime) in 7..9.")
}

func (c *compiler) search(found func(text, part []byte) bool, a, b *step) *step {
	return truthStep(func(r *rowArgs) bool { return found(r.text(0), r.text(1)) }, c.convert(Text, a), c.convert(Text, b))
}

func (c *compiler) matches(a, b *step) *step {
	pattern, err := regexp.Compile(string(b.literal))
	if err != nil || b.literal == nil {
		return c.fail(b.position, "matches needs a regular expression in quotes", `Write one like "^(CMT|VTS)$".`)
	}
	return truthStep(func(r *rowArgs) bool { return pattern.Match(r.text(0)) }, c.convert(Text, a))
}
