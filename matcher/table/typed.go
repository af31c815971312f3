package table

import (
	"context"
	"math"
	"slices"
	"time"
)

// A TypedColumn is one column of a block from a format that stores values and
// not text, such as Parquet. It makes text only for the cells that are asked
// for. It is for one goroutine at a time.
type TypedColumn interface {
	// Raw returns a row's value as a field of CSV. A null is empty, and an
	// empty text is a pair of quotes.
	Raw(row int) []byte
	// AppendRaw appends a row's Raw to text.
	AppendRaw(text []byte, row int) []byte
	// RawColumn sets fields to every row's Raw.
	RawColumn(fields [][]byte)
	// IsNumeric reports whether the values are stored as numbers.
	IsNumeric() bool
	// Numbers sets values to the [Number] of every row's Raw.
	Numbers(values []float64)
	// Timestamp returns a row's time as a count from 1970-01-01 00:00. It
	// returns false if the row has to be read from its text instead.
	Timestamp(row int) (sinceEpoch time.Duration, ok bool)
}

// A TypedSource gives a table's rows as typed columns.
type TypedSource interface {
	// Next reads the next rows, or returns 0 at the end. A column that was not
	// wanted is nil. It may reuse the memory of old, which an earlier call returned.
	Next(ctx context.Context, old []TypedColumn) (columns []TypedColumn, rows int, err error)
	// Close releases the source. It is called once the scan has ended.
	Close()
}

// UseTyped makes the reader's scan take its rows from a typed source, and not
// from the text that gave the header. The first row counts as line 2.
func (r *Reader) UseTyped(source TypedSource) {
	r.file = nil
	r.stream = nil
	r.typed = source
	r.line = 2
}

// LoadTyped makes b the block at span, given its columns.
func (b *Block) LoadTyped(columns []TypedColumn, span Span) {
	b.setTyped(columns, span.Rows)
	b.span = span
}

func (b *Block) setTyped(columns []TypedColumn, rows int) {
	isAsBefore := b.IsTyped() && len(b.typed) == len(columns) && len(b.rows) == rows
	b.typed = columns
	b.text = nil
	b.lines = rows
	if isAsBefore {
		return
	}
	b.rows = slices.Grow(b.rows[:0], rows)[:rows]
	for i := range b.rows {
		b.rows[i] = row{width: uint32(len(columns)), line: uint32(i)}
	}
}

// IsTyped reports whether the block holds typed columns, and not delimited text.
func (b *Block) IsTyped() bool { return b.typed != nil }

// Typed returns a column's typed values. It is nil in a block of text, and for
// a column that was not read.
func (b *Block) Typed(column int) TypedColumn {
	if column < 0 || column >= len(b.typed) {
		return nil
	}
	return b.typed[column]
}

func (b *Block) typedRaw(i, column int) []byte {
	values := b.Typed(column)
	if values == nil {
		return nil
	}
	return values.Raw(i)
}

func (b *Block) typedTexts(cells [][]byte, column int) {
	values := b.Typed(column)
	if values == nil {
		clear(cells)
		return
	}
	values.RawColumn(cells)
	for i, raw := range cells {
		if len(raw) > 0 && raw[0] == '"' {
			cells[i] = unquoted(raw)
		}
	}
}

func (b *Block) typedNumbers(numbers []float64, column int) {
	if values := b.Typed(column); values != nil {
		values.Numbers(numbers)
		return
	}
	for i := range numbers {
		numbers[i] = math.NaN()
	}
}
