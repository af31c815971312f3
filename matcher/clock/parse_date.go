package clock

import "unicode/utf8"

// dateAndTime reads the whole text. Once a step has failed, the fields mean nothing.
func (p *parser) dateAndTime() bool {
	if n := len(p.text); n > 2 && p.text[0] == '[' && p.text[n-1] == ']' { // as in a web server's log
		p.text = p.text[1 : n-1]
	}
	if p.dateFirst() && p.done() {
		return true
	}
	p.restart()
	if p.oneNumber() && p.done() {
		return true
	}
	p.restart()
	return p.timeFirst() && p.done()
}

func (p *parser) restart() {
	p.at = 0
	p.fields = fields{}
}

// dateFirst reads a date, and then any time of day.
func (p *parser) dateFirst() bool {
	if !p.calendarDate() {
		return false
	}
	if p.done() || p.timed {
		return true
	}
	if p.accept('-') { // without seconds, 2014-01-09-05:00 is a date and an offset
		return p.clockTime(withSeconds) && p.timeZone()
	}
	if !p.accept(':') && !p.accept('_') {
		p.commaAndSpaces()
		if !p.atDigit() && (p.acceptText("- ", "@", "a las ") || p.acceptWord(atWords)) {
			p.accept('.')
			p.spaces()
		}
	}
	return p.clockTime(anyForm) && p.timeZone()
}

// timeFirst reads "20:45 9/1/2014" and "8:45 PM on January 9, 2014".
func (p *parser) timeFirst() bool {
	if !p.clockTime(withMinutes) || !p.timeZone() || !p.commaAndSpaces() {
		return false
	}
	p.acceptText("on ", "- ")
	leading := p.timeOfDay
	p.timeOfDay = timeOfDay{}
	if !p.calendarDate() || p.timed {
		return false
	}
	p.timeOfDay = leading
	return true
}

// calendarDate reads a date, with any weekday before or after it.
func (p *parser) calendarDate() bool {
	if !p.atDigit() && p.weekdayName() {
		p.commaAndSpaces()
	}
	var ok bool
	value, digits := p.number()
	switch digits {
	case 0:
		ok = p.dateFromMonthName()
	case 1, 2:
		ok = p.dateAfterSmallNumber(int(value))
	case len("2014"):
		ok = p.dateAfterYear(int(value))
	case len("20140109"):
		p.setCompactDate(value)
		ok = true
	}
	if ok && p.weekday == 0 {
		end := p.at
		p.commaAndSpaces()
		if p.atDigit() || !p.weekdayName() {
			p.at = end
		}
	}
	return ok
}

// dateAfterYear reads the rest of 2014-01-09, 2014 Jan 9, 2014. 1. 9. or 2014年1月9日.
func (p *parser) dateAfterYear(year int) (ok bool) {
	p.year = year
	if p.peek() >= utf8.RuneSelf && p.acceptText("年", "년") {
		return p.numberBefore(&p.month, "月", "월") && p.numberBefore(&p.day, "日", "号", "일")
	}
	separator := p.dateSeparator()
	if p.atDigit() {
		p.month, ok = p.smallNumber()
		ok = ok && p.dateSeparator() == separator
	} else {
		ok = p.monthName()
		p.dateSeparator()
	}
	if !ok {
		return false
	}
	p.day, ok = p.smallNumber()
	if separator == '.' {
		p.accept('.')
	}
	return ok
}

// numberBefore reads a small number and the sign for its unit, or else stays where it is.
func (p *parser) numberBefore(field *int, signs ...string) bool {
	from := p.at
	p.spaces()
	value, ok := p.smallNumber()
	p.spaces()
	if !ok || !p.acceptText(signs...) {
		p.at = from
		return false
	}
	*field = value
	return true
}

