package network

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/twpayne/go-geom"

	"curbside/matcher/fault"
	"curbside/matcher/input"
)

// readShapefile reads a .shp file, with its coordinate system from the .prj
// beside it and its ids from the .dbf, if they are there. Running off the end
// of a damaged one panics, which [input.File.Decoding] reports.
func readShapefile(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	if ending := strings.ToLower(path.Ext(file.String())); ending == ".shx" {
		return nil, &fault.Error{File: b.name, Cause: "this is a Shapefile's index", Remedy: "Choose the .shp file beside it."}
	}
	data, err := readPart(file)
	if err != nil {
		return nil, err
	}
	const headerBytes = 100
	if len(data) < headerBytes || len(data) < 2*int(binary.BigEndian.Uint32(data[24:])) {
		return nil, io.ErrUnexpectedEOF
	}
	system, err := b.sibling(ctx, file.Source, ".prj")
	if err != nil {
		return nil, err
	}
	attributes, err := b.sibling(ctx, file.Source, ".dbf")
	if err != nil {
		return nil, err
	}
	records, at := parseDBF(attributes), -1
	if attributes != nil {
		if at, err = b.idAmong(records.names); err != nil {
			return nil, err
		}
	}

	l := &layer{crs: string(system), where: counting("record"), hasIDs: at >= 0}
	data = data[headerBytes : 2*binary.BigEndian.Uint32(data[24:])]
	for n := 0; len(data) > 0; n++ {
		size := 8 + 2*int(binary.BigEndian.Uint32(data[4:]))
		if id, deleted := records.value(n, at); !deleted {
			l.add(parseShape(data[8:size:size]), id, n+1)
		}
		data = data[size:]
	}
	return l, nil
}

// sibling returns the content of the file with another ending, or nil if there is none.
func (b *builder) sibling(ctx context.Context, source input.Source, ending string) ([]byte, error) {
	name := &source.Path
	if source.Member != "" {
		name = &source.Member
	}
	stem := strings.TrimSuffix(*name, path.Ext(*name))
	for _, *name = range []string{stem + ending, stem + strings.ToUpper(ending)} {
		file, err := input.Open(ctx, input.Source{Path: source.Path, Member: source.Member})
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		b.Others = append(b.Others, source.Path)
		return readPart(file)
	}
	return nil, nil
}

// readPart reads one of a Shapefile's files, which the format limits to 2 GiB.
func readPart(file *input.File) ([]byte, error) {
	const most = 2 << 30
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if len(data) > most {
		return nil, &fault.Error{File: file.String(), Cause: "it is larger than a Shapefile can be", Remedy: "Export the network as a GeoPackage or CSV."}
	}
	return data, err
}

func parseShape(record []byte) geom.T {
	number := func(at int) int { return int(binary.LittleEndian.Uint32(record[at:])) }
	coordinates := func(at, points int) (flat []float64) {
		for field := range slices.Chunk(record[at:at+16*points], 8) {
			flat = append(flat, math.Float64frombits(binary.LittleEndian.Uint64(field)))
		}
		return flat
	}
	// Types with heights or measures are 10 and 20 more, and have those at the end.
	switch kind := number(0); {
	case kind == 0:
		return nil
	case kind%10 == 1 && kind < 30:
		return geom.NewPointFlat(geom.XY, coordinates(4, 1))
	case kind%10 == 8:
		return geom.NewMultiPointFlat(geom.XY, coordinates(40, number(36)))
	case kind%10 == 3:
		parts, points := number(36), number(40)
		var ends []int
		for part := 1; part < parts; part++ {
			ends = append(ends, 2*min(number(44+4*part), points))
		}
		return geom.NewMultiLineStringFlat(geom.XY, coordinates(44+4*parts, points), append(ends, 2*points))
	}
	return geom.NewPolygonFlat(geom.XY, coordinates(4, 2), []int{4}) // its box stands for an area
}

// A dbf is a Shapefile's table of attributes.
type dbf struct {
	names  []string
	starts []int // of each field in a record, and then its size
	data   []byte
}

func parseDBF(data []byte) (d dbf) {
	if data == nil {
		return d
	}
	const descriptorBytes, endOfFields = 32, 0x0d
	d.starts, d.data = []int{1}, data[binary.LittleEndian.Uint16(data[8:]):]
	for field := data[descriptorBytes:]; field[0] != endOfFields; field = field[descriptorBytes:] {
		name, _, _ := bytes.Cut(field[:11], []byte{0})
		d.names, d.starts = append(d.names, string(name)), append(d.starts, d.starts[len(d.names)]+int(field[16]))
	}
	d.starts[len(d.names)] = max(d.starts[len(d.names)], int(binary.LittleEndian.Uint16(data[10:])))
	return d
}

// value returns a field of record n, or "" for field -1.
func (d dbf) value(n, field int) (text string, deleted bool) {
	if d.names == nil {
		return "", false
	}
	size := d.starts[len(d.names)]
	record := d.data[n*size : (n+1)*size : len(d.data)]
	if field >= 0 {
		text = strings.Trim(string(record[d.starts[field]:d.starts[field+1]]), " \x00")
	}
	return text, record[0] == '*'
}
