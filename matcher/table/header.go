package table

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/transform"

	"curbside/internal/fault"
)

// The header must end within headBytes and be one of the first headRows rows.
const (
	headBytes = 128 << 10
	headRows  = 100
)

// A candidate is the start of a text as one of the possible separators splits it.
type candidate struct {
	separator byte
	text      []byte
	rows      [][]string
	lines     []int // of each row
	starts    []int // of each row in the text
	ends      []int

	header     int  // among rows, or NoHeader
	first      int  // row of data
	recognised bool // the header has the names that the caller looks for
	numbers    int  // fields that hold one, where WKT counts for wktNumbers
}

// wktNumbers is how many numbers a geometry counts for: a wrong separator would find as many inside it.
const wktNumbers = 4

// findHeader chooses the separator and the header from the start of the text,
// and returns how many bytes lie before the first row. With Spaces, those are
// bytes of the squeezed text.
func (r *Reader) findHeader(head []byte, whole bool, dialect Dialect, isHeader func([]string) bool) (int, error) {
	separators := Separators
	if dialect.Separator != 0 {
		separators = []byte{dialect.Separator}
	}
	var best *candidate
	for _, separator := range separators {
		next := splitHead(head, separator, whole)
		next.locateHeader(dialect.Header, isHeader)
		if best == nil || next.isBetterThan(best) {
			best = next
		}
		if best.recognised && best.lines[best.header] == 1 {
			break // nothing can be better
		}
	}
	if err := r.notATable(head, best, dialect); err != nil {
		return 0, err
	}

	r.Separator = best.separator
	r.Sample = best.rows[best.first:]
	var size int
	if best.header == NoHeader {
		r.Header = make([]string, usualWidth(r.Sample))
		for column := range r.Header {
			r.Header[column] = "column_" + strconv.Itoa(column+1)
		}
		size = best.starts[best.first]
		r.HeaderLine = NoHeader
		r.line = best.lines[best.first]
	} else {
		size = best.ends[best.header]
		r.Header = best.rows[best.header]
		r.HeaderLine = best.lines[best.header]
		r.line = 1 + countBreaks(best.text[:size])
	}

	r.rules = rowRules{
		header: r.Header, isHeader: isHeader, numberColumn: findNumberColumn(r.Sample, len(r.Header)),
		checkQuotes:  dialect.Quotes == CheckQuotes && !dialect.Generated,
		checkHeaders: dialect.Header != NoHeader && !dialect.Generated,
	}
	if best.header > 0 {
		r.rules.titles = best.rows[:best.header]
	}
	if r.rules.checkHeaders {
		r.Sample = slices.DeleteFunc(r.Sample, r.rules.repeats)
	}
	return size, nil
}

// splitHead splits the start of a text into rows. whole says that it is all of the text.
func splitHead(head []byte, separator byte, whole bool) *candidate {
	text := head
	if separator == Spaces {
		text, _, _ = transform.Bytes(new(squeezer), head) // it cannot fail
	}
	text = append(make([]byte, 0, len(text)+1+padding), text...)
	var block Block
	size := len(text)
	if whole {
		text = block.terminate(text)
	}
	block.take(text, separator, hasQuote(text))
	block.split(false, new(rowRules))

	c := &candidate{separator: separator, text: text}
	for i, row := range block.rows[:min(block.Len(), 2*headRows)] {
		values := make([]string, row.width)
		for column := range values {
			values[column] = string(Value(block.Raw(i, column)))
		}
		c.rows = append(c.rows, values)
		c.lines = append(c.lines, block.Line(i)+1)
		c.numbers += count(values, isNumber) + wktNumbers*count(values, IsWKT)
		c.starts = append(c.starts, int(block.ends[row.first]+1))
		c.ends = append(c.ends, min(int(block.ends[row.first+row.width])+1, size))
	}
	return c
}

// locateHeader finds the header, given the line that it was said to be on, if any.
func (c *candidate) locateHeader(line int, isHeader func([]string) bool) {
	top := c.rows[:min(len(c.rows), headRows)]
	c.header = NoHeader
	switch {
	case line > 0:
		c.header = slices.Index(c.lines, line)
		c.recognised = c.header >= 0 && isHeader(c.rows[c.header])
	case line == 0:
		c.header = slices.IndexFunc(top, isHeader)
		c.recognised = c.header >= 0
		if !c.recognised {
			c.guessHeader(top)
		}
	}
	if c.header != NoHeader {
		c.first = c.header + 1
	}
}

