package clock

import (
	"time"
	"unicode"
	"unicode/utf8"
)

// A parser reads a written time from left to right into its fields. This file has
// the steps that read single bytes, numbers and words, each of which advances only
// if it succeeds. The grammar that they make up is in the parse_ files. As usual in a
// recursive-descent parser, a condition there reads the text that it tests for.
type parser struct {
	text []byte
	at   int // the next byte to read
	fields

	preferEpoch bool // a number that could also be a compact date counts from 1970
}

func (p *parser) done() bool { return p.at == len(p.text) }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) atDigit() bool { return isDigit(p.peek()) }

// accept reads one given byte.
func (p *parser) accept(b byte) bool {
	if p.peek() != b {
		return false
	}
	p.at++
	return true
}

// acceptText reads the first of some texts that comes next.
func (p *parser) acceptText(texts ...string) bool {
	rest := p.text[p.at:]
	for _, text := range texts {
		if len(rest) >= len(text) && string(rest[:len(text)]) == text {
			p.at += len(text)
			return true
		}
	}
	return false
}

// spaces reads any spaces, no-break and ideographic ones included, and reports whether there were some.
func (p *parser) spaces() bool {
	found := false
	for p.accept(' ') || p.peek() >= utf8.RuneSelf && p.acceptText("\u00a0", "\u202f", "\u3000") {
		found = true
	}
	return found
}

// commaAndSpaces reads any spaces, with at most one comma among them.
func (p *parser) commaAndSpaces() bool {
	from := p.at
	p.spaces()
	if p.accept(',') {
		p.spaces()
	}
	return p.at > from
}

// number reads all the digits that come next. Its value means nothing past 18 of them.
func (p *parser) number() (value int64, digits int) {
	rest := p.text[p.at:]
	for digits < len(rest) && isDigit(rest[digits]) {
		value = value*10 + int64(rest[digits]-'0')
		digits++
	}
	p.at += digits
	return value, digits
}

// smallNumber reads a number of one or two digits.
func (p *parser) smallNumber() (int, bool) {
	value, digits := p.number()
	if digits > 2 {
		p.at -= digits
		return 0, false
	}
	return int(value), digits > 0
}

// maxWordBytes is more than any known word has.
const maxWordBytes = 24

// firstCJK is where the scripts begin that put no spaces between words.
const firstCJK = 0x1100

// lookUpWord reads a whole word, in any letter case, if it is in a vocabulary.
func lookUpWord[T int | time.Duration](p *parser, vocabulary map[string]T) (meaning T, found bool) {
	var buffer [maxWordBytes + utf8.UTFMax]byte
	lower := buffer[:0]
	end := p.at
	for end < len(p.text) && len(lower) < maxWordBytes {
		r, size := utf8.DecodeRune(p.text[end:])
		if r >= firstCJK || !unicode.IsLetter(r) {
			break
		}
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
		end += size
	}
	if end == p.at {
		return meaning, false
	}
	meaning, found = vocabulary[string(lower)]
	if found {
		p.at = end
	}
	return meaning, found
}

// acceptWord reads a word of a vocabulary whose meanings do not matter.
func (p *parser) acceptWord(vocabulary map[string]int) bool {
	_, found := lookUpWord(p, vocabulary)
	return found
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isASCIILetter(b byte) bool { return 'a' <= lowerLetter(b) && lowerLetter(b) <= 'z' }

// lowerLetter returns an ASCII letter in lower case, which differs by one bit. It
// turns no other byte into a letter.
func lowerLetter(b byte) byte { return b | ('a' - 'A') }
