package parquetfile

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"

	"curbside/matcher/column"
	"curbside/matcher/parquettype"
	"curbside/matcher/parquetwrite"
	"curbside/matcher/table"
)

// A Vector is one column of a block, with its values as the file stores them.
// It implements [table.TypedColumn].
type Vector struct {
	Type parquettype.Type

	// These are by row. A column has either words or bytes, which mean nothing in a null row.
	nulls []bool   // empty if no row is null
	words []uint64 // the bits of numbers and booleans; 32 bits are extended by their sign
	bytes [][]byte

	// If every value came from a small dictionary, codes are their indexes in it, and bytes is empty.
	dictionary *dictionary
	codes      []int32
	fields     *column.Spellings // the dictionary's, once they are needed

	buffer []byte // holds bytes, and the text that has been made
}

func (v *Vector) isNull(row int) bool { return len(v.nulls) > 0 && v.nulls[row] }

// value returns a row's value, which is not null. kind is the column's physical type.
func (v *Vector) value(kind parquet.Kind, row int) parquet.Value {
	switch kind {
	case parquet.Boolean:
		return parquet.BooleanValue(v.words[row] != 0)
	case parquet.Int32:
		return parquet.Int32Value(int32(v.words[row]))
	case parquet.Int64:
		return parquet.Int64Value(int64(v.words[row]))
	case parquet.Float:
		return parquet.FloatValue(math.Float32frombits(uint32(v.words[row])))
	case parquet.Double:
		return parquet.DoubleValue(math.Float64frombits(v.words[row]))
	case parquet.Int96:
		var parts deprecated.Int96
		for i := range parts {
			parts[i] = binary.NativeEndian.Uint32(v.bytes[row][4*i:])
		}
		return parquet.Int96Value(parts)
	case parquet.FixedLenByteArray:
		return parquet.FixedLenByteArrayValue(v.bytes[row])
	}
	return parquet.ByteArrayValue(v.bytes[row])
}

// Values sets values to those of some rows, which are in rising order. They last as long as the block.
func (v *Vector) Values(values *parquetwrite.Values, rows []int) {
	values.Nulls = pick(values.Nulls, v.nulls, rows)
	values.Words = pick(values.Words, v.words, rows)
	values.Dictionary = nil
	if v.dictionary == nil || !v.Type.HoldsBytes() {
		values.Bytes = pick(values.Bytes, v.bytes, rows)
		return
	}
	values.Dictionary = v.dictionary.labels()
	values.Codes = column.Resize(values.Codes, len(rows))
	for i, row := range rows {
		values.Codes[i] = uint32(v.codes[row])
	}
}

// pick returns some rows of values, in the memory of into. It returns none if values is empty.
func pick[T element](into, values []T, rows []int) []T {
	if len(values) == 0 || len(values) == len(rows) {
		return append(into[:0], values...)
	}
	into = column.Resize(into, len(rows))
	for i, row := range rows {
		into[i] = values[row]
	}
	return into
}

// Raw implements [table.TypedColumn].
func (v *Vector) Raw(row int) []byte {
	start := len(v.buffer)
	v.buffer = v.AppendRaw(v.buffer, row)
	return v.buffer[start:]
}

// AppendRaw implements [table.TypedColumn]. The commonest types are spared the cost of a [parquet.Value].
func (v *Vector) AppendRaw(text []byte, row int) []byte {
	switch {
	case v.isNull(row):
		return text
	case v.hasFields():
		return v.dictionaryFields().Append(text, uint32(v.codes[row]))
	case v.Type.Kind == parquettype.Float64:
		return parquettype.AppendFloat(text, math.Float64frombits(v.words[row]))
	case v.Type.Kind == parquettype.Timestamp && len(v.words) > 0:
		return v.Type.AppendTimestamp(text, int64(v.words[row]))
	}
	return v.Type.AppendCell(text, v.value(v.Type.Leaf.Kind(), row))
}

// hasFields reports whether cells are spelled once for the whole dictionary.
func (v *Vector) hasFields() bool { return v.dictionary != nil && v.dictionary.isWorthSpelling }

// dictionaryFields saves asking the dictionary, which goroutines share, for every cell.
func (v *Vector) dictionaryFields() *column.Spellings {
	if v.fields == nil {
		v.fields = v.dictionary.fields()
	}
	return v.fields
}

// RawColumn implements [table.TypedColumn].
func (v *Vector) RawColumn(fields [][]byte) {
	if !v.hasFields() {
		for row := range fields {
			fields[row] = v.Raw(row)
		}
		return
	}
	spellings := v.dictionaryFields()
	for row, code := range v.codes {
		fields[row] = spellings.At(uint32(code))
	}
	for row, isNull := range v.nulls {
		if isNull {
			fields[row] = nil
		}
	}
}

// IsNumeric implements [table.TypedColumn].
func (v *Vector) IsNumeric() bool {
	holds := v.Type.Holds()
	return holds == table.Whole || holds == table.Decimal
}

// Numbers implements [table.TypedColumn].
func (v *Vector) Numbers(values []float64) {
	switch v.Type.Kind {
	case parquettype.Float64:
		for row, word := range v.words {
			values[row] = finiteOrNaN(math.Float64frombits(word))
		}
	case parquettype.Float32:
		for row, word := range v.words {
			values[row] = finiteOrNaN(float64(math.Float32frombits(uint32(word))))
		}
	case parquettype.Signed:
		for row, word := range v.words {
			values[row] = float64(int64(word))
		}
	default:
		for row := range values {
			values[row], _ = table.Number(v.Raw(row))
		}
	}
	for row, isNull := range v.nulls {
		if isNull {
			values[row] = math.NaN()
		}
	}
}

// finiteOrNaN returns NaN for an infinity, which is no number in a table of text either.
func finiteOrNaN(value float64) float64 {
	if math.IsInf(value, 0) {
		return math.NaN()
	}
	return value
}

// Timestamp implements [table.TypedColumn]. A time in a named zone is left to
// its text, which has that zone's clock and offset.
func (v *Vector) Timestamp(row int) (sinceEpoch time.Duration, ok bool) {
	if v.Type.Kind != parquettype.Timestamp || v.Type.Zone != nil || len(v.words) == 0 || v.isNull(row) {
		return 0, false
	}
	count := time.Duration(v.words[row])
	fitsDuration := math.Abs(float64(count)*float64(v.Type.Unit)) < 0.99*math.MaxInt64
	return count * v.Type.Unit, fitsDuration
}
