package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/twpayne/go-geom/encoding/wkbcommon"

	"curbside/matcher/fault"
)

// Limits on a network. Without the last three, the libraries that decode
// geometries would let a damaged file take all the memory, or all the stack.
const (
	MaxNodes = 50_000_000

	maxFeatureBytes = 128 << 20 // in JSON or XML
	maxVertices     = 10_000_000
	maxCollections  = 100 // within one geometry
)

func init() { wkbcommon.MaxGeometryElements = [4]int{0, maxVertices, maxVertices, maxVertices} }

// A featureReader refuses to read on and on without a feature ending.
type featureReader struct {
	io.Reader
	name  string
	since int // bytes, since the last feature
}

func (r *featureReader) Read(buf []byte) (n int, err error) {
	if r.since > maxFeatureBytes {
		return 0, &fault.Error{
			File: r.name, Cause: fmt.Sprintf("one of its features is longer than %d MiB", maxFeatureBytes>>20),
			Remedy: "Export the network with a feature for each road or node.",
		}
	}
	// A decoder may go over all of an unfinished value after each read, so fill the buffer.
	for buf = buf[:min(len(buf), maxFeatureBytes/8)]; n < len(buf) && err == nil; {
		var more int
		more, err = r.Reader.Read(buf[n:])
		n += more
	}
	r.since += n
	return n, err
}

// ended notes that a feature has.
func (r *featureReader) ended() { r.since = 0 }

// tooNested reports whether a geometry in WKT or GeoJSON has too many collections.
func tooNested(text []byte) bool {
	const word = "GEOMETRYCOLLECTION"
	return len(text) > maxCollections*len(word) && bytes.Count(bytes.ToUpper(text), []byte(word)) > maxCollections
}

// A wkbReader fails at a geometry with too many collections. It knows a
// geometry's type by its coming after a read of one byte, the byte order.
type wkbReader struct {
	*bytes.Reader
	order       binary.ByteOrder // if the type is next
	collections int
}

func (r *wkbReader) Read(buf []byte) (int, error) {
	n, err := r.Reader.Read(buf)
	if n == 4 && r.order != nil && r.order.Uint32(buf)%1000 >= wkbcommon.MultiPointID {
		if r.collections++; r.collections > maxCollections {
			return 0, errors.New("it has too many collections")
		}
	}
	if r.order = nil; n == 1 {
		r.order = [...]binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[buf[0]&1]
	}
	return n, err
}
