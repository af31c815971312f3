package input

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"curbside/matcher/table"
)

type parquetColumn struct {
	spell    speller
	holds    table.Type
	repeated bool
}

// A speller appends a value that is not null, as a CSV cell.
type speller func(text []byte, v parquet.Value) []byte

// logicalType returns nil for a type that has none.
func logicalType(t parquet.Type) format.LogicalTypeValue {
	if t.LogicalType() == nil {
		return nil
	}
	return t.LogicalType().Value
}

// stated returns a column's type, unless only its values can tell how to keep them.
func stated(leaf parquet.LeafColumn) table.Type {
	t := leaf.Node.Type()
	logical := logicalType(t)
	integer, _ := logical.(*format.IntType)
	instant, _ := logical.(*format.TimestampType)
	switch kind := t.Kind(); {
	case leaf.MaxRepetitionLevel > 0, kind == parquet.ByteArray:
		return table.Textual
	case kind == parquet.Float, kind == parquet.Double:
		return table.Decimal
	case logical == nil && (kind == parquet.Int32 || kind == parquet.Int64), integer != nil && integer.IsSigned:
		return table.Whole
	case instant != nil && instant.IsAdjustedToUTC:
		return table.UTCTime
	}
	return table.Untyped
}

// spelling returns how to write the values of a type.
func spelling(t parquet.Type) speller {
	switch logical := logicalType(t).(type) {
	case *format.TimestampType:
		return instants(logical.Unit.Value.Duration(), appendDateTime)
	case *format.TimeType:
		return instants(logical.Unit.Value.Duration(), func(text []byte, t time.Time) []byte { return t.AppendFormat(text, time.TimeOnly+".999999999") })
	case *format.DateType:
		return func(text []byte, v parquet.Value) []byte {
			return time.Unix(int64(v.Int32())*24*3600, 0).UTC().AppendFormat(text, time.DateOnly)
		}
	case *format.DecimalType:
		return decimals(int(logical.Scale))
	case *format.IntType:
		if !logical.IsSigned {
			mask := ^uint64(0) >> (64 - logical.BitWidth)
			return func(text []byte, v parquet.Value) []byte { return strconv.AppendUint(text, v.Uint64()&mask, 10) }
		}
	case *format.StringType, *format.EnumType, *format.JsonType:
		return func(text []byte, v parquet.Value) []byte { return table.AppendCell(text, v.ByteArray()) }
	}
	return spellPlain
}

func spellPlain(text []byte, v parquet.Value) []byte {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(text, v.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.AppendInt(text, whole(v), 10)
	case parquet.Float:
		// Its exact value: the short spelling of a float32 would be read back decimetres away.
		return strconv.AppendFloat(text, float64(v.Float()), 'f', -1, 64)
	case parquet.Double:
		return appendDouble(text, v.Double())
	case parquet.Int96:
		const julianEpoch = 2_440_588 // the day of 1970-01-01
		parts := v.Int96()
		return appendDateTime(text, time.Unix((int64(parts[2])-julianEpoch)*24*3600, int64(parts[1])<<32|int64(parts[0])).UTC())
	}
	data := v.ByteArray()
	if point, ok := spellPoint(text, data); ok {
		return point
	}
	if utf8.Valid(data) {
		return table.AppendCell(text, data)
	}
	return hex.AppendEncode(text, data)
}

// appendDouble writes the fewest decimals that read back as v. Most coordinates
// have at most seven, and those are found with one division.
func appendDouble(text []byte, v float64) []byte {
	const scale = 1e7
	size := math.Abs(v)
	scaled := uint64(size*scale + 0.5)
	if size < 1 || size >= scale || float64(scaled)/scale != size {
		return strconv.AppendFloat(text, v, 'f', -1, 64)
	}
	if v < 0 {
		text = append(text, '-')
	}
	text = strconv.AppendUint(text, scaled/scale, 10)
	mark := len(text)
	text = strconv.AppendUint(text, scale+scaled%scale, 10)
	for text[mark] = '.'; text[len(text)-1] == '0'; {
		text = text[:len(text)-1]
	}
	return bytes.TrimSuffix(text, []byte("."))
}

// spellPoint writes a point in WKB, as GeoParquet has them, as WKT.
func spellPoint(text, data []byte) ([]byte, bool) {
	if len(data) != 21 || data[0] != 1 || binary.LittleEndian.Uint32(data[1:]) != 1 {
		return nil, false
	}
	coordinate := func(text, data []byte) []byte {
		return strconv.AppendFloat(text, math.Float64frombits(binary.LittleEndian.Uint64(data)), 'f', -1, 64)
	}
	return append(coordinate(append(coordinate(append(text, "POINT ("...), data[5:]), ' '), data[13:]), ')'), true
}

func whole(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// instants writes counts of a unit since 1970, as a clock in UTC shows them.
func instants(unit time.Duration, spell func([]byte, time.Time) []byte) speller {
	perSecond := int64(time.Second / unit)
	return func(text []byte, v parquet.Value) []byte {
		return spell(text, time.Unix(whole(v)/perSecond, whole(v)%perSecond*int64(unit)).UTC())
	}
}

// appendDateTime writes a time in UTC like 2014-01-09 20:45:25.5, by way of the
// one layout that the time package writes quickly.
func appendDateTime(text []byte, t time.Time) []byte {
	from := len(text)
	text = t.AppendFormat(text, time.RFC3339Nano)
	text[from+bytes.IndexByte(text[from:], 'T')] = ' '
	return text[:len(text)-len("Z")]
}

func decimals(scale int) speller {
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return func(text []byte, v parquet.Value) []byte {
		digits := new(big.Int)
		if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
			digits.SetInt64(whole(v))
		} else if data := v.ByteArray(); digits.SetBytes(data).BitLen() == 8*len(data) { // two's complement
			digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
		return append(text, new(big.Rat).SetFrac(digits, divisor).FloatString(scale)...)
	}
}
