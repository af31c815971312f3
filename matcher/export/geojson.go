package export

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/paulmach/orb"

	"curbside/internal/digits"
	"curbside/matcher/parquettype"
	"curbside/matcher/parquetwrite"
	"curbside/matcher/table"
	"curbside/matcher/zone"
)

// geoJSONFormat writes a collection of points, lines or polygons, a feature to a line. A
// library's encoder would hold them all in memory, and sort each one's properties by name.
type geoJSONFormat struct {
	columns    []outputColumn // as their values are read
	properties []property     // by column
	out        io.Writer
	empty      bool // the open file has no feature yet
}

// A property is how a column is written in each feature.
type property struct {
	key         []byte // with its colon
	appendValue valueAppender
}

// A valueAppender appends the JSON of a row's value, which is not null.
type valueAppender func(text []byte, values *parquetwrite.Values, row int) []byte

func newGeoJSONFormat(columns []outputColumn) *geoJSONFormat {
	f := &geoJSONFormat{}
	for i, name := range distinctNames(columns) {
		c := columns[i]
		key := append(appendString(nil, []byte(name)), ':')
		f.properties = append(f.properties, property{key: key, appendValue: appenderOf(&c)})
		// JSON has only one kind of number, and takes everything else that Parquet stores as text.
		if c.Type == table.Whole || c.Type == table.Decimal {
			c.stored = parquettype.Type{}
		} else if c.keepsType() {
			c.stored = parquettype.Plain(table.Textual)
		}
		f.columns = append(f.columns, c)
	}
	return f
}

func appenderOf(c *outputColumn) valueAppender {
	if c.stored.Kind == parquettype.Timestamp {
		return storedTimeAppender(c.Type == table.UTCTime)
	}
	switch c.Type {
	case table.Whole:
		return appendWhole
	case table.Decimal:
		return appendDecimal
	case table.Boolean:
		return appendBoolean
	case table.Date:
		return appendDate
	case table.WallTime:
		return timeAppender(`"`)
	case table.UTCTime:
		return timeAppender(`Z"`)
	}
	return appendText
}

func appendWhole(text []byte, values *parquetwrite.Values, row int) []byte {
	return strconv.AppendInt(text, int64(values.Words[row]), 10)
}

func appendBoolean(text []byte, values *parquetwrite.Values, row int) []byte {
	return strconv.AppendBool(text, values.Words[row] != 0)
}

func appendText(text []byte, values *parquetwrite.Values, row int) []byte {
	if values.Dictionary != nil {
		return appendString(text, []byte(values.Dictionary.Label(values.Codes[row])))
	}
	return appendString(text, values.Bytes[row])
}

func appendString(text, value []byte) []byte {
	mayNeedEscape := func(b byte) bool { return b < ' ' || b > '~' || b == '"' || b == '\\' }
	if slices.ContainsFunc(value, mayNeedEscape) {
		quoted, _ := json.Marshal(string(value)) // a string always can be
		return append(text, quoted...)
	}
	text = append(text, '"')
	text = append(text, value...)
	return append(text, '"')
}

func appendDecimal(text []byte, values *parquetwrite.Values, row int) []byte {
	number := math.Float64frombits(values.Words[row])
	if math.IsInf(number, 0) { // JSON has no such number
		return appendString(text, parquettype.AppendFloat(nil, number))
	}
	return table.AppendNumber(text, number)
}

func appendDate(text []byte, values *parquetwrite.Values, row int) []byte {
	date := time.Unix(int64(values.Words[row])*int64(day/time.Second), 0)
	return date.UTC().AppendFormat(text, `"`+time.DateOnly+`"`)
}

// timeAppender writes microseconds from 1970 in ISO 8601, and then an ending that closes the string.
func timeAppender(ending string) valueAppender {
	return func(text []byte, values *parquetwrite.Values, row int) []byte {
		text = append(text, '"')
		text = digits.AppendTime(text, time.UnixMicro(int64(values.Words[row])), 'T')
		return append(text, ending...)
	}
}

// storedTimeAppender turns the text of a Parquet timestamp into ISO 8601.
func storedTimeAppender(inUTC bool) valueAppender {
	return func(text []byte, values *parquetwrite.Values, row int) []byte {
		date, timeOfDay, _ := bytes.Cut(values.Bytes[row], []byte(" "))
		text = append(text, '"')
		text = append(text, date...)
		text = append(text, 'T')
		text = append(text, timeOfDay...)
		if inUTC {
			text = append(text, 'Z')
		}
		return append(text, '"')
	}
}

func (f *geoJSONFormat) begin(out io.Writer) error {
	f.out = out
	f.empty = true
	_, err := io.WriteString(out, `{"type":"FeatureCollection","features":[`)
	return err
}

func (f *geoJSONFormat) end() error {
	_, err := io.WriteString(f.out, "\n]}\n")
	return err
}

func (f *geoJSONFormat) newEncoder() encoder {
	return &geoJSONEncoder{typedValues: newTypedValues(f.columns), format: f}
}

type geoJSONEncoder struct {
	typedValues
	format *geoJSONFormat
	text   []byte // the features, each with a comma before it
	starts []int  // in text, of each feature and of the next one
}

func (e *geoJSONEncoder) encode(b *batch) int {
	e.read(b)
	text := e.text[:0]
	e.starts = append(e.starts[:0], 0)
	for i, row := range e.rows {
		text = append(text, ",\n"+`{"type":"Feature","geometry":`...)
		text = appendGeometry(text, b, row)
		text = append(text, `,"properties":{`...)
		text = e.appendProperties(text, i)
		text = append(text, "}}"...)
		e.starts = append(e.starts, len(text))
	}
	e.text = text
	return len(e.rows)
}

func appendGeometry(text []byte, b *batch, row int) []byte {
	if len(b.shapes) > 0 {
		return zone.AppendGeoJSON(text, b.shapes[row])
	}
	if len(b.lines) > 0 {
		return appendLine(text, b.lines[row])
	}
	point, placed := b.point(row)
	if !placed {
		return append(text, "null"...)
	}
	text = append(text, `{"type":"Point","coordinates":`...)
	text = appendPosition(text, point)
	return append(text, '}')
}

func appendLine(text []byte, line orb.LineString) []byte {
	text = append(text, `{"type":"LineString","coordinates":[`...)
	for i, point := range line {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendPosition(text, point)
	}
	return append(text, "]}"...)
}

func appendPosition(text []byte, point orb.Point) []byte {
	text = append(text, '[')
	text = table.AppendNumber(text, point.Lon())
	text = append(text, ',')
	text = table.AppendNumber(text, point.Lat())
	return append(text, ']')
}

// appendProperties appends those of the i-th kept row.
func (e *geoJSONEncoder) appendProperties(text []byte, i int) []byte {
	for index, p := range e.format.properties {
		if index > 0 {
			text = append(text, ',')
		}
		text = append(text, p.key...)
		if values := &e.values[index]; values.IsNull(i) {
			text = append(text, "null"...)
		} else {
			text = p.appendValue(text, values, i)
		}
	}
	return text
}

func (e *geoJSONEncoder) write(from, to int) error {
	text := e.text[e.starts[from]:e.starts[to]]
	if e.format.empty {
		text = text[len(","):]
		e.format.empty = false
	}
	_, err := e.format.out.Write(text)
	return err
}
