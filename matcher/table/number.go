package table

import (
	"bytes"
	"math"
	"strconv"

	"curbside/internal/digits"
)

// Kind says what a field holds.
type Kind uint8

// The kinds of field.
const (
	Numeric Kind = iota
	Null         // nothing, or NA, NaN, NULL or \N in any letter case
	Other
)

// Number reads a raw field as a decimal number, giving the same float64 as
// [strconv.ParseFloat]. The decimal mark may be a point or a comma; there is
// no thousands separator. The value is NaN for a field that is not Numeric.
func Number(raw []byte) (float64, Kind) {
	if v, ok := plainNumber(raw); ok {
		return v, Numeric
	}
	text := Value(raw)
	if len(text) != len(raw) {
		if v, ok := plainNumber(text); ok {
			return v, Numeric
		}
	}
	return anyNumber(text)
}

// Numbers sets values to each row's [Number] in a column.
func (b *Block) Numbers(values []float64, column int) {
	if b.IsTyped() {
		b.typedNumbers(values[:b.Len()], column)
		return
	}
	allPlain := b.plainNumbers(values, column)
	if allPlain {
		return
	}
	for i, v := range values[:len(b.rows)] {
		if math.IsNaN(v) {
			values[i], _ = Number(b.Raw(i, column))
		}
	}
}

// anyNumber is the general reader behind plainNumber.
func anyNumber(text []byte) (float64, Kind) {
	unsigned, hasMinus := bytes.CutPrefix(text, []byte("−")) // the typographer's, as pasted from a web page
	if hasMinus && IsNumber(unsigned) && len(skipSign(unsigned)) == len(unsigned) {
		v, kind := anyNumber(unsigned)
		return -v, kind
	}
	if !IsNumber(text) {
		if IsNull(text) {
			return math.NaN(), Null
		}
		return math.NaN(), Other
	}
	var buf [32]byte
	spelled := append(buf[:0], text...)
	if mark := bytes.IndexByte(spelled, ','); mark >= 0 {
		spelled[mark] = '.'
	}
	v, err := strconv.ParseFloat(string(spelled), 64)
	if err != nil {
		return math.NaN(), Other
	}
	return v, Numeric
}

// IsNull reports whether a value is [Null].
func IsNull(text []byte) bool {
	for _, null := range []string{"", "NA", "NaN", "NULL", `\N`} {
		if len(text) == len(null) && bytes.EqualFold(text, []byte(null)) {
			return true
		}
	}
	return false
}

// MayBeGrouped reports whether the mark in a number such as 1,250 could be a
// thousands separator.
func MayBeGrouped(text []byte, mark byte) bool {
	n := len(text)
	if n < 5 || text[n-4] != mark {
		return false
	}
	whole := skipSign(text[:n-4])
	return len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
}

// AppendNumber writes the fewest digits that read back as v.
func AppendNumber(text []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case size < 1<<53 && v == math.Trunc(v):
		return strconv.AppendInt(text, int64(v), 10)
	case size < 1e-7 || size >= 1<<53:
		return strconv.AppendFloat(text, v, 'g', -1, 64)
	}
	return digits.AppendFloat(text, v)
}

// IsNumber reports whether text is a decimal number such as -7, .5, 1,5 or
// +1e-3. It leaves out the infinities and hexadecimals that strconv takes.
func IsNumber(text []byte) bool {
	if _, ok := plainNumber(text); ok {
		return true
	}
	text, count := skipDigits(skipSign(text))
	if len(text) > 0 && (text[0] == '.' || text[0] == ',') {
		var more int
		text, more = skipDigits(text[1:])
		count += more
	}
	if count > 0 && len(text) > 0 && (text[0] == 'e' || text[0] == 'E') {
		text, count = skipDigits(skipSign(text[1:]))
	}
	return count > 0 && len(text) == 0
}

func skipSign(text []byte) []byte {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func skipDigits(text []byte) (rest []byte, n int) {
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return text[n:], n
}
