package export

import (
	"github.com/paulmach/orb"

	"curbside/matcher"
	"curbside/matcher/column"
	"curbside/matcher/parquettype"
	"curbside/matcher/table"
)

// A rowSink writes a row for each one that the job keeps.
type rowSink struct {
	Options
	writer *tableWriter
	types  []table.Type // of the files' own columns, for a form that has types
	chosen []int        // the layout's columns that are written
}

// choose returns the layout's columns that are written.
func (o *Options) choose(layout *matcher.Layout) ([]int, error) {
	if o.Columns != nil && !o.IDsOnly {
		return layout.Choose(o.Columns)
	}
	var chosen []int
	for index, c := range layout.Columns {
		if !o.IDsOnly || c.InIDsOnly {
			chosen = append(chosen, index)
		}
	}
	return chosen, nil
}

func (s *rowSink) Begin(layout *matcher.Layout) (reads []int, err error) {
	s.chosen, err = s.choose(layout)
	if err != nil {
		return nil, err
	}
	columns := make([]outputColumn, len(s.chosen))
	for i, index := range s.chosen {
		columns[i] = s.declare(layout, index)
	}
	return s.chosen, s.writer.start(columns, !s.NoHeader && !s.IDsOnly)
}

// declare returns one of the layout's columns as it is written.
func (s *rowSink) declare(layout *matcher.Layout, index int) outputColumn {
	from := &layout.Columns[index]
	c := declareColumn(from.Column, s.writer.form)
	c.keepsQuotes = from.Origin == matcher.FromFile
	if index >= len(s.types) {
		return c
	}
	c.stored = keptType(layout, index, s.writer.form)
	if c.keepsType() {
		c.Type = c.stored.Holds()
	} else {
		c.Type = s.types[index]
	}
	return c
}

// keptType returns the Parquet type that a column of a layout keeps in a form.
// It keeps none unless all the files that have the column agree on one.
func keptType(layout *matcher.Layout, index int, form Form) parquettype.Type {
	var none, kept parquettype.Type
	if layout.Columns[index].Origin != matcher.FromFile {
		return none
	}
	for number, file := range layout.Files {
		source := layout.Source(number, index)
		switch {
		case source < 0:
		case source >= len(file.Stored):
			return none
		case file.Stored[source].Kind == parquettype.Unknown: // it has only nulls
		case kept.Kind == parquettype.Unknown:
			kept = file.Stored[source]
		case !kept.Equal(file.Stored[source]):
			return none
		}
	}
	switch {
	case kept.IsInt96() && kept.Zone == nil: // deprecated, and its cells show which type can take its place
		return none
	case form == GeoJSON && kept.Holds() == table.Untyped && kept.Kind != parquettype.Timestamp:
		return none
	}
	return kept
}

func (s *rowSink) NewPart() matcher.Part {
	part := &rowPart{sink: s, encoder: s.writer.format.newEncoder()}
	part.batch = batch{vectors: make([]column.Vector, len(s.chosen)), point: part.point}
	return part
}

// A rowPart gives the chosen columns of one batch at a time to an encoder.
type rowPart struct {
	sink    *rowSink
	encoder encoder
	source  *matcher.Batch
	batch   batch
	rows    int // in the encoder
}

func (p *rowPart) Prepare(b *matcher.Batch) {
	p.source = b
	for i, index := range p.sink.chosen {
		p.batch.vectors[i] = b.Vector(index)
	}
	p.batch.kept = b.Kept
	p.batch.allKept = b.AllKept
	p.batch.dateOrder = b.File.Order
	p.rows = p.encoder.encode(&p.batch)
}

// point returns the place of a row's chosen end. 0,0 stands for no GPS fix, and is no place.
func (p *rowPart) point(row int) (orb.Point, bool) {
	end := &p.source.Ends[p.sink.End]
	return end.Points[row], end.Located(row)
}

func (p *rowPart) Commit(*matcher.Batch) error { return p.sink.writer.write(p.encoder, p.rows) }
