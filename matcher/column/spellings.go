package column

import (
	"slices"

	"curbside/internal/hugepage"
)

// Spellings holds a text for each code of a dictionary, ready to be written many
// times. It never changes, and is safe for concurrent use.
type Spellings struct {
	short []shortText // by code
	long  [][]byte    // by code, if any text does not fit a shortText
}

// A shortText is a text and, in the last byte, its length. All of it is copied in one
// move and the surplus is cut off, which spares a branch on an unpredictable length.
type shortText [16]byte

// tooLong is the length in the shortText of a text that does not fit.
const tooLong = 255

func (t *shortText) size() int { return int(t[len(t)-1]) }

// NewSpellings calls appendText for each code from 0 up to a count.
func NewSpellings(count int, appendText func(text []byte, code int) []byte) *Spellings {
	s := &Spellings{short: hugepage.Make[shortText](count, count)}
	var texts []byte // the long ones
	for code := range s.short {
		start := len(texts)
		texts = appendText(texts, code)
		short := &s.short[code]
		last := len(short) - 1
		if len(texts)-start <= last {
			short[last] = byte(copy(short[:], texts[start:]))
			texts = texts[:start]
			continue
		}
		short[last] = tooLong
		s.long = Resize(s.long, count)
		s.long[code] = texts[start:]
	}
	return s
}

// At returns a code's text, which must not be changed.
func (s *Spellings) At(code uint32) []byte {
	if short := &s.short[code]; short.size() != tooLong {
		return short[:short.size()]
	}
	return s.long[code]
}

// Append appends a code's text.
func (s *Spellings) Append(text []byte, code uint32) []byte {
	short := &s.short[code]
	if short.size() == tooLong {
		return append(text, s.long[code]...)
	}
	return append(text, short[:]...)[:len(text)+short.size()]
}

// AppendAll appends the text of each of some codes, and sets ends to where each one ends in text.
func (s *Spellings) AppendAll(text []byte, codes []uint32, ends []int) []byte {
	ends = ends[:len(codes)]
	if s.long != nil {
		for i, code := range codes {
			text = s.Append(text, code)
			ends[i] = len(text)
		}
		return text
	}
	// With room made first, the loop calls nothing and so keeps its variables in registers.
	end := len(text)
	text = slices.Grow(text, len(codes)*len(shortText{}))
	text = text[:cap(text)]
	short := s.short
	for i, code := range codes {
		*(*shortText)(text[end:]) = short[code]
		end += short[code].size()
		ends[i] = end
	}
	return text[:end]
}
