package clock

import (
	"time"
)

// A Moment is a [Time] with its minutes and seconds. The zero value could not be read.
type Moment struct {
	Time
	Zoned bool          // its text gives an offset from UTC, or says Z
	Past  time.Duration // since the hour began
	Zone  time.Duration // the offset
}

// ParseMoment is [Parse] to the nanosecond.
func ParseMoment(text []byte, order Order) Moment {
	if t, ok := parseISO(text); ok {
		return moment(t, twoDigits(text[14:]), twoDigits(text[17:]), 0)
	}
	w := split(text)
	t := w.time(order)
	switch {
	case t.Hour() == NoHour:
		return Moment{Time: t}
	case w.isEpoch() && w.digits[0] > 10:
		return Moment{Time: t, Past: time.Duration(w.numbers[0]%3_600_000) * time.Millisecond}
	case w.isEpoch():
		return moment(t, w.numbers[0]/60%60, w.numbers[0]%60, w.fraction(1))
	}

	at := 4 // the number after the hour
	if w.month != 0 {
		at = 3
	}
	var parts [2]int
	for i := range parts {
		if mark := w.before[at]; mark == ':' || mark == '.' || mark == 'h' {
			parts[i] = w.numbers[at]
			at++
		}
	}
	m := moment(t, parts[0], parts[1], w.fraction(at))
	if w.before[at] == '.' || w.before[at] == ',' {
		at++
	}
	m.Zone, m.Zoned = w.zone(at)
	m.Zoned = m.Zoned || text[len(text)-1] == 'Z'
	return m
}

// IsPlain reports whether text is a time that is spelled like 2014-01-09 20:45:25.
func IsPlain(text []byte) bool {
	t, ok := parseISO(text)
	return ok && text[10] == ' ' && moment(t, twoDigits(text[14:]), twoDigits(text[17:]), 0).Time != 0
}

func moment(t Time, minute, second int, fraction time.Duration) Moment {
	if t == 0 || uint(minute) > 59 || uint(second) > 59 {
		return Moment{}
	}
	return Moment{Time: t, Past: time.Duration(60*minute+second)*time.Second + fraction}
}

// fraction reads number i as the decimals of a second, if that is what it is.
func (w *words) fraction(i int) time.Duration {
	if w.before[i] != '.' && w.before[i] != ',' || w.digits[i] > 18 {
		return 0
	}
	nanoseconds := w.numbers[i]
	for digits := w.digits[i]; digits < 9; digits++ {
		nanoseconds *= 10
	}
	for digits := w.digits[i]; digits > 9; digits-- {
		nanoseconds /= 10
	}
	return time.Duration(nanoseconds)
}

// zone reads +05, -0500 or +05:30 from number i on.
func (w *words) zone(i int) (offset time.Duration, found bool) {
	if w.before[i] != '+' && w.before[i] != '-' {
		return 0, false
	}
	minutes := 60 * w.numbers[i]
	if w.digits[i] == 4 {
		minutes = 60*(w.numbers[i]/100) + w.numbers[i]%100
	} else if w.before[i+1] == ':' {
		minutes += w.numbers[i+1]
	}
	if w.before[i] == '-' {
		minutes = -minutes
	}
	return time.Duration(minutes) * time.Minute, true
}

// unixDay is 1970-01-01.
const unixDay = 25568

// Wall returns what a clock on the wall has counted since 1970 began. A date
// alone stands for its midnight.
func (m Moment) Wall() time.Duration {
	return time.Duration((int(m.Day())-unixDay)*24+m.Hour()%NoHour)*time.Hour + m.Past
}

// SecondsTo returns the time from m to a later moment. Their offsets count if both have one.
func (m Moment) SecondsTo(later Moment) float64 {
	seconds := float64(later.Wall()/time.Second-m.Wall()/time.Second) + (later.Wall()%time.Second - m.Wall()%time.Second).Seconds()
	if m.Zoned && later.Zoned {
		seconds -= (later.Zone - m.Zone).Seconds()
	}
	return seconds
}
