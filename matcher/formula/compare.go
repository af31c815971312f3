package formula

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"curbside/internal/fault"
	"curbside/matcher/clock"
	"curbside/matcher/table"
)

// maxExactWhole is where a float64 stops holding every whole number.
const maxExactWhole = 1 << 53

// comparisons holds what each operator gives for less, equal and greater: 1 for true.
var comparisons = map[string][3]float64{
	"<": {1, 0, 0}, "<=": {1, 1, 0}, "==": {0, 1, 0}, "!=": {1, 0, 1}, ">=": {0, 1, 1}, ">": {0, 0, 1},
}

// comparedAsText reports whether a cell and another value are equal only if they
// are spelled the same. That is so for ids, and for numbers too long for a float64.
func comparedAsText(cell, other *step) bool {
	const exactDigits = 15
	if cell.kind != Cell {
		return false
	}
	isWholeLiteral := other.kind == Number && other.literal != nil && other.whole
	if cell.column != nil && cell.column.ID {
		return other.kind == Cell || isWholeLiteral
	}
	return isWholeLiteral && len(other.literal) > exactDigits
}

// asSpelled converts a step to text, and a written number to its spelling. other is what it is compared with.
func (c *compiler) asSpelled(n, other *step) *step {
	if n.kind == Number {
		return constant(Text, Known, 0, spellFor(other, n))
	}
	return c.convert(Text, n)
}

// hasSpelling reports whether a step reads a column that has [Column.Spell].
func (n *step) hasSpelling() bool { return n.column != nil && n.column.Spell != nil }

// spellFor returns a written value as a column spells it, if that is known.
func spellFor(cell, written *step) []byte {
	if written.kind != Number || !cell.hasSpelling() {
		return written.literal
	}
	return []byte(cell.column.Spell(string(written.literal)))
}

// idComparator compares an id with another value as text. A cell of the trips, such
// as 30.0, is first spelled as the id's column would spell it.
func idComparator(a, b *step) comparator {
	if a.kind != Cell || b.kind != Cell || a.hasSpelling() == b.hasSpelling() {
		return compareTexts
	}
	if b.hasSpelling() {
		a = b
	}
	spell := a.column.Spell
	return func(r *rowArgs) (int, State) {
		if bytes.Equal(r.text(0), r.text(1)) {
			return 0, Known
		}
		return cmp.Compare(spell(string(r.text(0))), spell(string(r.text(1)))), Known
	}
}

// checkWord reports a word that a column can never hold.
func (c *compiler) checkWord(n, word *step) {
	if n.column == nil || n.column.Words == nil || word.kind != Text || word.literal == nil {
		return
	}
	text := string(word.literal)
	if !slices.Contains(n.column.Words, text) {
		nearest := fault.ClosestName(text, n.column.Words)
		c.fail(word.position, n.column.Name+" is never "+fault.Quote(text), "The nearest is "+fault.Quote(nearest)+".")
	}
}

// A comparator compares a row's two arguments, giving -1, 0 or 1.
type comparator func(r *rowArgs) (int, State)

// comparisonStep makes the step of one of the comparisons.
func comparisonStep(operator string, compare comparator, a, b *step) *step {
	results := comparisons[operator]
	return strictStep(Truth, []*step{a, b}, func(r *rowArgs, out *Values) State {
		sign, state := compare(r)
		out.Numbers[r.row] = results[sign+1]
		return state
	})
}

func (c *compiler) compare(operator string, a, b *step) *step {
	if operator == "==" || operator == "!=" {
		return c.compareEquality(operator, a, b)
	}
	switch {
	case isCellAndQuoted(a, b, table.IsNumber):
		return comparisonStep(operator, compareNumbers, c.toNumber(a), c.toNumber(b))
	case isCellAndQuoted(a, b, clock.IsWritten):
		c.Times = true
		return comparisonStep(operator, timePairToCompare(a, b).compare, a, b)
	}
	return c.compareByKind(operator, a, b)
}

// isCellAndQuoted reports whether one step is a cell, and the other a text in quotes that passes a test.
func isCellAndQuoted(a, b *step, test func([]byte) bool) bool {
	if b.kind == Cell {
		a, b = b, a
	}
	return a.kind == Cell && b.kind == Text && b.literal != nil && test(b.literal)
}

