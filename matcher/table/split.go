package table

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
)

// take makes the block of the whole rows that text starts with, and returns
// the rest. The capacity of text must reach padding bytes past its length.
func (b *Block) take(text []byte, separator byte, quoted bool) (rest []byte) {
	// A CR at the very end may be the first half of a CRLF.
	certain := bytes.TrimSuffix(text, []byte{'\r'})
	b.typed = nil
	b.separator = separator
	b.quoted = quoted
	b.quotedBreaks = false
	var size int
	if quoted {
		size = b.findQuotedMasks(certain)
	} else {
		size = bytes.LastIndexAny(certain, "\r\n") + 1
	}
	b.text = text[:size]
	return text[size:]
}

func hasQuote(text []byte) bool { return bytes.IndexByte(text, '"') >= 0 }

// findQuotedMasks sets the chunks of the whole rows in text, which only they can tell, and returns those rows' size.
func (b *Block) findQuotedMasks(text []byte) (size int) {
	b.findMasks(text)
	b.quotedBreaks = hideQuoted(b.chunks)
	for i, c := range slices.Backward(b.chunks) {
		if c.breaks != 0 {
			size = i*chunkBytes + bits.Len64(c.breaks)
			break
		}
	}
	b.resize(size)
	b.clip(size)
	return size
}

func (b *Block) findMasks(text []byte) {
	b.resize(len(text))
	classify(b.chunks, text[:cap(text)], b.separator)
	b.clip(len(text))
}

// findEnds sets the block's ends, and returns its breaks.
func (b *Block) findEnds() (breaks []uint32) {
	most := len(b.text) + chunkBytes + overrun + 1 // untouched pages cost nothing
	if len(b.ends) < most {
		b.ends = make([]uint32, most+most/4)
		b.breaks = make([]uint32, most+most/4)
	}
	b.ends[0] = math.MaxUint32
	if !b.quoted {
		return b.findUnquotedEnds()
	}
	return b.flattenMasks()
}

func (b *Block) flattenMasks() (breaks []uint32) {
	return b.breaks[:flatten(b.ends[1:], b.breaks, b.chunks)]
}

// terminate ends the last line of a file, if it has no line end.
func (b *Block) terminate(text []byte) []byte {
	last := len(text) - 1
	b.unterminated = last >= 0 && text[last] != '\n' && text[last] != '\r'
	if last >= 0 && text[last] != '\n' {
		return append(text, '\n')
	}
	return text
}

// resize gives the block the chunks for size bytes, keeping those it has.
func (b *Block) resize(size int) {
	n := (size + chunkBytes - 1) / chunkBytes
	b.chunks = slices.Grow(b.chunks[:0], n)[:n]
}

// clip clears the last chunk's bits past size bytes.
func (b *Block) clip(size int) {
	used := size % chunkBytes
	if used == 0 {
		return
	}
	keep := uint64(1)<<used - 1
	last := &b.chunks[len(b.chunks)-1]
	last.ends &= keep
	last.breaks &= keep
	last.quotes &= keep
}

// split finds the rows and fields. Blank lines are not rows; nor are lines of
// separators alone, unless keepEmpty. It stops at a line that has a problem,
// with b.lines the number of lines before it.
func (b *Block) split(keepEmpty bool, rules *rowRules) (problem rowProblem) {
	breaks := b.findEnds()
	rows := slices.Grow(b.rows[:0], len(breaks))
	b.allFitHeader = !b.quotedBreaks && b.takePlainRows(rows, breaks, rules)
	if b.allFitHeader {
		return noProblem
	}
	var first, line uint32
	for _, last := range breaks {
		r := row{first: first, width: last + 1 - first, line: line}
		isRow := true
		var innerBreaks uint32
		if b.quotedBreaks {
			innerBreaks, problem = b.innerBreaks(r, rules)
		}
		if problem == noProblem && !b.isCertainlyData(r, rules) {
			isRow, problem = b.isRow(r, keepEmpty, rules)
		}
		if problem != noProblem {
			break
		}
		if isRow {
			rows = append(rows, r)
		}
		first = last + 1
		line += 1 + innerBreaks
	}
	b.rows = rows
	b.lines = int(line)
	return problem
}

// takePlainRows is the usual case of split, in which every line is as wide as the
// header and has a number where one is expected. It returns false if some line is not.
func (b *Block) takePlainRows(rows []row, breaks []uint32, rules *rowRules) bool {
	rows = rows[:len(breaks)]
	width := uint32(len(rules.header))
	text := b.text
	ends := b.ends
	numberColumn := uint32(rules.numberColumn)
	var first uint32
	for line, last := range breaks {
		if last+1-first != width || !startsNumber[text[ends[first+numberColumn]+1]] {
			return false
		}
		rows[line] = row{first: first, width: width, line: uint32(line)}
		first = last + 1
	}
	b.rows = rows
	b.lines = len(rows)
	return true
}

// isRow tells a row from an empty line and from a header.
func (b *Block) isRow(r row, keepEmpty bool, rules *rowRules) (bool, rowProblem) {
	start := b.text[b.ends[r.first]+1]
	mayBeEmpty := start <= '"' || start == b.separator // blanks and line ends come before the quote in ASCII
	if mayBeEmpty && b.emptyFrom(r, 0) {
		return keepEmpty && r.width > 1, noProblem
	}
	if !rules.checkHeaders {
		return true, noProblem
	}
	repeats, problem := b.checkHeader(r, rules)
	return !repeats, problem
}
