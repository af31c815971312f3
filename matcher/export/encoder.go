package export

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"curbside/internal/bit"
	"curbside/matcher/clock"
	"curbside/matcher/column"
	"curbside/matcher/parquettype"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// A format writes one table to a file, or to one file after another.
type format interface {
	begin(out io.Writer) error
	end() error
	newEncoder() encoder
}

// An encoder prepares one batch at a time for its format's file. Several
// encoders of a format may encode at once, but only one may write.
type encoder interface {
	// encode replaces the encoder's rows with the kept ones of a batch, which
	// must not change until they are written. It returns how many there are.
	encode(b *batch) (rows int)
	// write adds the rows from one index up to another to the open file.
	write(from, to int) error
}

// An outputColumn declares a column of a file that is written.
type outputColumn struct {
	column.Column

	// stored is the column's type in the Parquet files that it comes from, if it
	// keeps that type. An empty text then differs from a null.
	stored parquettype.Type
	// keepsQuotes says that CSV quotes a cell if the input did.
	keepsQuotes bool
}

func (c *outputColumn) keepsType() bool { return c.stored.Kind != parquettype.Unknown }

// distinctNames names columns for a format that needs every name to be there, and once only.
func distinctNames(columns []outputColumn) []string {
	var given, taken table.Union
	for _, c := range columns {
		given.Names = append(given.Names, strings.ToValidUTF8(c.Name, "\uFFFD"))
	}
	for i, name := range given.Names {
		base := cmp.Or(name, "column_"+strconv.Itoa(i+1))
		free := base
		for n := 2; taken.Has(free) || free != name && given.Has(free); n++ {
			free = base + "_" + strconv.Itoa(n)
		}
		taken.Names = append(taken.Names, free)
	}
	return taken.Names
}

// A batch is some rows of any table, as an encoder takes them.
type batch struct {
	vectors   []column.Vector // one for each output column
	kept      []bool          // by row: whether it is written
	allKept   bool            // if set, every row is
	dateOrder clock.DateOrder // of the dates that are given as text

	// point returns a row's place on a map, if it has one. It is called only for a table that has points.
	point func(row int) (orb.Point, bool)
	// lines has each row's line, if the table has lines in place of points.
	lines []orb.LineString
	// shapes has each row's polygons, if the table has those in place of points.
	shapes []orb.MultiPolygon
}

// listKept returns the indexes of the kept rows, in the memory of rows.
func listKept(rows []int, kept []bool) []int {
	rows = column.Resize(rows, len(kept))
	count := 0
	for row, isKept := range kept {
		rows[count] = row
		count += bit.Of(isKept)
	}
	return rows[:count]
}

// A textBuffer is reusable memory for the text of one column.
type textBuffer struct {
	cells [][]byte
	text  []byte
}

// read returns a vector's text by row, which lasts until the next call. The
// vector has size rows, and only the cells of the wanted ones are sure to be set.
func (t *textBuffer) read(vector column.Vector, size int, wanted []int) [][]byte {
	t.cells = column.Resize(t.cells, size)
	t.text = t.text[:0]
	if isMostRows(len(wanted), size) {
		t.text = vector.Texts(t.cells, t.text)
		return t.cells
	}
	fields, isFields := vector.(*trips.Fields)
	for _, row := range wanted {
		if isFields && !fields.HasSurplus(row) { // its text is in the block already
			t.cells[row] = table.Text(fields.Raw(row))
			continue
		}
		start := len(t.text)
		t.text = vector.AppendText(t.text, row)
		t.cells[row] = t.text[start:]
	}
	return t.cells
}

// readNumbers is [textBuffer.read] for [column.Vector.Numbers], in the memory of numbers.
func readNumbers(numbers []float64, vector column.Vector, size int, wanted []int) []float64 {
	numbers = column.Resize(numbers, size)
	fields, isFields := vector.(*trips.Fields)
	if !isFields || fields.Typed() != nil || isMostRows(len(wanted), size) {
		vector.Numbers(numbers)
		return numbers
	}
	for _, row := range wanted {
		numbers[row] = fields.Number(row)
	}
	return numbers
}

// isMostRows reports whether so many of a column's rows are wanted that reading
// it whole is quicker than reading them one at a time.
func isMostRows(wanted, size int) bool { return 4*wanted >= 3*size }