// guessHeader takes the last row of words before the data, if that is as wide as a table's header.
func (c *candidate) guessHeader(top [][]string) {
	firstData := slices.IndexFunc(top, isData)
	if firstData < 0 {
		c.header = slices.IndexFunc(top, func(row []string) bool { return len(row) >= usualWidth(top) })
		return
	}
	c.first = firstData
	if firstData == 0 {
		return
	}
	above := top[firstData-1]
	if count(above, isFilled) >= 2 && len(above) >= count(top[firstData], isFilled)-1 {
		c.header = firstData - 1
	}
}

// isBetterThan prefers a header that was recognised, and then the candidate in which
// more fields are numbers.
func (c *candidate) isBetterThan(other *candidate) bool {
	// Blanks are in any text, so they must also make the rows look right.
	if c.separator == Spaces && (other.recognised || c.numbers <= other.numbers) {
		return false
	}
	if c.recognised || other.recognised {
		return c.recognised && (!other.recognised || c.lines[c.header] < other.lines[other.header])
	}
	if c.fitsHeader() != other.fitsHeader() {
		return c.fitsHeader()
	}
	return cmp.Or(cmp.Compare(c.numbers, other.numbers), cmp.Compare(usualWidth(c.rows), usualWidth(other.rows))) > 0
}

// fitsHeader reports whether the rows have a header of several names that is as
// wide as they are. A wrong separator finds numbers inside a geometry, but not that.
func (c *candidate) fitsHeader() bool {
	return c.header != NoHeader && len(c.rows[c.header]) > 1 && len(c.rows[c.header]) == usualWidth(c.rows[c.first:])
}

var wktStart = regexp.MustCompile(`(?i)^(SRID=\d+;)?(MULTI)?(POINT|LINESTRING)\s*(Z|M|ZM)?\s*\(`)

// IsWKT reports whether a value is the well-known text of points or lines.
func IsWKT(value string) bool { return strings.HasSuffix(value, ")") && wktStart.MatchString(value) }

func isFilled(value string) bool { return value != "" }
func isNumber(value string) bool { return IsNumber([]byte(value)) }

// isData tells a row of values from one of names, which may be 0,1,2 from pandas.
func isData(row []string) bool {
	counting := len(row) > 1
	for column, value := range row {
		counting = counting && value == strconv.Itoa(column)
	}
	return !counting && slices.ContainsFunc(row, func(value string) bool {
		_, kind := Number([]byte(value))
		return value != "" && kind != Other || IsWKT(value)
	})
}

func count(values []string, is func(string) bool) (n int) {
	for _, value := range values {
		if is(value) {
			n++
		}
	}
	return n
}

// usualWidth returns the commonest number of fields.
func usualWidth(rows [][]string) (width int) {
	seen := map[int]int{}
	for _, row := range rows {
		seen[len(row)]++
		if seen[len(row)] >= seen[width] {
			width = len(row)
		}
	}
	return width
}

// notATable explains text in which no table was found.
func (r *Reader) notATable(head []byte, best *candidate, dialect Dialect) error {
	e := &fault.Error{File: r.Name}
	switch {
	case !best.recognised && bytes.IndexByte(head, 0) >= 0:
		e.Cause = "this is not a kind of file that Curbside reads"
		e.Remedy = "Save it as CSV; if it is UTF-16 text, give that as its encoding."
	case len(bytes.Trim(head, string(Separators)+"\r\n")) == 0:
		e.Cause = "the file is empty"
		e.Remedy = "Choose a file with rows in it."
	case len(best.rows) == 0:
		e.Cause = fmt.Sprintf("no row ends within the first %d KiB", headBytes>>10)
		e.Remedy = "Check that this is a table, and that every quote in its first line is closed."
	case dialect.Header > 0 && best.header == NoHeader:
		e.Cause = fmt.Sprintf("line %d is not one of the first rows", dialect.Header)
		e.Remedy = "Check the number given for the header."
	default:
		return nil
	}
	return e
}
