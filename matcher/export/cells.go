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

var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true}

// isFormula reports whether a spreadsheet would run value instead of showing it.
func isFormula(value []byte) bool {
	return len(value) > 0 && startsFormula[value[0]] && !table.IsNumber(bytes.TrimSpace(value))
}

// value adds a cell that says value.
func (c *cells) value(value []byte) {
	if c.needsGuard(value) {
		value = append([]byte("'"), value...)
	}
	c.text = table.AppendCell(c.text, value)
}

// field adds a cell that says what a raw field of the input says, in the
// field's own quotes if it has them.
func (c *cells) field(raw []byte) {
	if !table.WellQuoted(raw) {
		c.value(table.Text(raw))
		return
	}
	if c.text = append(c.text, '"'); c.needsGuard(raw[1 : len(raw)-1]) {
		c.text = append(c.text, '\'')
	}
	c.text = append(c.text, raw[1:]...)
}

// needsGuard reports whether value must have an apostrophe, and counts it if so.
func (c *cells) needsGuard(value []byte) bool {
	if c.verbatim || !isFormula(value) {
		return false
	}
	c.guarded++
	return true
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