// compareEquality makes == and !=.
func (c *compiler) compareEquality(operator string, a, b *step) *step {
	c.checkWord(a, b)
	c.checkWord(b, a)
	if a.kind == nilKind {
		a, b = b, a
	}
	switch {
	case b.kind == nilKind && operator == "==":
		return isEmpty(a)
	case b.kind == nilKind:
		return not(isEmpty(a))
	case comparedAsText(a, b) || comparedAsText(b, a):
		return comparisonStep(operator, idComparator(a, b), c.asSpelled(a, b), c.asSpelled(b, a))
	}
	return c.compareByKind(operator, a, b)
}

// compareByKind compares two values as their common kind.
func (c *compiler) compareByKind(operator string, a, b *step) *step {
	switch kind := commonKind(a, b); kind {
	case Cell:
		c.ComparesCells = true
		return comparisonStep(operator, timePairOf(a, b).compareCells, c.convert(Cell, a), c.convert(Cell, b))
	case Text, nilKind:
		return comparisonStep(operator, compareTexts, c.convert(Text, a), c.convert(Text, b))
	default:
		return comparisonStep(operator, compareNumbers, c.convert(kind, a), c.convert(kind, b))
	}
}

// compareNumbers is [cmp.Compare] with no branch to mispredict.
func compareNumbers(r *rowArgs) (int, State) {
	return int(oneIf(r.number(0) > r.number(1)) - oneIf(r.number(0) < r.number(1))), Known
}

func compareTexts(r *rowArgs) (int, State) { return bytes.Compare(r.text(0), r.text(1)), Known }

// compareCells compares two cells as numbers, times or text, whichever both are.
func (s timePair) compareCells(r *rowArgs) (int, State) {
	a, aState := r.parseAmount(r.text(0))
	b, bState := r.parseAmount(r.text(1))
	switch {
	case aState == Empty || bState == Empty:
		return 0, Empty
	case aState == Known && bState == Known && (a != b || math.Abs(a) < maxExactWhole):
		return cmp.Compare(a, b), Known
	case aState != bState || aState == Failed && table.IsNumber(r.text(0)):
		return 0, Failed
	case aState == Failed && clock.IsWritten(r.text(0)):
		return s.compare(r)
	}
	return compareTexts(r)
}

// in makes a in tree, for a list or a range.
func (c *compiler) in(a *step, tree ast.Node) *step {
	if bounds, ok := tree.(*ast.BinaryNode); ok && bounds.Operator == ".." {
		value := c.convert(Number, a)
		first := c.convert(Number, c.compile(bounds.Left))
		last := c.convert(Number, c.compile(bounds.Right))
		return truthStep(isWholeInRange, value, first, last)
	}
	const remedy = `Write it like x in ["CMT", "VTS"] or x in 7..9.`
	list, ok := tree.(*ast.ArrayNode)
	if !ok {
		return c.fail(tree.Location().From, "in needs a list or a range", remedy)
	}
	numbers := map[float64]bool{}
	texts := map[string]bool{}
	for _, item := range list.Nodes {
		n := c.compile(item)
		if n.literal == nil || a.kind != Cell && a.kind != n.kind {
			return c.fail(n.position, "the list must have plain numbers or texts, like the value that is looked for", remedy)
		}
		c.checkWord(a, n)
		if n.kind == Text || comparedAsText(a, n) {
			texts[string(spellFor(a, n))] = true
		} else {
			value, _ := table.Number(n.literal)
			numbers[value] = true
		}
	}
	if len(texts) == 0 && a.kind != Text {
		return truthStep(func(r *rowArgs) bool { return numbers[r.number(0)] }, c.convert(Number, a))
	}
	if len(numbers) == 0 {
		return truthStep(func(r *rowArgs) bool { return texts[string(r.text(0))] }, c.convert(Text, a))
	}
	return truthStep(func(r *rowArgs) bool {
		value, state := r.parseAmount(r.text(0))
		return texts[string(r.text(0))] || state == Known && numbers[value]
	}, c.convert(Text, a))
}

func isWholeInRange(r *rowArgs) bool {
	v := r.number(0)
	return v >= r.number(1) && v <= r.number(2) && v == math.Trunc(v)
}
