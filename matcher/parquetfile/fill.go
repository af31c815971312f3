package parquetfile

import (
	"bytes"
	"encoding/binary"
	"slices"

	"curbside/internal/bit"
)

// A reader fills a vector in two steps. It appends the values that are not null
// and marks the others, and then it moves each value to the index of its row.

func (v *Vector) reset() {
	v.nulls = v.nulls[:0]
	v.words = v.words[:0]
	v.bytes = v.bytes[:0]
	v.codes = v.codes[:0]
	v.dictionary = nil
	v.fields = nil
	v.buffer = v.buffer[:0]
}

// markNulls notes which rows are null, from row first on, by their definition
// levels. It returns how many are not.
func (v *Vector) markNulls(first, rows int, levels []byte, definedLevel byte) (defined int) {
	if len(v.nulls) == 0 {
		v.nulls = append(v.nulls, make([]bool, rows)...)
	}
	nulls := v.nulls[first:][:len(levels)]
	for i, level := range levels {
		nulls[i] = level != definedLevel
	}
	return bytes.Count(levels, []byte{definedLevel})
}

// appendPlain moves the first n values of a page to the vector.
func (v *Vector) appendPlain(page *pageData, n int) {
	if page.size == 0 {
		offsets := page.offsets[:n+1]
		page.offsets = page.offsets[n:]
		data := v.keep(page.data[offsets[0]:offsets[n]])
		for i := range n {
			v.bytes = append(v.bytes, data[offsets[i]-offsets[0]:offsets[i+1]-offsets[0]])
		}
		return
	}
	data := page.data[:n*page.size]
	page.data = page.data[n*page.size:]
	switch {
	case v.Type.HoldsBytes():
		v.bytes = slices.AppendSeq(v.bytes, slices.Chunk(v.keep(data), page.size))
	case page.size == 4:
		words := extend(&v.words, n)
		for i := range words {
			words[i] = uint64(int32(binary.NativeEndian.Uint32(data[4*i:])))
		}
	default:
		words := extend(&v.words, n)
		for i := range words {
			words[i] = binary.NativeEndian.Uint64(data[8*i:])
		}
	}
}

// keep returns a copy of data that lasts until the vector is reset.
func (v *Vector) keep(data []byte) []byte {
	start := len(v.buffer)
	v.buffer = append(v.buffer, data...)
	return v.buffer[start:]
}

// decode replaces the codes that have been appended with the dictionary's values.
func (v *Vector) decode() {
	switch {
	case v.dictionary == nil:
		return
	case v.Type.HoldsBytes():
		gather(extend(&v.bytes, len(v.codes)), v.dictionary.values.bytes, v.codes)
	default:
		gather(extend(&v.words, len(v.codes)), v.dictionary.values.words, v.codes)
	}
	v.dictionary = nil
	v.codes = v.codes[:0]
}

// alignWithRows moves each value to the index of its row.
func (v *Vector) alignWithRows() {
	switch {
	case v.dictionary == nil && v.Type.HoldsBytes():
		v.bytes = spread(v.bytes, v.nulls)
	case v.dictionary == nil:
		v.words = spread(v.words, v.nulls)
	default:
		v.codes = spread(v.codes, v.nulls)
		if !v.Type.HoldsBytes() {
			gather(extend(&v.words, len(v.codes)), v.dictionary.values.words, v.codes)
		}
	}
}

// element is what the slices of a [Vector] hold.
type element interface{ uint64 | int32 | bool | []byte }

// extend lengthens a slice by n elements, and returns those.
func extend[T element](values *[]T, n int) []T {
	start := len(*values)
	*values = slices.Grow(*values, n)[:start+n]
	return (*values)[start:]
}

// gather sets into to the values that some codes stand for.
func gather[T element](into, values []T, codes []int32) {
	for i, code := range codes {
		into[i] = values[code]
	}
}

// spread makes room among values for each null, which is left with a neighbour's
// value. It works backwards, so that no value is overwritten before it has moved.
func spread[T element](values []T, nulls []bool) []T {
	if len(nulls) == 0 {
		return values
	}
	next := len(values) - 1
	extend(&values, len(nulls)-len(values))
	for row := len(nulls) - 1; row > next; row-- {
		values[row] = values[max(next, 0)]
		next -= bit.Of(!nulls[row])
	}
	return values
}
