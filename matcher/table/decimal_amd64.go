//go:build !purego

package table

import "math"

// A field is a number's text without its sign and its quotes, as decimalsAVX2 takes it.
type field struct {
	Text [24]byte
	Bits uint64 // the text's length, up to 30 bytes; the top bit is for a minus
}

// plainNumbers does what plainNumbersPortable does. It returns false if it may have declined a field.
func (b *Block) plainNumbers(values []float64, column int) (allPlain bool) {
	const lanes = 8
	switch {
	case hasAVX512 && b.isBareColumn(column) && len(b.rows) >= lanes:
		// The last rows are read in a step of their own, with as many before them as fill it.
		rows := len(b.rows)
		width := int(b.rows[0].width)
		read := func(from, count int) (declined bool) {
			return decimalsAVX512(values[from:from+count], b.text, b.ends[from*width+column:], width, b.separator, &decimalConstants[0])
		}
		declinedFirst := read(0, rows-rows%lanes)
		declinedLast := read(rows-lanes, lanes)
		return !declinedFirst && !declinedLast
	case hasAVX2:
		b.plainNumbersAVX2(values, column)
	default:
		b.plainNumbersPortable(values, column)
	}
	return false
}

// plainNumbersAVX2 copies the fields out first. That leaves both loops short chains of
// work, which the processor overlaps.
func (b *Block) plainNumbersAVX2(values []float64, column int) {
	const lanes, most = 4, 128
	var fields [most]field
	var results [most]float64
	for from := 0; from < len(b.rows); from += most {
		rows := b.rows[from:min(from+most, len(b.rows))]
		copyFieldsAVX2(fields[:len(rows)], b.text, b.ends, rows, column)
		padded := (len(rows) + lanes - 1) / lanes * lanes
		decimalsAVX2(results[:padded], fields[:padded], &decimalConstants[0])
		copy(values[from:], results[:len(rows)])
	}
}

// decimalConstants holds each constant of the assembly in all four lanes, in the
// order in which decimal_amd64.s names them.
var decimalConstants = func() (lanes [22][4]uint64) {
	const eachByte, margin = 0x0101010101010101, 1.0 / (1 << 40)
	float := math.Float64bits
	for i, c := range [len(lanes)]uint64{
		math.MaxUint64, '0' * eachByte, 9 * eachByte, 8 * eachByte, 0x010a010a010a010a, 0x0001006400010064, 1e4, 1e8,
		0xff, 2, '.' ^ '0', 8, 56, 64, 24, 1 << 63,
		float(1 << 52), float(1e8), float(1e16), float(1e-16), float(1e-16 * (1 + margin)), float(1e-16 * (1 - margin)),
	} {
		lanes[i] = [4]uint64{c, c, c, c}
	}
	return lanes
}()

//go:noescape
func copyFieldsAVX2(fields []field, text []byte, ends []uint32, rows []row, column int)

//go:noescape
func decimalsAVX2(values []float64, fields []field, constants *[4]uint64)

//go:noescape
func decimalsAVX512(values []float64, text []byte, ends []uint32, width int, separator byte, constants *[4]uint64) (declined bool)
