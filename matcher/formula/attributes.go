package formula

// CompileAttributeTest is [CompileTest] for the named attributes of roads or
// places. Most have only some of those, so an empty cell is no unknown value: it
// differs from everything, and passes no other test. tunnel != "yes" is thus true
// of a road that says nothing of tunnels.
func CompileAttributeTest(source string, names []string) (*Formula, error) {
	c := &compiler{Formula: &Formula{Source: source}, ofAttributes: true}
	for _, name := range names {
		c.columns = append(c.columns, Column{Name: name, Kind: Cell})
	}
	return c.compileSource(true)
}

// defaultForEmpty makes a test of an empty attribute false, or true if the operator is !=.
func (c *compiler) defaultForEmpty(test *step, operator string) *step {
	if !c.ofAttributes || test.kind != Truth {
		return test
	}
	return c.coalesce(test, constant(Truth, Known, oneIf(operator == "!="), nil))
}

// negate makes !operand.
func (c *compiler) negate(operand *step) *step {
	test := c.convert(Truth, operand)
	if c.ofAttributes {
		test = c.coalesce(test, constant(Truth, Known, 0, nil))
	}
	return not(test)
}

// columnNoun is what the compiler's errors call a column.
func (c *compiler) columnNoun() string {
	if c.ofAttributes {
		return "attribute"
	}
	return "column"
}
