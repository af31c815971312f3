package export

import (
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"curbside/internal/fault"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/parquettype"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// These end a run whose sink is a [typeSink].
var (
	errAllStated  = errors.New("the files state every type") // before any row is read
	errSampleEnds = errors.New("enough rows have been seen")
)

// statedTypes gives what is known of a column's cells from the type that its file states.
var statedTypes = map[table.Type]typeSet{
	table.Textual: hasText,
	table.Whole:   hasWhole,
	table.Decimal: hasDecimal,
	table.UTCTime: statedUTC,
}

// A typeSink collects the types of the cells in the files' own columns.
type typeSink struct {
	Options
	form     Form
	rowsLeft int64     // before the run is ended
	earlier  []typeSet // by column, what a sample has shown; nil if there was none

	files       []matcher.FileInfo
	seen        []typeSet // by column
	scanned     []int     // the columns whose type their files do not all state
	coordinates []int     // the columns whose names say that they hold coordinates
}

func (s *typeSink) Begin(layout *matcher.Layout) ([]int, error) {
	chosen, err := s.choose(layout)
	if err != nil {
		return nil, err
	}
	s.files = layout.Files
	s.seen = make([]typeSet, len(layout.Sources[0]))
	copy(s.seen, s.earlier)
	for _, index := range chosen {
		if index >= len(s.seen) || keptType(layout, index, s.form).Kind != parquettype.Unknown {
			continue
		}
		stated := statedTypesOf(layout, index)
		s.seen[index] |= stated
		if stated != hasText && stated != hasWhole && stated != hasDecimal {
			s.scanned = append(s.scanned, index)
		}
	}
	if s.scanned == nil {
		return nil, errAllStated
	}
	s.coordinates = coordinateColumns(layout.Names())
	return s.scanned, nil
}

// types returns each column's type, going by the cells so far.
func (s *typeSink) types() []table.Type {
	types := make([]table.Type, len(s.seen))
	for index, seen := range s.seen {
		types[index] = seen.common()
	}
	return types
}

// statedTypesOf returns what the files say of a column's type.
func statedTypesOf(layout *matcher.Layout, index int) (stated typeSet) {
	if layout.Columns[index].Origin == matcher.FromPath {
		stated = unstated
	}
	for number, file := range layout.Files {
		source := layout.Source(number, index)
		switch {
		case source < 0:
		case file.Types == nil:
			stated |= unstated
		default:
			stated |= cmp.Or(statedTypes[file.Types[source]], unstated)
		}
	}
	return stated
}

func coordinateColumns(names []string) (found []int) {
	for _, end := range []table.End{table.NoEnd, table.Origin, table.Destination} {
		found = slices.Concat(found, table.FindAll(names, end, table.Lon), table.FindAll(names, end, table.Lat))
	}
	return found
}

func (s *typeSink) NewPart() matcher.Part {
	part := &typePart{sink: s, seen: make([]typeSet, len(s.seen)), fitting: new(fittingNumbers)}
	copy(part.seen, s.earlier)
	return part
}

type typePart struct {
	sink    *typeSink
	seen    []typeSet // by column, in all the batches that this part has had
	fitting *fittingNumbers

	kept     []int // the batch's kept rows
	all      []int // and all of them
	doubtful []int
	texts    textBuffer
	numbers  []float64
	notUTF8  int // a kept row whose text is not UTF-8, or -1
}

func (p *typePart) Prepare(b *matcher.Batch) {
	p.kept = listKept(p.kept, b.Kept)
	for len(p.all) < b.Len() {
		p.all = append(p.all, len(p.all))
	}
	p.notUTF8 = p.findNotUTF8(b)
	for _, index := range p.sink.scanned {
		if p.seen[index]&hasText == 0 { // no cell can change a column of text
			p.seen[index] = p.scanColumn(b, index)
		}
	}
}

func (p *typePart) findNotUTF8(b *matcher.Batch) (row int) {
	if b.Rows.IsUTF8() {
		return -1
	}
	for _, index := range p.sink.scanned {
		cells := p.texts.read(b.Vector(index), b.Len(), p.kept)
		for _, row := range p.kept {
			if !utf8.Valid(cells[row]) {
				return row
			}
		}
	}
	return -1
}

// scanColumn returns what has been seen of a column, with the cells of a batch added.
func (p *typePart) scanColumn(b *matcher.Batch, index int) typeSet {
	seen := p.seen[index]
	vector := b.Vector(index)
	if fields, ok := vector.(*trips.Fields); ok && fields.AnySurplus() {
		seen |= hasText // 5,7 must not become 5.7
	}
	typer := cellTyper{file: b.File, source: b.Layout.Source(b.FileNumber, index), safeDigits: exactDigits, fitting: p.fitting}
	if slices.Contains(p.sink.coordinates, index) || b.File.HoldsPosition(typer.source) {
		typer.safeDigits = coordinateDigits
	} else if b.File.HasNumericText(typer.source) {
		seen |= hasText
	}

	// Parquet takes every row, so that its schema does not depend on the filter.
	rows := p.all[:b.Len()]
	if p.sink.form == GeoJSON {
		rows = p.kept
	}
	cells := p.texts.read(vector, b.Len(), rows)
	if seen&hasDecimal != 0 {
		p.numbers = readNumbers(p.numbers, vector, b.Len(), rows)
		p.doubtful = typer.listDoubtful(p.doubtful, rows, cells, p.numbers)
		for _, row := range p.doubtful {
			if !p.fitting.has(cells[row], p.numbers[row]) {
				seen |= typer.typeOf(table.Trim(cells[row]))
			}
		}
		return seen
	}
	for _, row := range rows {
		// Quick tests show that most cells are like the earlier ones.
		cell := cells[row]
		switch {
		case len(cell) == 0:
		case isPlainWhole(cell):
			seen |= hasWhole
		case seen&hasTime != 0 && clock.IsPlain(cell):
		case seen&hasText != 0:
			return seen
		default:
			seen |= typer.typeOf(table.Trim(cell))
		}
	}
	return seen
}

func (p *typePart) Commit(b *matcher.Batch) error {
	for index, seen := range p.seen {
		p.sink.seen[index] |= seen
	}
	if p.notUTF8 >= 0 {
		return &fault.Error{
			File:   b.File.String(),
			Where:  b.File.Where(b.Rows.Line(p.notUTF8)),
			Cause:  "the text is not UTF-8, which Parquet and GeoJSON need",
			Remedy: "Give its encoding, such as windows-1252 or gbk, {--encoding}.",
		}
	}
	p.sink.rowsLeft -= int64(b.Len())
	if p.sink.rowsLeft < 0 {
		return errSampleEnds
	}
	return nil
}
