package export

import (
	"io"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"

	"curbside/matcher/table"
)

// groupRows is the size of a row group, which is held in memory until it is full.
const groupRows = 1 << 18

// parquetFormat writes Parquet with Snappy, in which every column may have nulls.
type parquetFormat struct {
	columns []Column
	schema  *parquet.Schema
	writer  *parquet.Writer
	held    int // rows in the open group
}

// orderedGroup keeps its fields in order, where a [parquet.Group] sorts them by name.
type orderedGroup struct {
	parquet.Group
	names []string
}

func (g orderedGroup) Fields() []parquet.Field {
	sorted, fields := g.Group.Fields(), make([]parquet.Field, len(g.names))
	for _, field := range sorted {
		fields[slices.Index(g.names, field.Name())] = field
	}
	return fields
}

func newParquetFormat(columns []Column) *parquetFormat {
	group := orderedGroup{parquet.Group{}, distinctNames(columns)}
	for i, name := range group.names {
		group.Group[name] = parquet.Optional(parquetNode(columns[i].Type))
	}
	return &parquetFormat{columns: columns, schema: parquet.NewSchema("schema", group)}
}

func parquetNode(t table.Type) parquet.Node {
	switch t {
	case table.Whole:
		return parquet.Int(64)
	case table.Decimal:
		return parquet.Leaf(parquet.DoubleType)
	case table.Boolean:
		return parquet.Leaf(parquet.BooleanType)
	case table.Date:
		return parquet.Date()
	case table.WallTime, table.UTCTime:
		return parquet.TimestampAdjusted(parquet.Microsecond, t == table.UTCTime)
	}
	return parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
}

func (f *parquetFormat) begin(out io.Writer) error {
	f.writer, f.held = parquet.NewWriter(out, f.schema, parquet.Compression(&parquet.Snappy), parquet.WriteBufferSize(0)), 0
	return nil
}

func (f *parquetFormat) end() error { return f.writer.Close() }

func (f *parquetFormat) newPiece() piece {
	return &parquetPiece{format: f, values: make([][]parquet.Value, len(f.columns))}
}

type parquetPiece struct {
	format *parquetFormat
	values [][]parquet.Value // by column
	texts  []byte
}

func (p *parquetPiece) reset() {
	for column := range p.values {
		p.values[column] = p.values[column][:0]
	}
	p.texts = p.texts[:0]
}

func (p *parquetPiece) rows() int { return len(p.values[0]) }

func (p *parquetPiece) add(row *Row) {
	for column, cell := range row.Cells {
		value, present := p.value(row, p.format.columns[column].Type, cell)
		if present {
			value = value.Level(0, 1, column)
		} else {
			value = parquet.NullValue().Level(0, 0, column)
		}
		p.values[column] = append(p.values[column], value)
	}
}

func (p *parquetPiece) value(row *Row, t table.Type, cell []byte) (_ parquet.Value, present bool) {
	if t == table.Textual {
		from := len(p.texts)
		p.texts = append(p.texts, cell...)
		return parquet.ByteArrayValue(p.texts[from:]), len(cell) > 0
	}
	if cell = table.Trim(cell); len(cell) == 0 {
		return parquet.Value{}, false
	}
	switch t {
	case table.Whole:
		n, ok := readWhole(cell)
		return parquet.Int64Value(n), ok
	case table.Decimal:
		v, ok := readDecimal(cell)
		return parquet.DoubleValue(v), ok
	case table.Boolean:
		v, ok := readBoolean(cell)
		return parquet.BooleanValue(v), ok
	}
	m, ok := row.readMoment(cell)
	if t == table.Date {
		return parquet.Int32Value(int32(m.Wall() / (24 * time.Hour))), ok
	}
	return parquet.Int64Value(m.Wall().Microseconds()), ok
}

func (p *parquetPiece) write(from, to int) error {
	f := p.format
	for column, writer := range f.writer.ColumnWriters() {
		if _, err := writer.WriteRowValues(p.values[column][from:to]); err != nil {
			return err
		}
	}
	if f.held += to - from; f.held < groupRows {
		return nil
	}
	f.held = 0
	return f.writer.Flush()
}
