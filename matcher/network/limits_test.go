package network

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAGeoPackagesGeometryCannotTakeAllTheMemoryOrTheStack(t *testing.T) {
	const header, collection = "GP\x00\x01\x00\x00\x00\x00", "\x01\x07\x00\x00\x00\x01\x00\x00\x00"
	point := "\x01\x01\x00\x00\x00" + string(bytes.Repeat([]byte{0}, 16))
	assert.NotNil(t, unpackGeometry([]byte(header+strings.Repeat(collection, maxCollections)+point)))
	assert.Nil(t, unpackGeometry([]byte(header+strings.Repeat(collection, maxCollections+1)+point)))
	assert.Nil(t, unpackGeometry([]byte(header+"\x01\x02\x00\x00\x00\xff\xff\xff\xff")), "a line of four billion vertices")
}
