package export

import (
	"math"
	"strconv"
	"time"

	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/parquetfile"
	"curbside/matcher/parquetwrite"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

const day = 24 * time.Hour

// typedValues is a batch's kept rows as values of their columns' types, for the
// formats that have types. A date counts days from 1970, and a time microseconds.
// A column's type fits all its cells, so whatever cannot be read is a null.
type typedValues struct {
	columns []outputColumn
	rows    []int                 // the batch's kept ones
	values  []parquetwrite.Values // by column, with a value for each of rows

	texts   []textBuffer // by column
	numbers []float64
}

func newTypedValues(columns []outputColumn) typedValues {
	return typedValues{
		columns: columns,
		values:  make([]parquetwrite.Values, len(columns)),
		texts:   make([]textBuffer, len(columns)),
	}
}

// read sets the rows and the values to a batch's. They may point into it.
func (t *typedValues) read(b *batch) {
	t.rows = listKept(t.rows, b.kept)
	for index := range t.columns {
		t.readColumn(b, index)
	}
}

func (t *typedValues) readColumn(b *batch, index int) {
	c := &t.columns[index]
	values := &t.values[index]
	if stored := storedVector(b.vectors[index], c); stored != nil {
		stored.Values(values, t.rows)
		return
	}
	values.Dictionary = nil
	values.Nulls = column.Resize(values.Nulls, len(t.rows))
	clear(values.Nulls)
	labels, isLabels := b.vectors[index].(*column.Labels)
	switch {
	case c.keepsType():
		t.readStoredText(values, b.vectors[index].(*trips.Fields))
	case c.Type == table.Textual && isLabels:
		t.readLabels(values, labels, c.NeverEmpty)
	case c.Type == table.Textual:
		t.readTexts(values, b, index)
	default:
		values.Words = column.Resize(values.Words, len(t.rows))
		t.readWords(values, b, index)
	}
}

// storedVector returns the values of a column that comes from a Parquet file in the type that it keeps, or nil.
func storedVector(vector column.Vector, c *outputColumn) *parquetfile.Vector {
	if !c.keepsType() {
		return nil
	}
	stored, ok := vector.(*trips.Fields).Typed().(*parquetfile.Vector)
	if !ok || !stored.Type.Equal(c.stored) {
		return nil
	}
	return stored
}

// readStoredText reads a Parquet column that is written as text, as a geometry is,
// or for which this file has no values.
func (t *typedValues) readStoredText(values *parquetwrite.Values, fields *trips.Fields) {
	values.Bytes = column.Resize(values.Bytes, len(t.rows))
	for i, row := range t.rows {
		raw := fields.Raw(row)
		values.Bytes[i] = table.Text(raw)
		values.Nulls[i] = len(raw) == 0
	}
}

func (t *typedValues) readLabels(values *parquetwrite.Values, labels *column.Labels, neverEmpty bool) {
	values.Dictionary = labels.Dictionary
	values.Codes = column.Resize(values.Codes, len(t.rows))
	for i, row := range t.rows {
		code := labels.Codes[row]
		values.Codes[i] = code
		values.Nulls[i] = !neverEmpty && labels.Dictionary.Label(code) == ""
	}
}

func (t *typedValues) readTexts(values *parquetwrite.Values, b *batch, index int) {
	cells := t.texts[index].read(b.vectors[index], len(b.kept), t.rows)
	values.Bytes = column.Resize(values.Bytes, len(t.rows))
	for i, row := range t.rows {
		values.Bytes[i] = cells[row]
		values.Nulls[i] = len(cells[row]) == 0
	}
}

// readWords reads a column of numbers, times or booleans.
func (t *typedValues) readWords(values *parquetwrite.Values, b *batch, index int) {
	holds := t.columns[index].Type
	if integers, ok := b.vectors[index].(*column.Integers); ok && holds == table.Whole {
		for i, row := range t.rows {
			values.Words[i] = uint64(integers.Values[row])
			values.Nulls[i] = integers.Nulls.Has(row)
		}
		return
	}
	if holds == table.Decimal {
		t.readDecimals(values, b, index)
		return
	}
	cells := t.texts[index].read(b.vectors[index], len(b.kept), t.rows)
	for i, row := range t.rows {
		word, ok := parseWord(table.Trim(cells[row]), holds, b.dateOrder)
		values.Words[i] = word
		values.Nulls[i] = !ok
	}
}

// readDecimals parses a whole column at once.
func (t *typedValues) readDecimals(values *parquetwrite.Values, b *batch, index int) {
	vector := b.vectors[index]
	buffer := &t.texts[index]
	t.numbers = readNumbers(t.numbers, vector, len(b.kept), t.rows)
	for i, row := range t.rows {
		number := t.numbers[row]
		if math.IsNaN(number) {
			buffer.text = vector.AppendText(buffer.text[:0], row)
			parsed, ok := parseDecimal(table.Trim(buffer.text))
			number = parsed
			values.Nulls[i] = !ok
		}
		values.Words[i] = math.Float64bits(number)
	}
}

// parseWord returns the bits of a whole number, a boolean or a time, or false for a null.
func parseWord(cell []byte, holds table.Type, order clock.DateOrder) (word uint64, ok bool) {
	if len(cell) == 0 {
		return 0, false
	}
	switch holds {
	case table.Whole:
		n, ok := parseWhole(cell)
		return uint64(n), ok
	case table.Boolean: // true, false or a null word, in any letter case
		if cell[0] == 't' || cell[0] == 'T' {
			return 1, true
		}
		return 0, !table.IsNull(cell)
	}
	moment := clock.ParseMoment(cell, order)
	if holds == table.Date {
		return uint64(moment.Wall() / day), moment.Time != 0
	}
	return uint64(moment.Wall().Microseconds()), moment.Time != 0
}

func parseWhole(cell []byte) (n int64, ok bool) {
	if len(cell) == 1 && isDigit(cell[0]) { // the commonest case
		return int64(cell[0] - '0'), true
	}
	if n, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
		return n, true
	}
	number, kind := table.Number(cell)
	return int64(number), kind == table.Numeric
}

func parseDecimal(cell []byte) (number float64, ok bool) {
	number, kind := table.Number(cell)
	if kind == table.Other {
		infinity, err := strconv.ParseFloat(string(cell), 64) // from a Parquet file
		return infinity, err == nil
	}
	return number, kind == table.Numeric
}
