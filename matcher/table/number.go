package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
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

// anyNumber is the general reader behind plainNumber.
func anyNumber(text []byte) (float64, Kind) {
	if !IsNumber(text) {
		for _, null := range [...]string{"", "NA", "NaN", "NULL", `\N`} {
			if len(text) == len(null) && bytes.EqualFold(text, []byte(null)) {
				return math.NaN(), Null
			}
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

// IsNumber reports whether text is a decimal number such as -7, .5, 1,5 or
// +1e-3. It leaves out the infinities and hexadecimals that strconv takes.
func IsNumber(text []byte) bool {
	if _, ok := plainNumber(text); ok {
		return true
	}
	text, digits := skipDigits(skipSign(text))
	if len(text) > 0 && (text[0] == '.' || text[0] == ',') {
		var more int
		text, more = skipDigits(text[1:])
		digits += more
	}
	if digits > 0 && len(text) > 0 && (text[0] == 'e' || text[0] == 'E') {
		text, digits = skipDigits(skipSign(text[1:]))
	}
	return digits > 0 && len(text) == 0
}

func skipSign(text []byte) []byte {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func skipDigits(text []byte) (rest []byte, n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return text[n:], n
}

const (
	asciiZeros = 0x3030303030303030

	// perTenTo16 is 2^117 / 10^16, rounded down.
	perTenTo16 = (1 << 117) / 10_000_000_000_000_000
)

// firstBytes[n] selects the first n of 16 bytes.
var firstBytes = func() (masks [17][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// plainNumber reads the usual spelling of a coordinate, up to three digits
// and up to sixteen decimals, eight bytes at a time and with no branch on its
// length. It looks past the end of text, and declines if there is no room to.
func plainNumber(text []byte) (float64, bool) {
	if cap(text) < 32 {
		return 0, false
	}
	window := (*[32]byte)(text[:32])
	var minus uint
	if window[0] == '-' {
		minus = 1
	}
	head := binary.LittleEndian.Uint64(window[minus:]) ^ asciiZeros
	digits := uint(bits.TrailingZeros64(nonDigits(head))) / 8
	if digits-1 > 2 {
		return 0, false
	}
	mark := minus + digits
	decimals := uint(len(text)) - mark - 1
	if decimals > 16 || window[mark]|2 != '.' { // ','|2 is '.'
		if mark != uint(len(text)) {
			return 0, false
		}
		decimals = 0
	}
	keep := &firstBytes[decimals]
	upper := (binary.LittleEndian.Uint64(window[mark&7+1:]) ^ asciiZeros) & keep[0]
	lower := (binary.LittleEndian.Uint64(window[mark&7+9:]) ^ asciiZeros) & keep[1]
	if nonDigits(upper)|nonDigits(lower) != 0 {
		return 0, false
	}
	scaled := eightDigits(head<<((64-8*digits)&63))*1e16 + eightDigits(upper)*1e8 + eightDigits(lower)

	// Divide by 10^16 by multiplying. The exact quotient lies between low and
	// low+2, so if both round to one float64, that is the right one. They
	// differ for about one number in 300.
	shift := uint(bits.LeadingZeros64(scaled))
	product, _ := bits.Mul64(scaled<<(shift&63), perTenTo16)
	low := int64(product >> 1)
	if float64(low) != float64(low+2) && scaled != 0 {
		return 0, false
	}
	signedScale := math.Float64frombits(uint64(minus)<<63 | uint64(1023-52-shift)<<52)
	return float64(low) * signedScale, true
}

// nonDigits sets the top bit of the first byte of word that is over 9.
func nonDigits(word uint64) uint64 {
	return (word + 0x7676767676767676 | word) & 0x8080808080808080
}

// eightDigits reads the bytes of word as decimal digits, lowest byte first.
func eightDigits(word uint64) uint64 {
	word = word * (1 + 10<<8) >> 8 & 0x00ff00ff00ff00ff
	word = word * (1 + 100<<16) >> 16 & 0x0000ffff0000ffff
	return word * (1 + 10_000<<32) >> 32
}
