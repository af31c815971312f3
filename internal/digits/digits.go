// Package digits writes the commonest numbers and times as strconv and time do, but
// several times faster. It writes eight digits at once and then cuts them short,
// since a loop over digits would end at an unpredictable place.
package digits

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"time"
)

// AppendUint appends a whole number.
func AppendUint(text []byte, n uint64) []byte {
	if n >= 1e8 {
		return strconv.AppendUint(text, n, 10)
	}
	digits := eightDigits(n)
	leadingZeros := bits.TrailingZeros64(digits|1<<56) / 8 // the last digit stays, even if it is 0
	text = binary.LittleEndian.AppendUint64(text, (digits|eightZeros)>>(8*leadingZeros&63))
	return text[:len(text)-leadingZeros]
}

// AppendHundredths appends a count of hundredths with two decimals: 1205 is 12.05.
func AppendHundredths(text []byte, count uint64) []byte {
	text = AppendUint(text, count/100)
	return append(text, '.', '0'+byte(count/10%10), '0'+byte(count%10))
}

// AppendFloat appends the fewest decimals that read back as v, with no exponent.
// Most coordinates have at most seven, and those are found with one division.
func AppendFloat(text []byte, v float64) []byte {
	const scale = 1e7
	size := math.Abs(v)
	scaled := int64(size*scale + 0.5)
	if size >= scale || float64(scaled)/scale != size {
		return strconv.AppendFloat(text, v, 'f', -1, 64)
	}
	signBytes := int(math.Float64bits(v) >> 63)
	text = append(text, '-')[:len(text)+signBytes]
	text = AppendUint(text, uint64(scaled)/scale)

	decimals := eightDigits(uint64(scaled) % scale) // the first is 0, and becomes the point
	trailingZeros := bits.LeadingZeros64(decimals) / 8
	text = binary.LittleEndian.AppendUint64(text, (decimals|eightZeros)-('0'-'.'))
	return text[:len(text)-trailingZeros]
}

// AppendTime appends a time in UTC as 2014-01-09 20:45:25.5, with any separator in place of the space.
func AppendTime(text []byte, when time.Time, separator byte) []byte {
	const secondsPerDay = 24 * 60 * 60
	year, month, day := when.UTC().Date()
	if when.Nanosecond() != 0 || year < 1970 || year > 9999 {
		from := len(text)
		text = when.UTC().AppendFormat(text, time.RFC3339Nano) // the one layout that is written quickly
		text[from+bytes.IndexByte(text[from:], 'T')] = separator
		return text[:len(text)-len("Z")]
	}
	second := uint64(when.Unix()) % secondsPerDay
	var date, clock [8]byte
	binary.LittleEndian.PutUint64(date[:], eightZeros|eightDigits(uint64(year*10_000+int(month)*100+day)))
	binary.LittleEndian.PutUint64(clock[:], eightZeros|eightDigits(second/3600*10_000+second/60%60*100+second%60))
	return append(text, date[0], date[1], date[2], date[3], '-', date[4], date[5], '-', date[6], date[7],
		separator, clock[2], clock[3], ':', clock[4], clock[5], ':', clock[6], clock[7])
}

// eightZeros turns each of [eightDigits] into its character.
const eightZeros = 0x3030303030303030

// eightDigits returns the digits of a number below 100,000,000, one to a byte with the
// first in the lowest. It halves the number three times, and works on all the
// parts at once: each multiplication and shift is a division by 100 or by 10.
func eightDigits(n uint64) uint64 {
	fours := n/10_000 | n%10_000<<32
	hundreds := fours * 10486 >> 20 & 0x7f_0000007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000f_000f_000f_000f
	return tens | (twos-10*tens)<<8
}
