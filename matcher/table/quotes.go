package table

import (
	"bufio"
	"bytes"
	"io"
	"slices"
)

// Quotes says whether a quoted field may hold line breaks.
type Quotes uint8

// The ways to read quotes.
const (
	// CheckQuotes lets a field span lines, but refuses one that holds what look like rows.
	CheckQuotes Quotes = iota
	// MultiLine lets a field span lines, whatever it holds.
	MultiLine
	// SingleLine takes a quote that does not close on its own line as plain text.
	SingleLine
)

// QuotesNames spells each of the [Quotes] as the user chooses it. The default has no name.
var QuotesNames = []string{CheckQuotes: "", MultiLine: "multi-line", SingleLine: "single-line"}

// innerBreaks counts the line breaks inside the row's fields, and checks that
// they are not the ends of rows that a stray quote has swallowed.
func (b *Block) innerBreaks(r row, rules *rowRules) (breaks uint32, problem rowProblem) {
	first := int(r.first)
	end := int(r.first + r.width)
	if countBreaks(b.between(first, end)) == 0 {
		return 0, noProblem
	}
	for at := first; at < end; at++ {
		raw := b.between(at, at+1)
		n := countBreaks(raw)
		if n == 0 {
			continue
		}
		// A stray quote is usually closed by some later field's opening quote.
		if !WellQuoted(bytes.TrimRight(raw, blanks)) {
			return 0, unclosedQuote
		}
		// Two stray quotes hide a row's worth of separators, or else join two rows into a wider one.
		mayJoinRows := bytes.IndexByte(raw, b.separator) >= 0 || int(r.width) != len(rules.header)
		if rules.checkQuotes && mayJoinRows && b.holdsRow(at, end, len(rules.header)) {
			return 0, swallowedRows
		}
		breaks += uint32(n)
	}
	return breaks, noProblem
}

// holdsRow reports whether any line of a quoted field after its first would be
// a row if the quotes were plain text. The field is at b.ends[at], and its row
// ends at b.ends[end].
func (b *Block) holdsRow(at, end, columns int) bool {
	raw := b.between(at, at+1)
	lines := bytes.FieldsFunc(raw, func(c rune) bool { return c == '\n' || c == '\r' })
	for i := 1; i < len(lines); i++ {
		fields := bytes.Split(lines[i], []byte{b.separator})
		if i == len(lines)-1 {
			for next := at + 1; next < end; next++ {
				fields = append(fields, b.between(next, next+1))
			}
		}
		if looksLikeRow(fields, columns) {
			return true
		}
	}
	return false
}

// looksLikeRow reports whether fields fill a table's columns and could hold a
// position. Prose with many commas has no such numbers.
func looksLikeRow(fields [][]byte, columns int) bool {
	if len(fields) < columns || slices.ContainsFunc(fields[columns:], func(raw []byte) bool { return len(Value(raw)) > 0 }) {
		return false
	}
	numbers := 0
	for _, raw := range fields {
		value := bytes.Trim(raw, blanks+`"`)
		if IsWKT(string(value)) {
			return true
		}
		if IsNumber(value) {
			numbers++
		}
	}
	return numbers >= 2
}

func countBreaks(text []byte) int {
	return bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}

// A quoteEscaper rewrites text for [SingleLine]. It escapes each field whose
// opening quote is not closed on its line, so that the quote becomes part of its text.
type quoteEscaper struct {
	lines     *bufio.Scanner
	separator byte
	pending   bytes.Buffer
}

func newQuoteEscaper(in io.Reader, separator byte) io.Reader {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, defaultBlockBytes), 2*MaxRowBytes)
	lines.Split(splitAfterBreak)
	return &quoteEscaper{lines: lines, separator: separator}
}

// splitAfterBreak is a [bufio.SplitFunc] that keeps each line's end. It passes
// an overlong line on, for the scanner to refuse with its place.
func splitAfterBreak(data []byte, atEOF bool) (advance int, line []byte, err error) {
	size := bytes.IndexAny(data, "\r\n") + 1
	if size == 0 && (atEOF || len(data) > MaxRowBytes) {
		size = len(data)
	}
	if size == 0 {
		return 0, nil, nil
	}
	return size, data[:size], nil
}

func (e *quoteEscaper) Read(buf []byte) (int, error) {
	for e.pending.Len() < len(buf) && e.lines.Scan() {
		e.escape(e.lines.Bytes())
	}
	if e.pending.Len() == 0 && e.lines.Err() != nil {
		return 0, e.lines.Err()
	}
	return e.pending.Read(buf)
}

func (e *quoteEscaper) escape(line []byte) {
	rest := bytes.TrimRight(line, "\r\n")
	lineEnd := line[len(rest):]
	for len(rest) > 0 {
		size, stray := e.firstField(rest)
		if stray {
			e.pending.Write(AppendCell(nil, rest[:size]))
		} else {
			e.pending.Write(rest[:size])
		}
		if size == len(rest) {
			break
		}
		e.pending.WriteByte(e.separator)
		rest = rest[size+1:]
	}
	e.pending.Write(lineEnd)
}

// firstField returns the size of the field that text starts with, and whether
// it opens a quote that does not close it.
func (e *quoteEscaper) firstField(text []byte) (size int, stray bool) {
	size = bytes.IndexByte(text, e.separator)
	if size < 0 {
		size = len(text)
	}
	if text[0] != '"' {
		return size, false
	}
	inside := true
	for at := 1; at < len(text); at++ {
		switch {
		case text[at] == '"':
			inside = !inside
		case inside:
		case text[at] == e.separator:
			return at, false
		default:
			return size, true
		}
	}
	if inside {
		return size, true
	}
	return len(text), false
}
