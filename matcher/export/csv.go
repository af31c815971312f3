package export

import (
	"bytes"
	"io"
	"slices"

	"curbside/matcher/column"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// csvFormat writes comma-separated text with LF line ends.
type csvFormat struct {
	columns  []outputColumn
	labels   []*labelCells // by column; nil for one without a dictionary
	header   bool
	verbatim bool
	guarded  *int64 // counts the cells that are given an apostrophe
	out      io.Writer
}

func newCSVFormat(columns []outputColumn, header, verbatim bool, guarded *int64) *csvFormat {
	f := &csvFormat{columns: columns, header: header, verbatim: verbatim, guarded: guarded}
	encoded := map[*column.Dictionary]*labelCells{} // columns of node ids share one
	for _, c := range columns {
		if c.Dictionary != nil && encoded[c.Dictionary] == nil {
			encoded[c.Dictionary] = newLabelCells(c.Dictionary, verbatim)
		}
		f.labels = append(f.labels, encoded[c.Dictionary])
	}
	return f
}

func (f *csvFormat) begin(out io.Writer) error {
	f.out = out
	if !f.header {
		return nil
	}
	e := f.newCSVEncoder()
	for _, c := range f.columns {
		e.addText([]byte(c.Name))
	}
	e.endLine()
	return e.write(0, 1)
}

func (*csvFormat) end() error { return nil }

func (f *csvFormat) newEncoder() encoder { return f.newCSVEncoder() }

func (f *csvFormat) newCSVEncoder() *csvEncoder {
	return &csvEncoder{
		csvText: csvText{verbatim: f.verbatim},
		format:  f,
		starts:  []int{0},
		sources: make([]cellSource, len(f.columns)),
	}
}

type csvEncoder struct {
	csvText
	format  *csvFormat
	starts  []int // in text, of each line and of the next one
	rows    []int
	sources []cellSource // by column

	// These are by cell, in a table that has only labels.
	codes []uint32
	ends  []int
}

// A cellSource is where one column's cells come from in the present batch.
type cellSource struct {
	kind    sourceKind
	labels  *labelCells
	numbers []uint32 // codes or centimetres
	fields  *trips.Fields
	typed   table.TypedColumn
	cells   [][]byte
	buffer  textBuffer
}

type sourceKind uint8

const (
	fromLabels       sourceKind = iota // labels, by the codes in numbers
	fromCentimetres                    // numbers
	fromFields                         // the input's own text, in fields
	fromNumberCells                    // cells, which need neither quotes nor an apostrophe
	fromTypedNumbers                   // typed, which need neither quotes nor an apostrophe
	fromTypedText                      // typed, which come with the quotes that they need
	fromTextCells                      // cells
)

func (e *csvEncoder) encode(b *batch) int {
	e.text = e.text[:0]
	e.starts = slices.Grow(e.starts[:1], len(b.kept))
	if e.format.hasOnlyLabels() {
		e.addLabelLines(b)
	} else {
		e.addLines(b)
	}
	for i, labels := range e.format.labels {
		if vector, ok := b.vectors[i].(*column.Labels); ok && labels != nil {
			e.guarded += labels.countGuarded(vector.Codes, b.kept)
		}
	}
	return len(e.starts) - 1
}

func (e *csvEncoder) addLines(b *batch) {
	e.rows = listKept(e.rows, b.kept)
	for i := range e.sources {
		e.chooseSource(i, b)
	}
	input, width := wholeInputRow(b.vectors)
	for _, row := range e.rows {
		sources := e.sources
		if input != nil && e.copyRow(input, row, width) {
			sources = sources[width:]
		}
		e.addCells(sources, row)
		e.endLine()
	}
}

// chooseSource settles the quickest way to get a column's cells.
func (e *csvEncoder) chooseSource(index int, b *batch) {
	s := &e.sources[index]
	switch vector := b.vectors[index].(type) {
	case *column.Labels:
		if e.format.labels[index] != nil {
			s.kind = fromLabels
			s.labels = e.format.labels[index]
			s.numbers = vector.Codes
			return
		}
	case *column.Centimetres:
		s.kind = fromCentimetres
		s.numbers = vector.Values
		return
	case *trips.Fields:
		if e.format.columns[index].keepsQuotes {
			s.useFields(vector)
			return
		}
	}
	s.kind = fromTextCells
	if declared := e.format.columns[index].Type; declared != table.Textual && declared != table.Untyped {
		s.kind = fromNumberCells // a number, a time, or true or false
	}
	s.cells = s.buffer.read(b.vectors[index], len(b.kept), e.rows)
}

func (s *cellSource) useFields(fields *trips.Fields) {
	typed := fields.Typed()
	if typed == nil {
		s.kind = fromFields
		s.fields = fields
		return
	}
	s.kind = fromTypedText
	if typed.IsNumeric() {
		s.kind = fromTypedNumbers
	}
	s.typed = typed
}

func (e *csvEncoder) addCells(sources []cellSource, row int) {
	for i := range sources {
		s := &sources[i]
		switch s.kind {
		case fromLabels:
			e.text = s.labels.Append(e.text, s.numbers[row])
		case fromCentimetres:
			if s.numbers[row] != column.NoDistance {
				e.text = column.AppendMetres(e.text, s.numbers[row])
			}
			e.text = append(e.text, ',')
		case fromFields:
			if s.fields.HasSurplus(row) {
				e.addText(s.fields.AppendText(nil, row))
			} else {
				e.addField(s.fields.Raw(row))
			}
		case fromNumberCells:
			e.addFinished(s.cells[row])
		case fromTypedNumbers:
			e.text = s.typed.AppendRaw(e.text, row)
			e.text = append(e.text, ',')
		case fromTypedText:
			e.addTyped(s.typed, row)
		case fromTextCells:
			e.addText(s.cells[row])
		}
	}
}

// wholeInputRow returns the block of comma-separated text whose columns are the
// first vectors, all of them and in order, and how many those are. Otherwise the block is nil.
func wholeInputRow(vectors []column.Vector) (input *table.Block, width int) {
	first, ok := vectors[0].(*trips.Fields)
	if !ok || first.Rows.IsTyped() || first.File.Separator != ',' || len(first.File.Header) > len(vectors) {
		return nil, 0
	}
	width = len(first.File.Header)
	for i, vector := range vectors[:width] {
		if fields, ok := vector.(*trips.Fields); !ok || fields.Index != i {
			return nil, 0
		}
	}
	return first.Rows, width
}

// copyRow adds all of an input row's cells in one move, and reports whether it
// could: adding them one by one must give the same text.
func (e *csvEncoder) copyRow(input *table.Block, row, width int) bool {
	if input.Width(row) < width || input.Malformed(row, width) {
		return false
	}
	raw := input.RawRow(row, width)
	if input.HasQuotes() && bytes.IndexByte(raw, '"') >= 0 {
		return false
	}
	if !e.verbatim {
		for index := range input.StartingWith(row, &startsFormula) {
			if isFormula(input.Raw(row, index)) {
				return false
			}
		}
	}
	e.addFinished(raw)
	return true
}

// endLine turns the comma after a line's last cell into its line end.
func (e *csvEncoder) endLine() {
	comma := len(e.text) - 1
	e.text[comma] = '\n'
	if comma == e.starts[len(e.starts)-1] {
		e.text = append(e.text[:comma], "\"\"\n"...) // a blank line would not be read as a row
	}
	e.starts = append(e.starts, len(e.text))
}

func (e *csvEncoder) write(from, to int) error {
	*e.format.guarded += e.guarded
	e.guarded = 0
	_, err := e.format.out.Write(e.text[e.starts[from]:e.starts[to]])
	return err
}
