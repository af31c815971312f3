package export

import (
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"curbside/matcher/parallel"
	"curbside/matcher/table"
)

// groupRows is the size of a row group, which is held in memory until it is full.
const groupRows = 1 << 17

// parquetFormat writes Parquet with Snappy.
type parquetFormat struct {
	columns []Column
	cores   int
	schema  *parquet.Schema
	writer  *parquet.GenericWriter[parquet.Row]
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

func newParquetFormat(columns []Column, cores int) *parquetFormat {
	group := orderedGroup{parquet.Group{}, distinctNames(columns)}
	for i, name := range group.names {
		if group.Group[name] = parquetNode(columns[i].Type); !columns[i].Full {
			group.Group[name] = parquet.Optional(group.Group[name])
		}
	}
	return &parquetFormat{columns: columns, cores: cores, schema: parquet.NewSchema("schema", group)}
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

// snappy packs a little less tightly than the library's own codec, in half the time.
type snappy struct{ compress.Codec }

func (snappy) Encode(dst, src []byte) ([]byte, error) {
	return s2.EncodeSnappy(dst[:cap(dst)], src), nil
}

func (f *parquetFormat) begin(out io.Writer) error {
	f.writer, f.held = parquet.NewGenericWriter[parquet.Row](out, f.schema, parquet.Compression(snappy{&parquet.Snappy}), parquet.WriteBufferSize(0)), 0
	return nil
}

func (f *parquetFormat) end() error { return f.writer.Close() }

// write adds some rows of each column's values. The cores share the columns,
// since encoding and packing them is half of all the work.
func (f *parquetFormat) write(values [][]parquet.Value, from, to int) error {
	writers, full := f.writer.ColumnWriters(), f.held+to-from >= groupRows
	if err := parallel.Try(f.cores, len(writers), func(_, column int) error {
		if _, err := writers[column].WriteRowValues(values[column][from:to]); err != nil || !full {
			return err
		}
		return writers[column].Flush()
	}); err != nil || !full {
		f.held += to - from
		return err
	}
	f.held = 0
	return f.writer.Flush()
}
