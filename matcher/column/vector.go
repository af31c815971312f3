package column

import (
	"math"
	"slices"
	"strconv"

	"curbside/internal/digits"
	"curbside/matcher/table"
)

// A Vector holds one column's values for the rows of a batch, whether or not
// the filter keeps them. It is valid until the batch is filled again, and is
// for one goroutine at a time.
type Vector interface {
	// AppendText appends a row's value as CSV spells it, without quotes. It
	// appends nothing for an empty cell.
	AppendText(text []byte, row int) []byte
	// Texts sets cells to the text of every row. Text that has to be made is
	// appended to buffer, which is returned. The texts must not be changed.
	Texts(cells [][]byte, buffer []byte) []byte
	// Numbers sets numbers to every row's value, or to NaN where that is empty
	// or is not certainly a number.
	Numbers(numbers []float64)
}

// Resize returns a slice of length n that reuses the memory of values if it
// can. Its elements are not cleared.
//
//nolint:forbidigo // E is a type parameter, so each use has a precise type
func Resize[S ~[]E, E any](values S, n int) S { return slices.Grow(values[:0], n)[:n] }

// FormatAll implements [Vector.Texts] by [Vector.AppendText].
func FormatAll(v Vector, cells [][]byte, buffer []byte) []byte {
	for row := range cells {
		start := len(buffer)
		buffer = v.AppendText(buffer, row)
		cells[row] = buffer[start:]
	}
	return buffer
}

// ParseAll implements [Vector.Numbers] by [Vector.AppendText].
func ParseAll(v Vector, numbers []float64) {
	var text []byte
	for row := range numbers {
		text = v.AppendText(text[:0], row)
		numbers[row], _ = table.Number(text)
	}
}

// NoDistance is the empty cell of a [Centimetres].
const NoDistance = math.MaxUint32

// Centimetres is a vector of distances, which are written and read as metres.
type Centimetres struct{ Values []uint32 }

// AppendMetres appends a distance as metres with two decimals.
func AppendMetres(text []byte, centimetres uint32) []byte {
	return digits.AppendHundredths(text, uint64(centimetres))
}

// AppendText implements [Vector].
func (v *Centimetres) AppendText(text []byte, row int) []byte {
	if v.Values[row] == NoDistance {
		return text
	}
	return AppendMetres(text, v.Values[row])
}

// Texts implements [Vector].
func (v *Centimetres) Texts(cells [][]byte, buffer []byte) []byte { return FormatAll(v, cells, buffer) }

// Numbers implements [Vector].
func (v *Centimetres) Numbers(numbers []float64) {
	for row, centimetres := range v.Values {
		numbers[row] = float64(centimetres) / 100
		if centimetres == NoDistance {
			numbers[row] = math.NaN()
		}
	}
}

// Floats is a vector of numbers, in which NaN is an empty cell. Its column may
// be declared [table.Whole] if none of them has decimals.
type Floats struct{ Values []float64 }

// AppendText implements [Vector].
func (v *Floats) AppendText(text []byte, row int) []byte {
	if math.IsNaN(v.Values[row]) {
		return text
	}
	return table.AppendNumber(text, v.Values[row])
}

// Texts implements [Vector].
func (v *Floats) Texts(cells [][]byte, buffer []byte) []byte { return FormatAll(v, cells, buffer) }

// Numbers implements [Vector].
func (v *Floats) Numbers(numbers []float64) { copy(numbers, v.Values) }

// Nulls marks the empty cells of a vector. It may be nil if there are none.
type Nulls []bool

// Has reports whether a row's cell is empty.
func (n Nulls) Has(row int) bool { return n != nil && n[row] }

// Integers is a vector of whole numbers.
type Integers struct {
	Values []int64
	Nulls  Nulls
}

// AppendText implements [Vector].
func (v *Integers) AppendText(text []byte, row int) []byte {
	if v.Nulls.Has(row) {
		return text
	}
	return strconv.AppendInt(text, v.Values[row], 10)
}

// Texts implements [Vector].
func (v *Integers) Texts(cells [][]byte, buffer []byte) []byte { return FormatAll(v, cells, buffer) }

// Numbers implements [Vector].
func (v *Integers) Numbers(numbers []float64) {
	for row, value := range v.Values {
		numbers[row] = float64(value)
		if v.Nulls.Has(row) {
			numbers[row] = math.NaN()
		}
	}
}

// Booleans is a vector of true and false.
type Booleans struct {
	Values []bool
	Nulls  Nulls
}

// AppendText implements [Vector].
func (v *Booleans) AppendText(text []byte, row int) []byte {
	if v.Nulls.Has(row) {
		return text
	}
	return strconv.AppendBool(text, v.Values[row])
}

// Texts implements [Vector].
func (v *Booleans) Texts(cells [][]byte, buffer []byte) []byte { return FormatAll(v, cells, buffer) }

// Numbers implements [Vector].
func (v *Booleans) Numbers(numbers []float64) { ParseAll(v, numbers) }

// Strings is a vector of texts, in which one of length 0 is an empty cell.
type Strings struct{ Values [][]byte }

// AppendText implements [Vector].
func (v *Strings) AppendText(text []byte, row int) []byte { return append(text, v.Values[row]...) }

// Texts implements [Vector].
func (v *Strings) Texts(cells [][]byte, buffer []byte) []byte {
	copy(cells, v.Values)
	return buffer
}

// Numbers implements [Vector].
func (v *Strings) Numbers(numbers []float64) { ParseAll(v, numbers) }
