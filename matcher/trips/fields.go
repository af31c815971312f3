package trips

import (
	"math"

	"curbside/matcher/column"
	"curbside/matcher/table"
)

// Fields is a column of a block of the file's rows. The last column also takes the surplus
// fields of a malformed row, so that the row fits the header and loses no text.
type Fields struct {
	File  *File
	Rows  *table.Block
	Index int // -1 for a column that the file lacks, which is empty

	numbers []float64 // by row; empty until they are first asked for
}

// Set makes the fields those of a column in a block of a file's rows.
func (v *Fields) Set(file *File, rows *table.Block, index int) {
	*v = Fields{File: file, Rows: rows, Index: index, numbers: v.numbers[:0]}
}

func (v *Fields) isLast() bool { return v.Index == len(v.File.Header)-1 }

// Typed returns the column's stored values, or nil if it has only text.
func (v *Fields) Typed() table.TypedColumn { return v.Rows.Typed(v.Index) }

// Raw returns a row's field as the file spells it, without any surplus.
func (v *Fields) Raw(row int) []byte { return v.Rows.Raw(row, v.Index) }

// HasSurplus reports whether a row's cell takes fields from past the header's end.
func (v *Fields) HasSurplus(row int) bool {
	width := len(v.File.Header)
	return v.isLast() && v.Rows.Width(row) > width && v.Rows.Malformed(row, width)
}

// AnySurplus reports whether any row [Fields.HasSurplus].
func (v *Fields) AnySurplus() bool {
	if !v.isLast() {
		return false
	}
	for row := range v.Rows.Len() {
		if v.HasSurplus(row) {
			return true
		}
	}
	return false
}

// AppendText implements [column.Vector].
func (v *Fields) AppendText(text []byte, row int) []byte {
	text = append(text, table.Text(v.Raw(row))...)
	if !v.HasSurplus(row) {
		return text
	}
	for surplus := v.Index + 1; surplus < v.Rows.Width(row); surplus++ {
		text = append(text, v.File.Separator)
		text = append(text, table.Text(v.Rows.Raw(row, surplus))...)
	}
	return text
}

// Texts implements [column.Vector].
func (v *Fields) Texts(cells [][]byte, buffer []byte) []byte {
	v.Rows.Texts(cells, v.Index)
	if !v.isLast() {
		return buffer
	}
	for row := range cells {
		if v.HasSurplus(row) {
			start := len(buffer)
			buffer = v.AppendText(buffer, row)
			cells[row] = buffer[start:]
		}
	}
	return buffer
}

// Numbers implements [column.Vector]. It parses a block's text only once.
func (v *Fields) Numbers(numbers []float64) {
	switch {
	case v.Index < 0:
		column.ParseAll(v, numbers)
	case len(v.numbers) > 0:
		copy(numbers, v.numbers)
	default:
		v.File.Numbers(v.Rows, v.Index, numbers)
		v.numbers = append(v.numbers, numbers...)
	}
}

// Number is [Fields.Numbers] for one row.
func (v *Fields) Number(row int) float64 {
	raw := v.Raw(row)
	if v.File.MayBeGrouped(v.Index, table.Value(raw)) {
		return math.NaN()
	}
	number, _ := table.Number(raw)
	return number
}
