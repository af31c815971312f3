package table

import (
	"bytes"
	"fmt"

	"curbside/matcher/fault"
)

const (
	// The header must end within headBytes and be one of the first headRows rows.
	headBytes = 128 << 10
	headRows  = 100

	separators = ",;\t|"
)

// otherFormats are told by their first bytes, to be refused by name.
var otherFormats = []struct{ magic, name, remedy string }{
	{"\x1f\x8b", "a gzip archive", "Unpack it first, for example with gunzip."},
	{"\x28\xb5\x2f\xfd", "a zstd archive", "Unpack it first, for example with unzstd."},
	{"PK\x03\x04", "a zip archive or an Excel workbook", "Unpack it, or save it as CSV."},
	{"PAR1", "a Parquet file", "Convert it to CSV."},
	{"SQLite format 3", "a GeoPackage or another SQLite database", "Export its table as CSV."},
	{"\x00\x00\x27\x0a", "a Shapefile", "Export its points as CSV."},
	{"<?xml", "an XML file", "Convert it to CSV."},
}

// findHeader sets the header and the separator from the start of the text,
// and returns how many bytes lie before the first row.
func (r *Reader) findHeader(head []byte, isHeader func([]string) bool) (int, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return 0, &fault.Error{File: r.Name, Cause: "this is " + format.name + ", not CSV text", Remedy: format.remedy}
		}
	}
	text := bytes.TrimPrefix(head, []byte("\ufeff"))
	bom := len(head) - len(text)
	if len(head) < headBytes {
		text = append(text, '\n')
	}

	var (
		block    Block
		size     int
		accepted bool
	)
	for _, separator := range []byte(separators) {
		block.take(text, separator)
		block.split(false)
		for i := range min(block.Len(), headRows) {
			line := block.Line(i) + 1
			if accepted && line >= r.HeaderLine {
				break
			}
			names := block.values(i)
			ok := isHeader(names)
			if ok || !accepted && filled(names) > filled(r.Header) {
				accepted, r.Header, r.HeaderLine, r.Separator = ok, names, line, separator
				r.Sample = nil
				for below := i + 1; ok && below < min(block.Len(), i+1+headRows); below++ {
					r.Sample = append(r.Sample, block.values(below))
				}
				size = int(block.ends[block.rows[i].first+block.rows[i].width]) + 1
			}
		}
	}
	if !accepted {
		if err := r.notATable(text); err != nil {
			return 0, err
		}
	}
	r.line = 1 + countBreaks(text[:size])
	return min(bom+size, len(head)), nil
}

// notATable explains text that has no line that could pass for a header.
func (r *Reader) notATable(text []byte) error {
	e := &fault.Error{File: r.Name}
	switch {
	case bytes.IndexByte(text, 0) >= 0:
		e.Cause, e.Remedy = "this is not CSV text", "Save it as CSV, in UTF-8."
	case len(bytes.Trim(text, separators+" \r\n")) == 0:
		e.Cause, e.Remedy = "the file is empty", "Choose a file with a header line and rows."
	case r.Header != nil:
		return nil
	default:
		e.Cause = fmt.Sprintf("no header line ends within the first %d KiB", headBytes>>10)
		e.Remedy = "Check that this is a CSV file, and that every quote in its first line is closed."
	}
	return e
}

func filled(values []string) (n int) {
	for _, value := range values {
		n += min(len(value), 1)
	}
	return n
}

func (b *Block) values(i int) []string {
	values := make([]string, b.Width(i))
	for column := range values {
		values[column] = string(Value(b.Raw(i, column)))
	}
	return values
}
