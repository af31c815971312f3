package parquettype

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"

	"curbside/internal/digits"
)

const (
	secondsPerDay = 24 * 60 * 60
	julianEpoch   = 2_440_588 // the Julian day of 1970-01-01, as INT96 counts days
)

// decimalsOf returns how many decimals of a second a unit has.
func decimalsOf(unit time.Duration) int { return len(strconv.Itoa(int(time.Second/unit))) - 1 }

func appendDate(text []byte, days int32) []byte {
	return time.Unix(int64(days)*secondsPerDay, 0).UTC().AppendFormat(text, time.DateOnly)
}

// appendTimeOfDay writes a time such as 20:45:25.5. It may be 24:00:00.
func appendTimeOfDay(text []byte, n int64, unit time.Duration) []byte {
	perSecond := uint64(time.Second / unit)
	seconds := uint64(n) / perSecond
	nanoseconds := uint64(n) % perSecond * uint64(unit)
	return trimDecimals(fmt.Appendf(text, "%02d:%02d:%02d.%09d", seconds/3600, seconds/60%60, seconds%60, nanoseconds))
}

// appendTimestamp writes a time such as 2014-01-09 20:45:25.5. One in a local
// zone is that zone's clock, followed by its offset.
func (t *Type) appendTimestamp(text []byte, v parquet.Value) []byte {
	if v.Kind() != parquet.Int96 {
		return t.AppendTimestamp(text, v.Int64())
	}
	parts := v.Int96()
	days := int64(int32(parts[2])) - julianEpoch
	nanoseconds := int64(parts[1])<<32 | int64(parts[0])
	return t.appendTime(text, time.Unix(days*secondsPerDay, nanoseconds))
}

// AppendTimestamp is [Type.AppendCell] for a timestamp that is stored as a count of the type's unit.
func (t *Type) AppendTimestamp(text []byte, count int64) []byte {
	return t.appendTime(text, sinceEpoch(count, t.Unit))
}

func (t *Type) appendTime(text []byte, when time.Time) []byte {
	if t.Zone == nil {
		return digits.AppendTime(text, when, ' ')
	}
	when = when.In(t.Zone)
	_, offset := when.Zone()
	text = digits.AppendTime(text, when.Add(time.Duration(offset)*time.Second), ' ')
	if offset%60 != 0 { // local mean time, before there were standard zones
		return when.AppendFormat(text, "-07:00:00")
	}
	return when.AppendFormat(text, "-07:00")
}

// sinceEpoch returns the time that is a count of some unit from 1970. Dividing
// by each unit as a constant is many times quicker.
func sinceEpoch(count int64, unit time.Duration) time.Time {
	switch unit {
	case time.Second:
		return time.Unix(count, 0)
	case time.Millisecond:
		return time.UnixMilli(count)
	case time.Microsecond:
		return time.UnixMicro(count)
	}
	return time.Unix(0, count)
}

// appendSeconds writes a count of some unit as a number of seconds.
func appendSeconds(text []byte, n int64, unit time.Duration) []byte {
	if unit == time.Second {
		return strconv.AppendInt(text, n, 10)
	}
	var buffer [20]byte
	return trimDecimals(appendScaled(text, strconv.AppendInt(buffer[:0], n, 10), decimalsOf(unit)))
}

// appendInterval writes an INTERVAL's months, days and milliseconds as ISO 8601 does: P1M2DT3.5S.
func appendInterval(text, data []byte) []byte {
	text = fmt.Appendf(text, "P%dM%dDT", binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:]))
	text = appendSeconds(text, int64(binary.LittleEndian.Uint32(data[8:])), time.Millisecond)
	return append(text, 'S')
}
