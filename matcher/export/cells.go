package export

import (
	"bytes"
	"strings"

	"curbside/matcher/table"
)

// cells builds CSV text one cell at a time.
type cells struct {
	text     []byte
	verbatim bool
	guarded  int64 // cells given an apostrophe
}

var (
	startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true}
	needsQuotes   = [256]bool{',': true, '"': true, '\n': true, '\r': true}
)

// isFormula reports whether a spreadsheet would run value instead of showing it.
func isFormula(value []byte) bool {
	return len(value) > 0 && startsFormula[value[0]] && !table.IsNumber(bytes.TrimSpace(value))
}

// value adds a cell that says value.
func (c *cells) value(value []byte) {
	quoted := false
	for _, b := range value {
		quoted = quoted || needsQuotes[b]
	}
	if quoted {
		c.text = append(c.text, '"')
	}
	c.guard(value)
	if !quoted {
		c.text = append(c.text, value...)
		return
	}
	for _, b := range value {
		if c.text = append(c.text, b); b == '"' {
			c.text = append(c.text, '"')
		}
	}
	c.text = append(c.text, '"')
}

// field adds a cell that says what a raw field of the input says, in the
// field's own quotes if it has them.
func (c *cells) field(raw []byte) {
	if !table.WellQuoted(raw) {
		c.value(table.Text(raw))
		return
	}
	c.text = append(c.text, '"')
	c.guard(raw[1 : len(raw)-1])
	c.text = append(c.text, raw[1:]...)
}

func (c *cells) guard(value []byte) {
	if !c.verbatim && isFormula(value) {
		c.text = append(c.text, '\'')
		c.guarded++
	}
}

// ForPasting returns value as a cell of tab-separated text that a spreadsheet
// shows as it is.
func ForPasting(value string) string {
	if isFormula([]byte(value)) {
		value = "'" + value
	}
	if strings.ContainsAny(value, "\t\r\n\"") {
		return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}
	return value
}
