package crs

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// A jsonObject is any object of PROJJSON, with the members that place a point.
// PROJJSON is WKT 2 in another syntax, so it is turned into the same nodes.
type jsonObject struct {
	Type, Name string
	ID         *identifier
	IDs        []identifier

	Components     []*jsonObject
	SourceCRS      *jsonObject `json:"source_crs"`
	TargetCRS      *jsonObject `json:"target_crs"`
	BaseCRS        *jsonObject `json:"base_crs"`
	Transformation *jsonObject
	Conversion     *jsonObject
	Method         *jsonObject
	Parameters     []*jsonObject

	Datum             *jsonObject
	DatumEnsemble     *jsonObject `json:"datum_ensemble"`
	Ellipsoid         *jsonObject
	SemiMajorAxis     *measure `json:"semi_major_axis"`
	SemiMinorAxis     *measure `json:"semi_minor_axis"`
	Radius            *measure
	InverseFlattening float64     `json:"inverse_flattening"`
	PrimeMeridian     *jsonObject `json:"prime_meridian"`
	Longitude         *measure

	CoordinateSystem *jsonObject `json:"coordinate_system"`
	Subtype          string
	Axis             []*jsonObject
	Direction        string
	Meridian         *jsonObject

	Value json.RawMessage
	Unit  unit
}

type identifier struct {
	Authority string
	Code      json.RawMessage // a number or a string
}

// A unit is its size in metres, in radians or as a plain ratio; 0 if none is given.
type unit float64

var namedUnits = map[string]unit{"metre": 1, "degree": degree, "unity": 1}

// UnmarshalJSON reads a unit's name, or an object with its size.
func (u *unit) UnmarshalJSON(data []byte) error {
	var name string
	err := json.Unmarshal(data, &name)
	if err == nil {
		*u = namedUnits[name]
	} else {
		var spelledOut struct {
			Size float64 `json:"conversion_factor"`
		}
		if err := json.Unmarshal(data, &spelledOut); err != nil {
			return err
		}
		*u = unit(spelledOut.Size)
	}
	if *u == 0 {
		return errSyntax
	}
	return nil
}

// A measure is a number, which may have a unit.
type measure struct {
	Value float64
	Unit  unit
}

// UnmarshalJSON reads a bare number, or an object with a value and a unit.
func (m *measure) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(data, &m.Value)
	if err == nil {
		return nil
	}
	type plain measure
	return json.Unmarshal(data, (*plain)(m))
}

// in returns the measure in metres or radians, given the unit of a bare number.
func (m *measure) in(usual unit) float64 {
	if m == nil {
		return 0
	}
	return m.Value * float64(cmp.Or(m.Unit, usual))
}

var systemKeywords = map[string]string{
	"GeographicCRS": "GEOGCRS", "GeodeticCRS": "GEODCRS", "ProjectedCRS": "PROJCRS", "CompoundCRS": "COMPOUNDCRS", "BoundCRS": "BOUNDCRS",
}

func parsePROJJSON(text string) (*node, error) {
	var root jsonObject
	if err := json.Unmarshal([]byte(text), &root); err != nil {
		return nil, errSyntax
	}
	return root.system(), nil
}

// system returns the tree of an object that is a whole coordinate system.
func (o *jsonObject) system() *node {
	if o == nil {
		return new(node)
	}
	return o.toNode(cmp.Or(systemKeywords[o.Type], o.Type))
}

func (o *jsonObject) toNode(keyword string) *node {
	n := &node{keyword: keyword, values: []string{o.Name}}
	switch keyword {
	case "ELLIPSOID":
		a := cmp.Or(o.SemiMajorAxis, o.Radius).in(1)
		inverseFlattening := o.InverseFlattening
		if b := o.SemiMinorAxis.in(1); b != 0 && b != a {
			inverseFlattening = a / (a - b)
		}
		n.values = append(n.values, formatNumber(a), formatNumber(inverseFlattening))
	case "PRIMEM":
		n.values = append(n.values, formatNumber(o.Longitude.in(degree)))
		n.add("UNIT", "radian", "1")
	case "PARAMETER":
		n.values = append(n.values, string(o.Value))
	case "AXIS":
		n.values = append(n.values, o.Direction)
	}
	if o.Unit != 0 {
		n.add("UNIT", "", formatNumber(float64(o.Unit)))
	}
	ids := o.IDs
	if o.ID != nil {
		ids = append(ids, *o.ID)
	}
	for _, id := range ids {
		n.add("ID", id.Authority, strings.Trim(string(id.Code), `"`))
	}
	o.addParts(n)
	return n
}

// addParts gives n the objects within o, where WKT has them.
func (o *jsonObject) addParts(n *node) {
	add := func(keyword string, parts ...*jsonObject) {
		for _, part := range parts {
			if part != nil {
				n.children = append(n.children, part.toNode(keyword))
			}
		}
	}
	add("BASEGEOGCRS", o.BaseCRS)
	add("ABRIDGEDTRANSFORMATION", o.Transformation)
	add("CONVERSION", o.Conversion)
	add("METHOD", o.Method)
	add("PARAMETER", o.Parameters...)
	add("DATUM", o.Datum, o.DatumEnsemble)
	add("ELLIPSOID", o.Ellipsoid)
	add("MERIDIAN", o.Meridian)
	if o.Datum != nil {
		add("PRIMEM", o.Datum.PrimeMeridian)
	}
	if o.CoordinateSystem != nil {
		n.add("CS", o.CoordinateSystem.Subtype)
		add("AXIS", o.CoordinateSystem.Axis...)
	}
	for _, component := range o.Components {
		n.children = append(n.children, component.system())
	}
	if o.SourceCRS != nil {
		n.add("SOURCECRS").children = []*node{o.SourceCRS.system()}
		n.add("TARGETCRS").children = []*node{o.TargetCRS.system()}
	}
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'g', -1, 64) }
