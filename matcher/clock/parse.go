package clock

import (
	"bytes"
	"time"
)

// An Order says how to read a date such as 4/1/2014.
type Order uint8

// The orders.
const (
	UnknownOrder Order = iota // such a date is read only if just one order can be right
	MonthFirst
	DayFirst
)

// Parse reads a date with or without a time of day, and returns 0 if it
// cannot. It takes 2014-01-09 20:45, 1/9/2014 8:45 PM, 9.1.14 20:45,
// 9 Jan 2014 and their like, and seconds or milliseconds since 1970.
func Parse(text []byte, order Order) Time {
	if t, ok := parseISO(text); ok {
		return t
	}
	w := split(text)
	return w.time(order)
}

// Readable reports whether text is a time in either order.
func Readable(text []byte) bool { return Parse(text, MonthFirst) != 0 || Parse(text, DayFirst) != 0 }

func (w *words) time(order Order) Time {
	monthFirst, dayFirst := w.readings()
	switch {
	case order == MonthFirst:
		return monthFirst
	case order == DayFirst:
		return dayFirst
	case monthFirst == 0 || dayFirst == 0 || monthFirst == dayFirst:
		return monthFirst | dayFirst
	}
	return 0
}

// Evidence returns the order that text proves, if any, and whether text is a
// date whose spelling leaves the order open, as 4/1/2014 and 1/1/2014 do.
func Evidence(text []byte) (proved Order, open bool) {
	w := split(text)
	monthFirst, dayFirst := w.readings()
	switch {
	case monthFirst == 0 && dayFirst == 0:
		return UnknownOrder, false
	case monthFirst == 0:
		return DayFirst, false
	case dayFirst == 0:
		return MonthFirst, false
	}
	return UnknownOrder, w.needsOrder()
}

// parseISO is the fast way through "2014-01-09 20:45:25".
func parseISO(text []byte) (Time, bool) {
	if len(text) != len(time.DateTime) || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':' {
		return 0, false
	}
	hour := twoDigits(text[11:])
	t := date(twoDigits(text)*100+twoDigits(text[2:]), twoDigits(text[5:]), twoDigits(text[8:]), hour)
	return t, hour < NoHour
}

// twoDigits returns a value too large for any part of a date if text does not
// start with two digits.
func twoDigits(text []byte) int {
	tens, ones := text[0]-'0', text[1]-'0'
	if tens > 9 || ones > 9 {
		return 9999
	}
	return int(tens)*10 + int(ones)
}

// words are the parts of a written time.
type words struct {
	numbers        [mostNumbers]int  // the first ones
	digits, before [mostNumbers]byte // their lengths, and the byte before each
	count          int
	month          int  // if it was spelled out
	mark           byte // what follows the first number
	half           byte // 'a' for AM or 'p' for PM
}

// mostNumbers is enough for 2014-01-09 20:45:25.5+05:30.
const mostNumbers = 9

const monthNames = "jan feb mar apr may jun jul aug sep oct nov dec "

func split(text []byte) (w words) {
	for at := 0; at < len(text); {
		from, number := at, 0
		for ; at < len(text) && text[at]-'0' <= 9; at++ {
			number = number*10 + int(text[at]-'0')
		}
		if at > from {
			if w.count < len(w.numbers) {
				w.numbers[w.count], w.digits[w.count], w.before[w.count] = number, byte(min(at-from, 99)), text[max(from-1, 0)]
			}
			if w.count++; w.count == 1 && at < len(text) {
				w.mark = text[at]
			}
			continue
		}
		for at < len(text) && (text[at]|' ')-'a' < 26 {
			at++
		}
		switch word := text[from:at]; {
		case len(word) == 0:
			at++
		case len(word) >= 3:
			if i := bytes.Index([]byte(monthNames), []byte{word[0] | ' ', word[1] | ' ', word[2] | ' '}); i >= 0 {
				w.month = 1 + i/4
			}
		case (word[0]|' ' == 'a' || word[0]|' ' == 'p') && (len(word) == 1 || word[1]|' ' == 'm'):
			w.half = word[0] | ' '
		}
	}
	return w
}

// needsOrder is false for dates with dots, which always start with the day.
func (w *words) needsOrder() bool { return w.month == 0 && w.digits[0] <= 2 && w.mark != '.' }

// readings returns the time as read in each order. They are the same if the
// spelling settles the order.
func (w *words) readings() (monthFirst, dayFirst Time) {
	n := &w.numbers
	var t Time
	switch {
	case w.isEpoch():
		t = w.epoch()
	case w.month != 0 && w.digits[0] == 4:
		t = date(n[0], w.month, n[1], w.hour(2))
	case w.month != 0:
		t = date(w.year(1), w.month, n[0], w.hour(2))
	case w.digits[0] == 4:
		t = date(n[0], n[1], n[2], w.hour(3))
	case w.mark == '.':
		t = date(w.year(2), n[1], n[0], w.hour(3))
	case w.mark == '/' || w.mark == '-' && w.digits[2] == 4: // 14-01-09 could start with its year too
		return date(w.year(2), n[0], n[1], w.hour(3)), date(w.year(2), n[1], n[0], w.hour(3))
	}
	return t, t
}

func (w *words) isEpoch() bool { return w.month == 0 && w.count <= 2 }

func (w *words) epoch() Time {
	var t time.Time
	switch w.digits[0] {
	case 9, 10:
		t = time.Unix(int64(w.numbers[0]), 0).UTC()
	case 12, 13:
		t = time.UnixMilli(int64(w.numbers[0])).UTC()
	default:
		return 0
	}
	return date(t.Year(), int(t.Month()), t.Day(), t.Hour())
}

// year takes a year of two digits as one from 1969 to 2068, as strptime does.
func (w *words) year(i int) int {
	if w.digits[i] != 2 {
		return w.numbers[i]
	}
	return 1969 + (w.numbers[i]+31)%100
}

// hour returns -1 for an impossible one.
func (w *words) hour(i int) int {
	switch hour := w.numbers[i]; {
	case i >= w.count:
		return NoHour
	case hour > 23 || w.half == 'a' && hour > 12:
		return -1
	case w.half == 'a':
		return hour % 12
	case w.half == 'p':
		return hour%12 + 12
	default:
		return hour
	}
}
