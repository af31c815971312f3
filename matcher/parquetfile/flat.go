package parquetfile

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"

	"curbside/matcher/parquettype"
)

// A flatReader reads a column that has one value or a null in each row. It
// copies runs of values out of each page's decoded data.
type flatReader struct {
	valueType    parquettype.Type
	definedLevel byte // the definition level of a value that is not null
	pages        parquet.Pages

	page   parquet.Page
	left   int      // rows of the page that are still to be read
	levels []byte   // their definition levels, or nil if the page has no null
	values pageData // their values, if the page has no dictionary
	codes  []int32  // or else their indexes in the dictionary
	coded  bool

	dictionary *dictionary // of the column chunk, once a page has used it
	meanBytes  int         // of the page's values
}

func newFlatReader(column *schemaColumn, group parquet.RowGroup, skip int) (columnReader, error) {
	r := &flatReader{
		valueType:    column.values,
		definedLevel: byte(column.definedLevel),
		pages:        group.ColumnChunks()[column.leaves[0]].Pages(),
	}
	if skip > 0 {
		if err := r.pages.SeekToRow(int64(skip)); err != nil {
			return r, err
		}
	}
	return r, r.nextPage()
}

func (r *flatReader) valueBytes() int { return r.meanBytes }

func (r *flatReader) close() {
	r.releasePage()
	_ = r.pages.Close() // nothing was written, so nothing can be lost
}

// releasePage gives the page's memory back to the library's pool.
func (r *flatReader) releasePage() {
	if r.page != nil {
		parquet.Release(r.page)
		r.page = nil
	}
}

func (r *flatReader) nextPage() error {
	r.releasePage()
	page, err := r.pages.ReadPage()
	if err != nil {
		return err
	}
	r.page = page
	r.left = int(page.NumValues())
	r.levels = nil
	if page.NumNulls() > 0 {
		r.levels = page.DefinitionLevels()
	}
	if r.valueType.Kind == parquettype.Boolean {
		r.meanBytes = 1
		r.values, err = booleanData(page)
		return err
	}
	r.coded = page.Dictionary() != nil
	if !r.coded {
		r.values = dataOf(page)
		r.meanBytes = len(r.values.data) / max(r.left, 1)
		return nil
	}
	if r.dictionary == nil {
		r.dictionary = newDictionary(r.valueType, page.Dictionary())
	}
	indexes := page.Data()
	r.codes = indexes.Int32()
	r.meanBytes = r.dictionary.longest
	return nil
}

func (r *flatReader) read(into *Vector, rows int) error {
	allCoded := true
	for done := 0; done < rows; {
		if r.left == 0 {
			if err := r.nextPage(); err != nil {
				return err
			}
			continue
		}
		run := min(r.left, rows-done)
		defined := run
		if r.levels != nil {
			defined = into.markNulls(done, rows, r.levels[:run], r.definedLevel)
			r.levels = r.levels[run:]
		}
		if defined > 0 && r.coded {
			into.dictionary = r.dictionary
			into.codes = append(into.codes, r.codes[:defined]...)
			r.codes = r.codes[defined:]
		} else if defined > 0 {
			into.decode()
			into.appendPlain(&r.values, defined)
			allCoded = false
		}
		r.left -= run
		done += run
	}
	// A writer gives up a dictionary that grows too large, so a block may have pages of both kinds.
	if !allCoded || into.dictionary != nil && into.dictionary.size > maxConvertedValues {
		into.decode()
	}
	into.alignWithRows()
	return nil
}

// pageData is a page's values that are not null, end to end.
type pageData struct {
	data    []byte
	size    int      // of each value, or 0 if that varies
	offsets []uint32 // then, where each value starts and where the last one ends
}

func dataOf(page parquet.Page) pageData {
	values := page.Data()
	data, offsets := values.Data()
	switch leaf := page.Type(); leaf.Kind() {
	case parquet.Int32, parquet.Float:
		return pageData{data: data, size: 4}
	case parquet.Int64, parquet.Double:
		return pageData{data: data, size: 8}
	case parquet.Int96:
		return pageData{data: data, size: 12}
	case parquet.FixedLenByteArray:
		return pageData{data: data, size: leaf.Length()}
	}
	return pageData{data: data, offsets: offsets}
}

// booleanData returns a page's values as 32-bit numbers. The page's own data
// will not do: it is packed in bits, from an offset that the library keeps to itself.
func booleanData(page parquet.Page) (pageData, error) {
	result := pageData{size: 4}
	reader := page.Values()
	values := make([]parquet.Value, 256)
	for {
		n, err := reader.ReadValues(values)
		for _, value := range values[:n] {
			if !value.IsNull() {
				result.data = binary.NativeEndian.AppendUint32(result.data, value.Uint32())
			}
		}
		if errors.Is(err, io.EOF) {
			return result, nil
		}
		if err != nil {
			return result, err
		}
	}
}

// nullReader reads a column whose type allows only nulls.
type nullReader struct{}

func (nullReader) valueBytes() int { return 0 }

func (nullReader) close() {}

func (nullReader) read(into *Vector, rows int) error {
	for range rows {
		into.nulls = append(into.nulls, true)
	}
	return nil
}
