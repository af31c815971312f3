package clock

import (
	"cmp"
	"time"
	"unicode/utf8"
)

// A timeForm is how much a time of day must have to be taken for one.
type timeForm uint8

const (
	anyForm     timeForm = iota // 20 and 2015 will do, as a date comes before them
	withMinutes                 // 20:15, or an hour that says it is one: 8 PM, 20h
	withSeconds                 // 20:15:25 or 201525
)

// A dayHalf is AM or PM, or neither on a 24-hour clock.
type dayHalf uint8

const (
	noHalf dayHalf = iota
	morning
	afternoon
)

// clockTime reads a time of day without its zone.
func (p *parser) clockTime(form timeForm) bool {
	before := noHalf
	if p.peek() >= utf8.RuneSelf {
		before = p.halfOfDay()
		p.spaces()
	}
	value, digits := p.number()
	if digits == len("201525") && form != withMinutes {
		return before == noHalf && p.setCompactTime(value, p.decimals()) && p.applyHalf(p.timeSuffix())
	}
	if digits == len("2015") && form == anyForm {
		return before == noHalf && p.setCompactTime(100*value, 0) && p.applyHalf(p.timeSuffix())
	}
	if digits != 1 && digits != 2 {
		return false
	}
	parts, ok := p.minutesAndSeconds(int(value))
	if !ok || form == withSeconds && parts < 3 {
		return false
	}
	end := p.at
	after := p.timeSuffix()
	isBareNumber := parts == 0 && p.at == end
	if isBareNumber && (form != anyForm || digits == 1) {
		return false
	}
	return (before == noHalf || after == noHalf) && p.applyHalf(cmp.Or(before, after))
}

// minutesAndSeconds reads any minutes and seconds. It returns how many parts the time
// has, or 0 if it is a bare number.
func (p *parser) minutesAndSeconds(hour int) (parts int, ok bool) {
	var minute, second int
	var fraction time.Duration
	switch separator := p.peek(); {
	case separator == ':':
		p.at++
		minute, ok = p.smallNumber()
		parts = 2
		if ok && p.accept(':') {
			second, ok = p.smallNumber()
			fraction = p.milliseconds() + p.decimals()
			parts = 3
		}
	case p.twoDigitsAfter('.', &minute):
		ok = true
		parts = 2
		if p.twoDigitsAfter('.', &second) {
			fraction = p.decimals()
			parts = 3
		}
	case separator == '-' && p.twoDigitsAfter('-', &minute): // without seconds, it could be an offset
		ok = p.twoDigitsAfter('-', &second)
		parts = 3
	case lowerLetter(separator) == 'h' && p.twoDigitsAfter(separator, &minute):
		ok = true
		parts = 2
		if p.acceptText("min", "m") && p.numberBefore(&second, "s") {
			parts = 3
		}
	case separator >= utf8.RuneSelf && p.acceptText("时", "時", "点", "시"):
		ok = true
		parts = 1
		if p.numberBefore(&minute, "分", "분") {
			p.numberBefore(&second, "秒", "초")
		}
	default:
		ok = true
	}
	return parts, ok && p.setTime(hour, minute, second, fraction)
}

// twoDigitsAfter reads a mark and just two digits, or else stays where it is.
func (p *parser) twoDigitsAfter(mark byte, field *int) bool {
	from := p.at
	if p.accept(mark) {
		value, digits := p.number()
		if digits == 2 {
			*field = int(value)
			return true
		}
	}
	p.at = from
	return false
}

// milliseconds reads any that follow a colon, as SQL Server writes them.
func (p *parser) milliseconds() time.Duration {
	from := p.at
	if p.accept(':') {
		value, digits := p.number()
		if digits == 3 && p.peek() != '.' && p.peek() != ',' {
			return time.Duration(value) * time.Millisecond
		}
	}
	p.at = from
	return 0
}

// setTime reports whether the parts make a time, up to 24:00.
func (p *parser) setTime(hour, minute, second int, fraction time.Duration) bool {
	p.timed = true
	p.sinceMidnight = time.Duration(3600*hour+60*minute+second)*time.Second + fraction
	return minute < 60 && second < 60 && p.sinceMidnight <= 24*time.Hour
}

// timeSuffix reads any PM or Uhr after a time.
func (p *parser) timeSuffix() dayHalf {
	if p.done() {
		return noHalf
	}
	from := p.at
	p.spaces()
	h := p.halfOfDay()
	if h == noHalf && !p.acceptWord(oClockWords) {
		p.at = from
	}
	return h
}

// halfOfDay reads PM, p.m., p. m., p or 下午, or their like for the morning.
func (p *parser) halfOfDay() dayHalf {
	var h dayHalf
	switch first := p.peek(); {
	case lowerLetter(first) == 'a':
		h = morning
	case lowerLetter(first) == 'p':
		h = afternoon
	case first < utf8.RuneSelf:
		return noHalf
	case p.acceptText("上午", "午前", "오전"):
		return morning
	case p.acceptText("下午", "午後", "오후"):
		return afternoon
	default:
		return noHalf
	}
	from := p.at
	p.at++
	dotted := p.accept('.')
	end := p.at
	if dotted {
		p.spaces()
	}
	if p.accept('m') || p.accept('M') {
		p.accept('.')
	} else {
		p.at = end
	}
	if isASCIILetter(p.peek()) { // another word, such as PST
		p.at = from
		return noHalf
	}
	return h
}

// applyHalf moves the time to a half of the day. It fails for 13:00 AM.
func (p *parser) applyHalf(h dayHalf) bool {
	const twelve = 12 * time.Hour
	switch {
	case h == noHalf:
	case h == morning && p.sinceMidnight >= twelve+time.Hour, p.sinceMidnight == 2*twelve:
		return false
	case h == morning:
		p.sinceMidnight %= twelve
	default:
		p.sinceMidnight = p.sinceMidnight%twelve + twelve
	}
	return true
}
