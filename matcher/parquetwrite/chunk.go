package parquetwrite

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/bits"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// pageRows keeps a page of numbers, and its compressed copy, in the processor's cache.
const pageRows = 1 << 14

// A chunk is one column of a row group, as the file stores it. Its offsets count
// from its own start until it is moved.
type chunk struct {
	data           []byte
	metadata       format.ColumnMetaData
	pages          []format.PageLocation
	dictionarySize int // 0 if its values are plain
}

// moveTo makes the chunk's offsets those in a file.
func (c *chunk) moveTo(offset int64) {
	if c.dictionarySize > 0 {
		c.metadata.DictionaryPageOffset = offset
	}
	for i := range c.pages {
		c.pages[i].Offset += offset
	}
	c.metadata.DataPageOffset = c.pages[0].Offset
}

// A chunkEncoder is the working memory for one chunk after another.
type chunkEncoder struct {
	codes      []int32 // of the values that are not null, if the chunk has a dictionary
	words      wordTable
	entryCodes []int32
	hashes     []uint64 // of the entries
	texts      [][]byte // the dictionary of a column of bytes or, if it has none, its values

	page, packed, compressed []byte
}

// encode makes a chunk of a column.
func (e *chunkEncoder) encode(from *columnBuffer, into *chunk) error {
	*into = chunk{data: into.data[:0], metadata: format.ColumnMetaData{
		Type:         *from.Type.Leaf.PhysicalType(),
		Encoding:     []format.Encoding{format.Plain, format.RLE},
		PathInSchema: []string{from.Name},
		Codec:        format.Snappy,
		NumValues:    int64(len(from.levels)),
	}}
	statistics := &into.metadata.Statistics
	statistics.NullCount = int64(bytes.Count(from.levels, []byte{0}))

	hasDictionary := e.tryDictionary(from)
	switch {
	case from.Type.HoldsBytes() && hasDictionary:
		into.dictionarySize = len(e.texts)
		e.page = appendPlainBytes(e.page[:0], e.texts, from.Type.Leaf.Kind())
		statistics.MinValue, statistics.MaxValue = boundsOfBytes(e.texts, from.Type)
	case from.Type.HoldsBytes():
		e.listEntries(from)
		statistics.MinValue, statistics.MaxValue = boundsOfBytes(e.texts, from.Type)
	case hasDictionary:
		into.dictionarySize = len(e.words.distinct())
		e.page = appendPlainWords(e.page[:0], e.words.distinct(), from.Type.Leaf.Kind())
		statistics.MinValue, statistics.MaxValue = boundsOfWords(e.words.distinct(), from.Type)
	default:
		statistics.MinValue, statistics.MaxValue = boundsOfWords(from.words, from.Type)
	}
	if into.dictionarySize > 0 {
		into.metadata.Encoding = append(into.metadata.Encoding, format.RLEDictionary)
		header := format.DictionaryPageHeader{NumValues: int32(into.dictionarySize), Encoding: format.Plain}
		if err := e.addPage(into, format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(header)}); err != nil {
			return err
		}
	}
	return e.addDataPages(from, into)
}

func (e *chunkEncoder) addDataPages(from *columnBuffer, into *chunk) error {
	firstValue := 0
	for firstRow := 0; firstRow < len(from.levels); firstRow += pageRows {
		levels := from.levels[firstRow:min(firstRow+pageRows, len(from.levels))]
		endValue := firstValue + bytes.Count(levels, []byte{1})
		header := format.DataPageHeader{
			NumValues: int32(len(levels)), Encoding: format.Plain,
			DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
			Statistics: format.Statistics{NullCount: int64(len(levels) - (endValue - firstValue))},
		}
		var err error
		e.page = e.page[:0]
		if from.Nullable {
			e.packed, err = (&rle.Encoding{BitWidth: 1}).EncodeLevels(e.packed, levels)
			if err != nil {
				return err
			}
			e.page = binary.LittleEndian.AppendUint32(e.page, uint32(len(e.packed)))
			e.page = append(e.page, e.packed...)
		}
		switch {
		case into.dictionarySize > 0:
			header.Encoding = format.RLEDictionary
			width := bits.Len(uint(into.dictionarySize - 1))
			e.page = append(e.page, byte(width))
			e.packed, err = (&rle.Encoding{BitWidth: width}).EncodeInt32(e.packed, e.codes[firstValue:endValue])
			if err != nil {
				return err
			}
			e.page = append(e.page, e.packed...)
		case from.Type.HoldsBytes():
			e.page = appendPlainBytes(e.page, e.texts[firstValue:endValue], from.Type.Leaf.Kind())
		default:
			e.page = appendPlainWords(e.page, from.words[firstValue:endValue], from.Type.Leaf.Kind())
		}

		start := len(into.data)
		if err := e.addPage(into, format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)}); err != nil {
			return err
		}
		into.pages = append(into.pages, format.PageLocation{
			Offset: int64(start), CompressedPageSize: int32(len(into.data) - start), FirstRowIndex: int64(firstRow),
		})
		firstValue = endValue
	}
	return nil
}

// addPage compresses e.page, and adds it to a chunk after its header.
func (e *chunkEncoder) addPage(into *chunk, header format.PageHeader) error {
	// This compresses a little less tightly than the library's own codec, in half the time.
	e.compressed = s2.EncodeSnappy(e.compressed[:cap(e.compressed)], e.page)
	header.UncompressedPageSize = int32(len(e.page))
	header.CompressedPageSize = int32(len(e.compressed))
	header.CRC = int32(crc32.ChecksumIEEE(e.compressed))
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	into.data = append(into.data, encoded...)
	into.data = append(into.data, e.compressed...)
	into.metadata.TotalUncompressedSize += int64(len(encoded) + len(e.page))
	into.metadata.TotalCompressedSize = int64(len(into.data))
	return err
}
