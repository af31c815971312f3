package geometry

import (
	"bytes"
	"encoding/json"
	"strings"
)

// ParseCell reads a cell of WKT, of WKB in hexadecimal or of a GeoJSON geometry
// that is no collection. With an error it returns the zero Shape.
func ParseCell(cell []byte) (Shape, error) {
	if !bytes.HasPrefix(cell, []byte("{")) {
		return Parse(cell)
	}
	var object struct {
		Type        string
		Coordinates json.RawMessage
	}
	// Python writes a dictionary with single quotes, and Shapely its coordinates as tuples.
	if err := json.Unmarshal([]byte(pythonToJSON.Replace(string(cell))), &object); err != nil {
		return Shape{}, err
	}
	shape, err := FromGeoJSON(TypeNamed(object.Type), object.Coordinates)
	if err != nil {
		return Shape{}, err
	}
	return shape, nil
}

// pythonToJSON also drops the comma that ends a tuple of one item, such as a polygon with no holes.
var pythonToJSON = strings.NewReplacer("'", `"`, "(", "[", ",)", "]", ")", "]")
