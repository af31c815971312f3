package clock

import (
	"time"

	"curbside/matcher/table"
)

// A DateOrder says how to read a date such as 4/1/2014.
type DateOrder uint8

// The orders.
const (
	UnknownOrder DateOrder = iota // such a date is read only if just one order can be right
	MonthFirst
	DayFirst
)

// ParseMoment reads a date with or without a time of day, as it is written. It
// takes 2014-01-09 20:45, 1/9/2014 8:45 PM, 9.1.14 20:45, 9 Jan 2014,
// 20140109T2045Z and their like, and counts since 1970. Text with any part
// that it does not understand gives the zero Moment.
func ParseMoment(text []byte, order DateOrder) Moment {
	if t, past := parsePlain(text); t != 0 {
		return Moment{Time: t, SinceHour: past}
	}
	p := parser{text: text}
	if !p.dateAndTime() {
		return Moment{}
	}
	return p.moment(order)
}

// Parse is [ParseMoment] to the hour.
func Parse(text []byte, order DateOrder) Time { return ParseMoment(text, order).Time }

// Readable reports whether text is a time in either order.
func Readable(text []byte) bool { return Parse(text, MonthFirst) != 0 || Parse(text, DayFirst) != 0 }

// IsWritten is [Readable], but false for a bare number, which may as well be an id or an amount.
func IsWritten(text []byte) bool { return !table.IsNumber(text) && Readable(text) }

// IsPlain reports whether text is a time that is spelled like 2014-01-09 20:45:25.
func IsPlain(text []byte) bool {
	t, _ := parsePlain(text)
	return t != 0 && text[10] == ' '
}

// ProvedOrder returns the order that text proves, if any, and whether text is a
// valid date in both orders, as 4/1/2014 and 1/1/2014 do.
func ProvedOrder(text []byte) (proved DateOrder, ambiguous bool) {
	p := parser{text: text}
	if !p.dateAndTime() || !p.needsOrder {
		return UnknownOrder, false
	}
	monthFirst := p.date(MonthFirst) != 0
	dayFirst := p.date(DayFirst) != 0
	switch {
	case monthFirst == dayFirst:
		return UnknownOrder, monthFirst
	case monthFirst:
		return MonthFirst, false
	}
	return DayFirst, false
}

// parsePlain is the fast path for "2014-01-09 20:45:25", with a space or a T. It
// returns the hour and the time past it, or a zero Time for any other spelling.
func parsePlain(text []byte) (t Time, past time.Duration) {
	if len(text) != len(time.DateTime) || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':' {
		return 0, 0
	}
	hour := twoDigits(text[11:])
	minute := twoDigits(text[14:])
	second := twoDigits(text[17:])
	if hour > 23 || minute > 59 || second > 59 || text[10] != ' ' && text[10] != 'T' {
		return 0, 0
	}
	year := twoDigits(text)*100 + twoDigits(text[2:])
	t = timeOf(year, twoDigits(text[5:]), twoDigits(text[8:]), hour)
	return t, time.Duration(60*minute+second) * time.Second
}

// twoDigits returns a value too large for any part of a date if text does not
// start with two digits.
func twoDigits(text []byte) int {
	tens, ones := text[0]-'0', text[1]-'0' // a byte below '0' wraps round to more than 9
	if tens > 9 || ones > 9 {
		return 9999
	}
	return int(tens)*10 + int(ones)
}