// dateAfterSmallNumber reads the rest of 1/9/2014, 9.1.14, 9th of January 2014 or 09JAN14.
func (p *parser) dateAfterSmallNumber(first int) bool {
	ordinal := p.peek() > '9' && p.acceptWord(ordinalWords) // a separator needs no look-up
	separator := p.dateSeparator()
	if !p.atDigit() {
		p.day = first
		p.skipOf()
		if !p.monthName() {
			return false
		}
		noSeparator := p.dateSeparator() == 0
		p.skipOf()
		digits := p.yearNumber()
		// In "9 Jan 20:15:25" the 20 is no year, but in SAS's 09JAN20:15:25 it is.
		return digits == 4 || digits == 2 && (noSeparator && separator == 0 || p.peek() != ':')
	}
	second, ok := p.smallNumber()
	if !ok || ordinal || p.dateSeparator() != separator {
		return false
	}
	digits := p.yearNumber()
	if digits == 0 || digits == 2 && p.peek() == ':' {
		return false
	}
	if separator == '.' { // such dates always start with the day
		p.day, p.month = first, second
		return true
	}
	p.month, p.day = first, second
	p.needsOrder = true
	return separator == '/' || separator == '-' && digits == 4 // 14-01-09 could start with its year too
}

// dateFromMonthName reads a date that starts with its month's name: "January 9,
// 2014", or "Jan 9 20:15:25 EST 2014" with its time.
func (p *parser) dateFromMonthName() (ok bool) {
	if !p.monthName() {
		return false
	}
	p.dateSeparator()
	p.day, ok = p.smallNumber()
	p.acceptWord(ordinalWords)
	if !ok || p.dateSeparator() == 0 {
		return false
	}
	from := p.at
	digits := p.yearNumber()
	if digits == 4 || digits == 2 && p.peek() != ':' {
		return true
	}
	p.at = from
	if !p.clockTime(withMinutes) || !p.timeZone() || !p.spaces() || p.yearNumber() != 4 {
		return false
	}
	return p.zoned || p.timeZone()
}

// dateSeparator reads what stands between two parts of a date. It returns its
// mark, a space for spaces and commas, or 0 if there is nothing.
func (p *parser) dateSeparator() byte {
	switch mark := p.peek(); mark {
	case '/', '-':
		p.at++
		return mark
	case '.':
		p.at++
		p.commaAndSpaces()
		return mark
	}
	if p.commaAndSpaces() {
		return ' '
	}
	return 0
}

// skipOf reads any "of", as in 9th of January.
func (p *parser) skipOf() {
	if p.acceptWord(ofWords) {
		p.spaces()
	}
}

func (p *parser) monthName() (found bool) {
	p.month, found = lookUpWord(p, monthWords)
	if next := p.at + 1; found && p.peek() == '.' && next < len(p.text) && (p.text[next] == '-' || p.text[next] == '/') {
		p.at++ // as in 9-janv.-2014
	}
	return found
}

// yearNumber reads a year and returns its digits, or 0 if it has neither two
// nor four. Two stand for one from 1969 to 2068, as in strptime.
func (p *parser) yearNumber() (digits int) {
	value, digits := p.number()
	switch digits {
	case 2:
		p.year = 1900 + int(value)
		if p.year < 1969 {
			p.year += 100
		}
	case 4:
		p.year = int(value)
	default:
		return 0
	}
	return digits
}

// weekdayName reads Thursday, Thu., (Thu), 星期四, (木) or 목요일.
func (p *parser) weekdayName() bool {
	from := p.at
	bracketed := p.acceptText("(", "（")
	weekday, found := lookUpWord(p, weekdayWords)
	if found {
		p.accept('.')
	} else if p.peek() >= utf8.RuneSelf {
		p.acceptText("星期", "周", "週")
		for i := 0; i < len(cjkWeekdays) && !found; i++ {
			weekday = i + 1
			found = p.acceptText(cjkWeekdays[i]...)
		}
		p.acceptText("曜日", "요일")
	}
	if !found || bracketed && !p.acceptText(")", "）") {
		p.at = from
		return false
	}
	p.weekday = weekday
	return true
}
