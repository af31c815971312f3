package feature

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzShapefile(f *testing.F) {
	read := func(name string) []byte {
		content, err := os.ReadFile("../network/testdata/" + name)
		require.NoError(f, err)
		return content
	}
	lines := read("roads.shp")
	polygons := bytes.Clone(lines) // whose records have the same layout
	const firstKindAt, polygonZ = 108, 15
	polygons[firstKindAt] = polygonZ
	f.Add(lines, read("roads.dbf"))
	f.Add(polygons, read("roads.dbf"))
	f.Fuzz(func(t *testing.T, shapes, attributes []byte) {
		reader, err := NewShapefile(ShapefileParts{Shapes: bytes.NewReader(shapes), Attributes: bytes.NewReader(attributes)})
		if err != nil {
			return
		}
		// Damage may end the reading with any error, but each feature before it must be whole.
		_ = reader.Read(t.Context(), func(f *Feature) error {
			require.Len(t, f.Values, len(reader.Schema().Fields))
			for _, polygon := range f.Shape.Polygons() {
				require.NotEmpty(t, polygon[0])
			}
			return nil
		})
	})
}
