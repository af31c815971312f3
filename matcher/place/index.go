package place

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"curbside/matcher/table"
)

// What an [Index] finds in place of a place's number.
const (
	Unknown = math.MaxUint32     // no place has the id
	Missing = math.MaxUint32 - 1 // the cell is empty or null

	several = math.MaxUint32 - 2 // in the index's own tables: more than one place has it
)

// IsFound reports whether what an [Index] gives is the number of a place.
func IsFound(number uint32) bool { return number < Missing }

// smallLimit bounds the whole-number ids that are looked up in an array.
const smallLimit = 1 << 20

// An Index finds places by their ids, or by their names.
//
// A number is found by its value, so 30, 030 and 30.0 agree, as do 6140.1 and 6140.10.
// A name is found whatever its letter case, spacing or Unicode form. Where that would
// make two places alike, those two are found only as they are spelled.
//
// An Index never changes, and is safe for concurrent use.
type Index struct {
	spelled map[string]uint32
	loose   map[string]uint32 // by [Index.appendLoose]
	small   []uint32          // what Find gives for each number from 0
	isNames bool

	fallbacks []*Index // for a text that this one lacks
}

// newIndex indexes values, each of which belongs to the place that owner gives.
func newIndex(values []string, owner func(value int) uint32, isNames bool) *Index {
	x := &Index{spelled: make(map[string]uint32, len(values)), loose: make(map[string]uint32, len(values)), isNames: isNames}
	var loose []byte
	for i, value := range values {
		if value == "" {
			continue
		}
		claim(x.spelled, value, owner(i))
		loose = x.appendLoose(loose[:0], []byte(value))
		claim(x.loose, string(loose), owner(i))
	}
	for text := range x.loose {
		number, isSmall := parseSmall([]byte(text))
		if !isSmall {
			continue
		}
		for len(x.small) <= number {
			x.small = append(x.small, Unknown)
		}
		x.small[number] = x.findText([]byte(text))
	}
	return x
}

// claim gives a text to a place, or to several if another has it.
func claim(places map[string]uint32, text string, place uint32) {
	if other, taken := places[text]; taken && other != place {
		place = several
	}
	places[text] = place
}

// Find returns the number of the place that a cell names, or [Unknown] or
// [Missing]. The cell has no quotes around it.
func (x *Index) Find(cell []byte) uint32 {
	if number, isSmall := parseSmall(cell); isSmall {
		return x.findSmall(number)
	}
	return x.findText(table.Trim(cell))
}

// FindNumbers is [Index.Find] for a column of typed numbers. It asks textOf for the text
// of a row whose id is not a small whole number.
func (x *Index) FindNumbers(ids []float64, places []uint32, textOf func(row int) []byte) {
	for row := x.findSmallNumbers(ids, places); row < len(ids); {
		places[row] = x.Find(textOf(row))
		row++
		row += x.findSmallNumbers(ids[row:], places[row:])
	}
}

// findSmallNumbers sets places up to the first id that is not a small whole number, and returns how many it has set.
func (x *Index) findSmallNumbers(ids []float64, places []uint32) int {
	places = places[:len(ids)]
	for row, id := range ids {
		whole := int64(id)
		if float64(whole) != id || uint64(whole) >= smallLimit {
			return row
		}
		places[row] = x.findSmall(int(whole))
	}
	return len(ids)
}

func (x *Index) findSmall(number int) uint32 {
	if number < len(x.small) {
		return x.small[number]
	}
	return Unknown
}

func (x *Index) findText(text []byte) uint32 {
	place, found := x.spelled[string(text)]
	if !found && table.IsNull(text) {
		return Missing
	}
	if !found {
		var buffer [128]byte
		place, found = x.loose[string(x.appendLoose(buffer[:0], text))]
	}
	if found && place != several {
		return place
	}
	if found {
		return Unknown
	}
	for _, other := range x.fallbacks {
		if place := other.findText(text); place != Unknown {
			return place
		}
	}
	return Unknown
}

// parseSmall reads a number below smallLimit that is spelled as [strconv.Itoa] would.
func parseSmall(text []byte) (number int, ok bool) {
	const mostDigits = 7
	if len(text) == 0 || len(text) > mostDigits || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		number = 10*number + int(c-'0')
	}
	return number, number < smallLimit
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// appendLoose appends the one spelling that all those of a value share.
func (x *Index) appendLoose(loose, text []byte) []byte {
	unsigned, isNegative := bytes.CutPrefix(text, []byte("-"))
	if digits, isNumber := trimZeros(unsigned); isNumber {
		if isNegative && string(digits) != "0" {
			loose = append(loose, '-')
		}
		return append(loose, digits...)
	}
	if number, isWhole := wholeWithExponent(text); isWhole {
		return strconv.AppendInt(loose, number, 10)
	}
	if !x.isNames {
		return append(loose, text...)
	}
	for word := range strings.FieldsSeq(strings.ToLower(plainMarks.Replace(norm.NFC.String(string(text))))) {
		loose = append(append(loose, word...), ' ')
	}
	return loose
}

// plainMarks undoes what a word processor does to apostrophes and hyphens.
var plainMarks = strings.NewReplacer("’", "'", "‘", "'", "–", "-", "—", "-")

// trimZeros returns a decimal number of any length without the zeros that do not
// change its value: 030.50 is 30.5, and 30.0 is 30. It reports false for any other text.
func trimZeros(text []byte) (digits []byte, ok bool) {
	whole, decimals, hasPoint := bytes.Cut(text, []byte("."))
	if len(whole) == 0 || !areDigits(whole) || !areDigits(decimals) {
		return nil, false
	}
	if hasPoint {
		text = bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
	}
	for len(text) > 1 && text[0] == '0' && isDigit(text[1]) {
		text = text[1:]
	}
	return text, true
}

func areDigits(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return !isDigit(c) })
}

// wholeWithExponent reads a whole number as R writes a round one: 100000 is 1e+05. Excel's
// 1.70311E+10 is not read, since it has lost digits, and nor is 3e1, which may be a code.
func wholeWithExponent(text []byte) (int64, bool) {
	const exactBelow = 1e15
	if !bytes.Contains(text, []byte("e+")) {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(text), 64)
	return int64(number), err == nil && number == math.Trunc(number) && math.Abs(number) < exactBelow
}
