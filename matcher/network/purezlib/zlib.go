// Package czlib stands in for the C zlib that the OSM PBF reader would link
// whenever cgo is on. That would make the window need zlib's headers and
// pkg-config on every platform.
package czlib

import (
	"compress/zlib"
	"io"
)

// NewReader is the one function that the PBF reader uses.
func NewReader(r io.Reader) (io.ReadCloser, error) { return zlib.NewReader(r) }
