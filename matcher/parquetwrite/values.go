package parquetwrite

import (
	"bytes"
	"slices"

	"curbside/internal/hugepage"
	"curbside/matcher/column"
	"curbside/matcher/parquettype"
)

// Values are some rows of one column. A column has words, or bytes, or codes that
// stand for bytes. Whatever those hold for a null row is ignored.
type Values struct {
	Nulls []bool   // may be empty if no row is null
	Words []uint64 // the bits of numbers and booleans; 32 bits are extended by their sign
	Bytes [][]byte

	Dictionary *column.Dictionary // nil unless the values are in Codes
	Codes      []uint32
}

// IsNull reports whether a row has no value.
func (v *Values) IsNull(row int) bool { return len(v.Nulls) > 0 && v.Nulls[row] }

// A columnBuffer holds one column of a row group.
type columnBuffer struct {
	parquettype.Field
	levels []byte // by row: 1 for a value and 0 for a null

	// The values that are not null are in words, or are the numbers of entries.
	words   []uint64
	numbers []int32
	entries entryList

	plainGroupsLeft int // before a dictionary is tried again

	// recent has, by a hash of its first and last bytes, 1 more than the number of an entry, or 0.
	recent [256]int32

	// entryOf has, for each code of dictionary, 1 more than the number of its entry, or 0.
	dictionary *column.Dictionary
	entryOf    []int32
}

// An entryList holds strings of bytes end to end. Some may be alike.
type entryList struct {
	data []byte
	ends []int
}

func (l *entryList) at(number int) []byte {
	if number == 0 {
		return l.data[:l.ends[0]]
	}
	return l.data[l.ends[number-1]:l.ends[number]]
}

// end makes an entry of the data that has been appended, and returns its number.
func (l *entryList) end() int32 {
	l.ends = append(l.ends, len(l.data))
	return int32(len(l.ends) - 1)
}

func (c *columnBuffer) reset() {
	c.levels = c.levels[:0]
	c.words = c.words[:0]
	c.numbers = c.numbers[:0]
	c.entries = entryList{data: c.entries.data[:0], ends: c.entries.ends[:0]}
	c.dictionary = nil
	clear(c.recent[:])
}

// size is about how many bytes the column holds.
func (c *columnBuffer) size() int { return 8*len(c.levels) + len(c.entries.data) }

// allDefined is copied for the levels of rows that have no nulls.
var allDefined = slices.Repeat([]byte{1}, 4096)

// add adds the rows from one index up to another.
func (c *columnBuffer) add(v *Values, from, to int) {
	hasNulls := c.Nullable && len(v.Nulls) > 0
	for from < to {
		if hasNulls && v.Nulls[from] {
			c.levels = append(c.levels, 0)
			from++
			continue
		}
		end := min(to, from+len(allDefined))
		if hasNulls {
			if null := slices.Index(v.Nulls[from:end], true); null >= 0 {
				end = from + null
			}
		}
		c.levels = append(c.levels, allDefined[:end-from]...)
		c.addDefined(v, from, end)
		from = end
	}
}

// addDefined adds the values of rows that are not null.
func (c *columnBuffer) addDefined(v *Values, from, to int) {
	switch {
	case !c.Type.HoldsBytes():
		c.words = append(hugepage.Grow(c.words, to-from), v.Words[from:to]...)
	case v.Dictionary != nil:
		c.addCodes(v.Dictionary, v.Codes[from:to])
	default:
		for _, value := range v.Bytes[from:to] {
			c.numbers = append(c.numbers, c.entryFor(value))
		}
	}
}

// entryFor returns the number of an entry for a value. A column with only a few
// different values mostly finds them again, and so has few entries to sort out later.
func (c *columnBuffer) entryFor(value []byte) int32 {
	slot := &c.recent[0]
	if len(value) > 0 {
		slot = &c.recent[value[0]+7*value[len(value)-1]]
	}
	if *slot == 0 || !bytes.Equal(c.entries.at(int(*slot-1)), value) {
		c.entries.data = append(c.entries.data, value...)
		*slot = c.entries.end() + 1
	}
	return *slot - 1
}

func (c *columnBuffer) addCodes(dictionary *column.Dictionary, codes []uint32) {
	if c.dictionary != dictionary {
		c.dictionary = dictionary
		c.entryOf = column.Resize(c.entryOf, dictionary.Len())
		clear(c.entryOf)
	}
	first := len(c.numbers)
	c.numbers = append(hugepage.Grow(c.numbers, len(codes)), make([]int32, len(codes))...)
	numbers, entryOf := c.numbers[first:], c.entryOf
	for i, code := range codes {
		if entryOf[code] == 0 {
			c.entries.data = append(c.entries.data, dictionary.Label(code)...)
			entryOf[code] = c.entries.end() + 1
		}
		numbers[i] = entryOf[code] - 1
	}
}
