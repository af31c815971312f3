package table

import (
	"iter"
	"unicode/utf8"
)

// A Block is a run of whole rows, held either as delimited text or as typed
// columns. Its methods give the same cells for both. The slices that it hands
// out point into memory that the next block reuses. It is for one goroutine at a time.
type Block struct {
	span  Span
	rows  []row
	lines int // that the rows take up, with any blank ones

	typed []TypedColumn // nil for a block of text, which has the fields below

	text         []byte // its capacity reaches at least padding bytes further
	separator    byte
	quoted       bool // text may hold quotes
	quotedBreaks bool // a quoted field may hold a line break
	unterminated bool // the last line had no line end; text has one added
	allFitHeader bool // every row is as wide as the header

	chunks []chunk
	ends   []uint32 // a sentinel of -1, then the offset of the byte after each field
	breaks []uint32 // for each line, the index of its last field among all the fields
}

type row struct {
	first uint32 // index in ends of the byte before the row
	width uint32 // number of fields
	line  uint32 // lines before the row, within the block
}

// Len returns the number of rows.
func (b *Block) Len() int { return len(b.rows) }

// HasQuotes is false if certainly no field has a quote in it.
func (b *Block) HasQuotes() bool { return b.quoted || b.IsTyped() }

// IsUTF8 reports whether all the block's cells are known to be valid UTF-8.
// Those of a typed block are not checked.
func (b *Block) IsUTF8() bool { return !b.IsTyped() && utf8.Valid(b.text) }

// Width returns the number of fields in row i.
func (b *Block) Width(i int) int { return int(b.rows[i].width) }

// Line returns the line of the file on which row i starts, counted from 1.
// It is known in [Task.Commit] only.
func (b *Block) Line(i int) int { return b.span.line + int(b.rows[i].line) }

// Raw returns a field as the file spells it, quotes included.
// A field past the end of a short row is empty, and so is column -1.
func (b *Block) Raw(i, column int) []byte {
	if b.IsTyped() {
		return b.typedRaw(i, column)
	}
	r := &b.rows[i]
	if !r.has(column) {
		return nil
	}
	at := int(r.first) + column
	return b.between(at, at+1)
}

// has reports whether the row has a column. As an unsigned number, -1 is past any width.
func (r *row) has(column int) bool { return uint(column) < uint(r.width) }

// isBareColumn reports whether every line has a field in a column that a separator
// follows. Such a field has no quotes and no CR to drop.
func (b *Block) isBareColumn(column int) bool {
	return b.allFitHeader && !b.quoted && len(b.rows) > 0 && b.rows[0].has(column) && b.rows[0].has(column+1)
}

// Texts sets cells to each row's [Text] in a column.
func (b *Block) Texts(cells [][]byte, column int) {
	if b.IsTyped() {
		b.typedTexts(cells[:b.Len()], column)
		return
	}
	text := b.text
	ends := b.ends
	if b.isBareColumn(column) { // so the text need not be read
		for i, r := range b.rows {
			at := int(r.first) + column
			cells[i] = text[ends[at]+1 : ends[at+1]]
		}
		return
	}
	for i, r := range b.rows {
		if !r.has(column) {
			cells[i] = nil
			continue
		}
		from := ends[int(r.first)+column] + 1
		to := ends[int(r.first)+column+1]
		if to > from && text[to-1] == '\r' {
			to--
		}
		cells[i] = text[from:to]
		if text[from] == '"' {
			cells[i] = Text(cells[i])
		}
	}
}

// RawRow returns the first n fields of row i as the file spells them. The block
// must be of text, and the row must have as many.
func (b *Block) RawRow(i, n int) []byte {
	first := int(b.rows[i].first)
	return b.between(first, first+n)
}

// StartingWith yields the columns of row i whose raw fields begin with one of
// the given bytes. It is much faster than looking at each field. The block must be of text.
func (b *Block) StartingWith(i int, starts *[256]bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		r := b.rows[i]
		text := b.text
		for column, before := range b.ends[r.first : r.first+r.width] {
			if starts[text[before+1]] && !yield(column) {
				return
			}
		}
	}
}

// between returns the text between two field ends, less the CR of a CRLF.
func (b *Block) between(from, to int) []byte {
	text := b.text[b.ends[from]+1 : b.ends[to]]
	if n := len(text); n > 0 && text[n-1] == '\r' {
		return text[:n-1]
	}
	return text
}

// Malformed reports whether row i cannot be trusted to have the given columns
// in their places: it has text past them, or it is a last line cut short.
func (b *Block) Malformed(i, columns int) bool {
	return b.Width(i) != columns && b.isOverlongOrCut(i, columns)
}

// MalformedRows yields the rows that are [Block.Malformed], given the width of the header.
func (b *Block) MalformedRows(columns int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if b.IsTyped() || b.allFitHeader {
			return
		}
		for i := range b.rows {
			if b.Malformed(i, columns) && !yield(i) {
				return
			}
		}
	}
}

// isOverlongOrCut is the rare half of Malformed, kept apart so that the other is inlined.
func (b *Block) isOverlongOrCut(i, columns int) bool {
	if b.IsTyped() {
		return false
	}
	r := b.rows[i]
	if int(r.width) > columns {
		return !b.emptyFrom(r, columns)
	}
	return b.unterminated && int(b.ends[r.first+r.width]) == len(b.text)-1
}

// emptyFrom reports whether the row's fields from column on hold only blanks.
func (b *Block) emptyFrom(r row, column int) bool {
	for at := int(r.first) + column; at < int(r.first+r.width); at++ {
		if raw := b.between(at, at+1); len(raw) > 0 && len(Value(raw)) > 0 {
			return false
		}
	}
	return true
}
