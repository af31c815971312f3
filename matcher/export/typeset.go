package export

import (
	"bytes"
	"math"
	"strconv"
	"time"

	"curbside/internal/bit"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A typeSet is the kinds of cell that have been seen in a column, one bit for each.
// An empty cell, or a word such as NA, fits every type and has no bit.
type typeSet uint16

const (
	hasText typeSet = 1 << iota
	hasWhole
	hasLongWhole // too long for a float64
	hasDecimal
	hasBoolean
	hasDate
	hasTime
	statedUTC // a file states that the column's times are in UTC
	unstated  // a file states no type for the column
)

// only reports whether the set has no kind but the allowed ones.
func (s typeSet) only(allowed typeSet) bool { return s&^allowed == 0 }

// common returns the narrowest type that loses nothing of any cell.
func (s typeSet) common() table.Type {
	values := s &^ (statedUTC | unstated)
	switch {
	case values == 0:
		return table.Textual
	case values.only(hasWhole | hasLongWhole):
		return table.Whole
	case values.only(hasWhole | hasDecimal):
		return table.Decimal
	case values == hasBoolean:
		return table.Boolean
	case values == hasDate:
		return table.Date
	case s == hasTime|statedUTC:
		return table.UTCTime
	case values.only(hasDate | hasTime):
		return table.WallTime
	}
	return table.Textual
}

// A cellTyper tells the types of the cells in one column of a file.
type cellTyper struct {
	file       *trips.File
	source     int // the column
	safeDigits int // a number with up to so many is taken to fit a double
	fitting    *fittingNumbers
}

// isDigit needs only one comparison: a byte below '0' wraps round to a large one.
func isDigit(b byte) bool { return b-'0' <= 9 }

// typeOf returns the kind of a cell that has no blanks around it.
func (t *cellTyper) typeOf(cell []byte) typeSet {
	unsigned := bytes.TrimPrefix(cell, []byte("-"))
	leading := 0 // digits
	for leading < len(unsigned) && isDigit(unsigned[leading]) {
		leading++
	}
	isWhole := leading > 0 && leading == len(unsigned)
	switch {
	case leading > 1 && unsigned[0] == '0' && (isWhole || table.IsNumber(cell)): // 007 is a code
		return hasText
	case isWhole && leading <= exactDigits:
		return hasWhole
	case isWhole:
		if _, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
			return hasLongWhole
		}
		return hasText
	case leading == len("2014") && len(cell) >= len(time.DateOnly) && cell[leading] == '-':
		return t.typeOfTime(cell)
	}
	value, kind := table.Number(cell)
	switch {
	case kind == table.Null:
		return 0
	case kind == table.Numeric && cell[0] != '+' && !t.file.MayBeGrouped(t.source, cell) && t.fits(cell, value):
		return hasDecimal
	case kind == table.Numeric: // never a time, even in a column of times
		return hasText
	case bytes.EqualFold(cell, []byte("true")) || bytes.EqualFold(cell, []byte("false")):
		return hasBoolean
	}
	return t.typeOfTime(cell)
}

// typeOfTime takes any spelling in the trips' own time columns, and elsewhere
// only ISO 8601. A time with a zone, or a count since 1970, stays text: a
// timestamp would pass it off as a local clock.
func (t *cellTyper) typeOfTime(cell []byte) typeSet {
	m := clock.ParseMoment(cell, t.file.Order)
	switch {
	case m.Time == 0 || m.IsInstant() || m.SinceHour%time.Microsecond != 0:
		return hasText
	case !isISO(cell) && !t.file.HoldsTimes(t.source):
		return hasText
	case m.Hour() == clock.NoHour:
		return hasDate
	}
	return hasTime
}

// isISO reports whether a cell is a date in ISO 8601, perhaps with a time to the minute or finer.
func isISO(cell []byte) bool {
	const shape = "0000-00-00 00:00:00.000000"
	if len(cell) > len(shape) || len(cell) != len(time.DateOnly) && len(cell) < len("2014-01-09 20:45") {
		return false
	}
	for i, b := range cell {
		fits := b == shape[i] || shape[i] == '0' && isDigit(b) || shape[i] == ' ' && b == 'T'
		if !fits {
			return false
		}
	}
	return true
}

// isPlainWhole is a quick test that a cell is a whole number of a few digits.
func isPlainWhole(cell []byte) bool {
	if len(cell) > exactDigits || len(cell) > 1 && cell[0] == '0' { // 007 is a code
		return false
	}
	for _, b := range cell {
		if !isDigit(b) {
			return false
		}
	}
	return len(cell) > 0
}

// listDoubtful returns, in the memory of doubtful, those of some rows whose cells may not fit
// a column of doubles. numbers are as [column.Vector.Numbers] gives them.
func (t *cellTyper) listDoubtful(doubtful, rows []int, cells [][]byte, numbers []float64) []int {
	const shortestUnderflow = len("1e-310")
	doubtful = column.Resize(doubtful, len(rows))
	longest := t.safeDigits + len(".")
	count := 0
	for _, row := range rows {
		cell := cells[row]
		doubtful[count] = row
		size := math.Abs(numbers[row])
		if !(size < 1e15) || cap(cell) < 3 { // NaN is not less
			count += bit.Of(len(cell) > 0)
			continue
		}
		// What follows a cell of one digit can only raise a needless doubt.
		start := cell[:3]
		first, second := start[0], start[1]
		length := len(cell)
		if first == '-' {
			first, second = start[1], start[2]
			length--
		}
		// These tests take no branch, since zeros and long numbers come in no order.
		isCode := bit.Of(first == '0') & bit.Of(isDigit(second)) // as 007 is
		isTiny := bit.Of(size < smallestExact) & bit.Of(length >= shortestUnderflow)
		count += isCode | isTiny | bit.Of(length > longest) | bit.Of(!isDigit(first))
	}
	return doubtful[:count]
}

// fits is [fitsDouble], remembering the long numbers that do.
func (t *cellTyper) fits(number []byte, value float64) bool {
	fits := fitsDouble(number, value, t.safeDigits)
	if fits && t.safeDigits == exactDigits { // and so it fits in every column
		t.fitting.add(number, value)
	}
	return fits
}
