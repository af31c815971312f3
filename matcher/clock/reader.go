package clock

import "time"

// A Reader reads the times of one column as a local clock shows them. A time
// for which it knows no local clock keeps the basis [UTC]. The zero value is
// ready to use.
type Reader struct {
	Order DateOrder
	Zone  *Zone // whose clock shows every instant; nil leaves each on its own

	UTC    bool // times that say nothing of their zone are in UTC
	Epochs bool // a number such as 2014010920 counts from 1970, and is no compact date

	LocalZero bool // +00:00 and GMT are a local clock, as in London's winter
	LocalZ    bool // so are Z and UTC

	Digits BareTimeFormat // what bare numbers mean in a separate column of times of day
}

// BareTimeFormat says what a time of day means that is a bare number.
type BareTimeFormat uint8

// The meanings.
const (
	NoDigits BareTimeFormat = iota // such a number is not read
	HH                             // 7 is 07:00
	HHMM                           // 705 is 07:05
	HHMMSS                         // 70500 is 07:05:00
)

// Read reads a date with or without a time of day.
func (r *Reader) Read(text []byte) Moment {
	if t, past := parsePlain(text); t != 0 && !r.UTC {
		return Moment{Time: t, SinceHour: past}
	}
	return r.local(r.ReadAsWritten(text))
}

// Time is [Reader.Read] to the hour, with 0 for a time that has no local clock.
func (r *Reader) Time(text []byte) Time {
	if t, _ := parsePlain(text); t != 0 && !r.UTC {
		return t
	}
	return r.Read(text).LocalTime()
}

// ReadTimestamp reads a time that is stored as a count from 1970-01-01 00:00
// and names no zone. It gives what [Reader.Read] gives for that time's text.
func (r *Reader) ReadTimestamp(sinceEpoch time.Duration) Moment {
	return r.local(fromWall(sinceEpoch))
}

// LocalTime returns the moment's time, or 0 if it is known only as UTC.
func (m Moment) LocalTime() Time {
	if m.Basis == UTC {
		return 0
	}
	return m.Time
}

// ReadAsWritten reads a time on the clock that it is written in, without converting it.
// It is [ParseMoment] with the reader's Order and Epochs.
func (r *Reader) ReadAsWritten(text []byte) Moment {
	if r.Epochs {
		p := parser{text: text, preferEpoch: true}
		if p.oneNumber() && p.done() {
			return p.moment(r.Order)
		}
	}
	return ParseMoment(text, r.Order)
}

// Date reads a cell that stands for a date. A midnight is not converted to another
// zone, as that could move it to the day before.
func (r *Reader) Date(text []byte) Day {
	m := r.ReadAsWritten(text)
	if !m.IsMidnight() {
		m = r.local(m)
	}
	return m.Day()
}

// IsLocalMidnight reports whether a moment, as it is written, starts a day on the local clock.
func (r *Reader) IsLocalMidnight(m Moment) bool { return r.local(m).IsMidnight() }

// ReadOn reads a time of day on a date. If it cannot, it returns the date alone.
func (r *Reader) ReadOn(day Day, text []byte) Moment {
	t := parseTimeOfDay(text, r.Digits)
	return r.local(t.on(day))
}

// TimeOfDay reads a time that has no date, as it is written, on some day.
func TimeOfDay(text []byte, digits BareTimeFormat) Moment {
	t := parseTimeOfDay(text, digits)
	if !t.timed {
		return Moment{}
	}
	return t.on(unixDay)
}

// local puts a moment on the local clock, if the reader knows one for it.
func (r *Reader) local(m Moment) Moment {
	if m.Hour() == NoHour {
		return m
	}
	if r.UTC && !m.Zoned {
		m.Basis = UTC
	}
	switch {
	case m.ambiguous != unambiguous && r.Zone != nil:
		// CST can be read only as the zone's own. If it is another's, the instant is not known.
		inZone := r.Zone.attach(m)
		if !m.ambiguous.mayMean(inZone.Offset) {
			return Moment{}
		}
		return inZone
	case !m.IsInstant(): // already local
	case r.Zone != nil:
		return r.Zone.convert(m)
	case m.Basis == ZeroOffset && r.LocalZero, m.Basis == UTC && m.Zoned && r.LocalZ:
		m.Basis = Offset
	case m.Basis == ZeroOffset:
		m.Basis = UTC
	}
	return m
}

// placeholderDates are those that spreadsheets, databases and pandas give to a time that has none.
var placeholderDates = []string{
	"1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "12/30/1899", "30/12/1899", "1/1/1900", "01/01/1900",
}

// parseTimeOfDay returns the zero value if text is not just a time of day.
func parseTimeOfDay(text []byte, digits BareTimeFormat) timeOfDay {
	p := parser{text: text}
	if p.bareTime(digits) {
		return p.timeOfDay
	}
	p.restart()
	if len(text) > len(time.TimeOnly) && p.acceptText(placeholderDates...) {
		separated := p.accept('T') || p.spaces()
		if !separated {
			return timeOfDay{}
		}
	}
	if p.clockTime(withMinutes) && p.timeZone() && p.done() {
		return p.timeOfDay
	}
	return timeOfDay{}
}

// bareTime reads the whole text as a time of day that is a whole number.
func (p *parser) bareTime(meaning BareTimeFormat) bool {
	value, digits := p.number()
	p.acceptText(".0") // as pandas writes whole numbers in a column that has gaps
	if digits == 0 || !p.done() {
		return false
	}
	switch meaning {
	case HH:
		return digits <= 2 && value < 24 && p.setCompactTime(10000*value, 0)
	case HHMM:
		return digits <= 4 && p.setCompactTime(100*value, 0)
	case HHMMSS:
		return digits <= 6 && p.setCompactTime(value, 0)
	}
	return false
}
