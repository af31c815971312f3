package parquetfile

import (
	"sync"

	"github.com/parquet-go/parquet-go"

	"curbside/matcher/column"
	"curbside/matcher/parquettype"
)

// maxConvertedValues is the size of the largest dictionary that is converted as
// a whole. A larger one would take much memory, for values that seldom repeat.
const maxConvertedValues = 1 << 16

// maxSpelledNumbers is the size of the largest dictionary of numbers whose text is
// kept. A larger one would leave the cache, and spelling a number again is quicker.
const maxSpelledNumbers = 1 << 13

// A dictionary holds the distinct values of a column chunk. Blocks on several
// goroutines share it, and it never changes once it is made.
type dictionary struct {
	values  Vector
	size    int
	longest int // of the values, in bytes

	isWorthSpelling bool

	// These convert all the values when they are first called.
	fields func() *column.Spellings
	labels func() *column.Dictionary // for values that are bytes
}

func newDictionary(valueType parquettype.Type, source parquet.Dictionary) *dictionary {
	d := &dictionary{values: Vector{Type: valueType}, size: source.Len()}
	data := dataOf(source.Page())
	if d.size > 0 {
		d.values.appendPlain(&data, d.size)
	}
	d.longest = data.size
	for _, value := range d.values.bytes {
		d.longest = max(d.longest, len(value))
	}
	d.isWorthSpelling = valueType.HoldsBytes() || d.size <= maxSpelledNumbers
	d.fields = sync.OnceValue(d.makeFields)
	d.labels = sync.OnceValue(d.makeLabels)
	return d
}

func (d *dictionary) makeFields() *column.Spellings {
	return column.NewSpellings(d.size, d.values.AppendRaw)
}

func (d *dictionary) makeLabels() *column.Dictionary {
	labels := make([]string, d.size)
	for code, value := range d.values.bytes {
		labels[code] = string(value)
	}
	return column.NewDictionary(labels)
}
