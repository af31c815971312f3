package parquettype

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"curbside/internal/digits"
)

// AppendFloat writes the fewest decimals that read back as v, or NaN, Inf or -Inf.
func AppendFloat(text []byte, v float64) []byte {
	if v > math.MaxFloat64 {
		return append(text, "Inf"...)
	}
	return digits.AppendFloat(text, v)
}

// trimDecimals drops the zeros that end a number with a decimal point, and the
// point if no decimal is left.
func trimDecimals(text []byte) []byte {
	for text[len(text)-1] == '0' {
		text = text[:len(text)-1]
	}
	return bytes.TrimSuffix(text, []byte("."))
}

// appendDecimal writes a DECIMAL with all its decimals.
func appendDecimal(text []byte, v parquet.Value, scale int) []byte {
	var buffer [48]byte
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return appendScaled(text, strconv.AppendInt(buffer[:0], integer(v), 10), scale)
	}
	data := v.ByteArray()
	n := new(big.Int).SetBytes(data)
	if len(data) > 0 && data[0] >= 0x80 { // the sign bit
		n.Sub(n, modulus(len(data)))
	}
	return appendScaled(text, n.Append(buffer[:0], 10), scale)
}

// modulus returns what two's complement adds to a negative number of some bytes.
func modulus(size int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(8*size)) }

// appendScaled writes an integer's text with a point before its last scale digits.
func appendScaled(text, integer []byte, scale int) []byte {
	unsigned, negative := bytes.CutPrefix(integer, []byte("-"))
	if negative {
		text = append(text, '-')
	}
	for range scale + 1 - len(unsigned) {
		text = append(text, '0')
	}
	text = append(text, unsigned...)
	if scale == 0 {
		return text
	}
	return slices.Insert(text, len(text)-scale, '.')
}
