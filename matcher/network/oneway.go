package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/table"
)

// An edgeSource is a kind of file, which decides the direction of an edge that states none.
type edgeSource uint8

const (
	edgeList         edgeSource = iota // directed if any edge has its reverse, and otherwise Unstated
	linesWithNodeIDs                   // directed if any edge has its reverse, and otherwise TwoWay
	undirectedLines                    // TwoWay
)

// inferDirections gives a direction to the edges whose format has not stated
// one. findNode gives the node that the file's edges know by an id.
func (b *builder) inferDirections(source edgeSource, findNode func(id []byte) uint32) {
	if !slices.Contains(b.Directions, Unstated) {
		return
	}
	b.followFromAndTo(findNode)
	b.followDirected()
	hasOneway := b.followOneway()
	switch {
	case hasOneway:
	case b.assumed != Unstated:
		b.replaceDirection(Unstated, b.assumed)
	case source != undirectedLines && slices.Contains(b.haveReverses(), true):
		b.replaceDirection(Unstated, Forward)
	case source != edgeList:
		b.replaceDirection(Unstated, TwoWay)
	}
}

func (b *builder) replaceDirection(old, with Direction) {
	for edge, direction := range b.Directions {
		if direction == old {
			b.Directions[edge] = with
		}
	}
}

// followFromAndTo turns round the edges of an undirected graph of OSMnx's that
// run from v to u, as their attributes "from" and "to" show.
func (b *builder) followFromAndTo(findNode func(id []byte) uint32) {
	attributes := &b.EdgeAttributes
	from := attributes.find("from")
	to := attributes.find("to")
	if from == noColumn || to == noColumn {
		return
	}
	for i, edge := range b.Edges {
		stated := Edge{From: findNode(attributes.text(i, from)), To: findNode(attributes.text(i, to))}
		if b.Directions[i] == Unstated && stated != edge && stated == edge.reversed() {
			b.Edges[i] = stated
			b.Curves.At(i).Reverse()
		}
	}
}

func (e Edge) reversed() Edge { return Edge{From: e.To, To: e.From} }

// followDirected takes directions from GMNS's attribute "directed".
func (b *builder) followDirected() {
	column := b.EdgeAttributes.find("directed")
	if column == noColumn {
		return
	}
	for edge, direction := range b.Directions {
		b.Directions[edge] = cmp.Or(direction, parseOneway(b.EdgeAttributes.Value(edge, column)))
	}
}

// followOneway takes directions from an attribute "oneway", and reports whether
// there is one that says anything.
func (b *builder) followOneway() bool {
	attributes := &b.EdgeAttributes
	column := attributes.find("oneway", "one_way")
	if column == noColumn || attributes.columns[column].isEmpty() {
		return b.followOtherTags()
	}
	parse := parseOneway
	if isGeofabrik(attributes, column) {
		parse = func(value string) Direction { return cmp.Or(geofabrikOneway[value], parseOneway(value)) }
	}
	unknown := 0
	example := ""
	for edge, direction := range b.Directions {
		value := attributes.Value(edge, column)
		direction = cmp.Or(direction, parse(value))
		if direction == Unstated && !table.IsNull([]byte(value)) && !strings.EqualFold(value, "none") {
			unknown++
			example = cmp.Or(example, value)
		}
		if direction == Unstated {
			direction = impliedDirection(attributes.Get(edge, "highway"), attributes.Get(edge, "junction"))
		}
		b.Directions[edge] = direction
	}
	if unknown > 0 {
		b.Inspection.Note(fmt.Sprintf("Edges whose %s names no direction, such as %s, and is taken as empty: %d. Routes know yes, no and -1.",
			fault.Quote(attributes.Names[column]), fault.Quote(example), unknown))
	}
	if b.listsTwoWayStreetsTwice() {
		b.replaceDirection(TwoWay, Forward)
	}
	return true
}

// followOtherTags takes directions from the attribute in which GDAL and QGIS put most
// of an OSM way's tags, and reports whether there is one.
func (b *builder) followOtherTags() bool {
	attributes := &b.EdgeAttributes
	column := attributes.find("other_tags")
	if column == noColumn {
		return false
	}
	for edge, direction := range b.Directions {
		tags := attributes.Value(edge, column)
		implied := impliedDirection(attributes.Get(edge, "highway"), otherTag(tags, "junction"))
		b.Directions[edge] = cmp.Or(direction, parseOneway(otherTag(tags, "oneway")), implied)
	}
	return true
}

// otherTag returns one value from tags that are written as "key"=>"value","key"=>"value", or else "".
func otherTag(tags, key string) string {
	_, rest, _ := strings.Cut(tags, `"`+key+`"=>"`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

// parseOneway reads the value of an attribute such as "oneway". It returns
// Unstated for one that it does not know.
func parseOneway(value string) Direction {
	switch strings.ToLower(value) {
	case "yes", "y", "true", "t", "1", "1.0", "ft", "forward", "oneway", "one way", "one-way":
		return Forward
	case "-1", "-1.0", "reverse", "tf", "backward":
		return Backward
	case "no", "n", "false", "f", "0", "0.0", "b", "both", "twoway", "two way", "two-way", "reversible", "alternating":
		return TwoWay
	}
	return Unstated
}

// geofabrikOneway is how Geofabrik's Shapefiles spell directions. Elsewhere T
// and F are true and false.
var geofabrikOneway = map[string]Direction{"F": Forward, "T": Backward, "B": TwoWay}

// isGeofabrik reports whether T and F are directions in a column, as they are
// beside Geofabrik's "fclass" or among values of B.
func isGeofabrik(attributes *Attributes, oneway int) bool {
	if attributes.find("fclass") != noColumn && geofabrikOneway[attributes.Value(0, oneway)] != Unstated {
		return true
	}
	column := attributes.columns[oneway]
	for run := range column.ends {
		if string(column.runText(run)) == "B" {
			return true
		}
	}
	return false
}

// impliedDirection returns that of an OSM road with no oneway tag.
func impliedDirection(highway, junction string) Direction {
	if highway == "motorway" || junction == "roundabout" {
		return Forward
	}
	return TwoWay
}

// listsTwoWayStreetsTwice reports whether every two-way edge has its reverse, as
// in a directed graph of OSMnx's. Each of the two then stands for one direction.
func (b *builder) listsTwoWayStreetsTwice() bool {
	hasReverse := b.haveReverses()
	if hasReverse == nil {
		return false
	}
	found := false
	for i, edge := range b.Edges {
		if b.Directions[i] != TwoWay || edge.From == edge.To {
			continue
		}
		if !hasReverse[i] {
			return false
		}
		found = true
	}
	return found
}
