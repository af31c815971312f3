package matcher

import (
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/column"
	"curbside/matcher/network"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

// positionNames are the names that carry a node's longitude and latitude.
var positionNames = []string{"lon", "lat"}

// A carrySource is an attribute that can be carried.
type carrySource struct {
	name   string
	ofEdge bool
	value  func(item int) string // of an edge if ofEdge is set, and otherwise of a node
}

// carrySources lists what can be carried. Of two with one name, the first is meant.
func carrySources(n *network.Network, edges bool) []carrySource {
	var sources []carrySource
	for axis, name := range positionNames {
		value := func(node int) string { return string(table.AppendNumber(nil, n.Points[node][axis])) }
		sources = append(sources, carrySource{name: name, value: value})
	}
	addAll := func(attributes *network.Attributes, ofEdge bool) {
		for index, name := range attributes.Names {
			value := func(item int) string { return attributes.Value(item, index) }
			sources = append(sources, carrySource{name: name, ofEdge: ofEdge, value: value})
		}
	}
	if edges {
		addAll(&n.EdgeAttributes, true)
	}
	addAll(&n.NodeAttributes, false)
	if edges && n.EdgeIDName != "" {
		sources = append(sources, carrySource{name: n.EdgeIDName, ofEdge: true, value: n.EdgeID})
	}
	return sources
}

// CarryChoices returns the names that a [Snap] can carry from a network: lon, lat
// and the nodes' attributes. With edges those are of the edge's nearer end, and
// the edges' own attributes come before them. The column of the edges' ids comes last.
func CarryChoices(n *network.Network, edges bool) []string {
	var names []string
	for _, source := range carrySources(n, edges) {
		if !slices.Contains(names, source.name) {
			names = append(names, source.name)
		}
	}
	return names
}

// findCarried returns the attributes that s carries, each once.
func (s Snap) findCarried(n *network.Network) ([]carrySource, error) {
	sources := carrySources(n, s.Edges)
	var names []string
	for _, source := range sources {
		names = append(names, source.name)
	}
	var chosen []carrySource
	for _, name := range s.Carry {
		found := table.Named(names, name)
		if found == nil {
			return nil, s.cannotCarry(n, name, names)
		}
		source := sources[found[0]]
		if !slices.ContainsFunc(chosen, func(other carrySource) bool { return other.name == source.name }) {
			chosen = append(chosen, source)
		}
	}
	return chosen, nil
}

func (s Snap) cannotCarry(n *network.Network, name string, choices []string) error {
	remedy := "The nearest is " + fault.Quote(fault.ClosestName(name, choices)) + "."
	if table.Named(CarryChoices(n, true), name) != nil {
		remedy = "Its edges have one: match to those {--snap edges}."
	}
	file := n.Path
	if s.Edges {
		file = n.EdgeFile()
	}
	return &fault.Error{File: file, Cause: "its " + s.Noun() + "s have no attribute " + fault.Quote(name) + " to carry", Remedy: remedy}
}

// A Carried is an attribute that is copied into a job's results. It never changes.
type Carried struct {
	Name   string // as the network spells it
	OfEdge bool   // it is the matched edge's, not the node's

	dictionary *column.Dictionary // of its different values; the first is ""
	codes      []uint32           // by node or edge
}

func newCarried(n *network.Network, source carrySource) *Carried {
	count := len(n.IDs)
	if source.ofEdge {
		count = len(n.Edges)
	}
	values := []string{""}
	codeOf := map[string]uint32{"": 0}
	codes := make([]uint32, count)
	for item := range codes {
		value := source.value(item)
		code, known := codeOf[value]
		if !known {
			code = uint32(len(values))
			codeOf[value] = code
			values = append(values, value)
		}
		codes[item] = code
	}
	return &Carried{Name: source.name, OfEdge: source.ofEdge, dictionary: column.NewDictionary(values), codes: codes}
}

// Value returns what a node or an edge has, or "".
func (c *Carried) Value(item int) string { return c.dictionary.Label(c.codes[item]) }

// Column declares a column of the attribute's values. They show its type.
func (c *Carried) Column(name string) column.Column {
	return column.Column{Name: name, Type: table.Untyped, Dictionary: c.dictionary}
}

// carryStage gives the columns of [Snap.Carry].
type carryStage struct{}

func (carryStage) Declare(layout *Layout, job *Job) error {
	for _, carried := range layout.Targets.Carried() {
		name := carried.Name
		if job.Zones != nil && strings.EqualFold(name, "zone") {
			name += "_2" // pickup_zone is the polygon's, which is declared later
		}
		var columns []Column
		for end := range job.Reading.Ends() {
			columns = append(columns, Column{
				Column: carried.Column(end.String() + "_" + name),
				OfEnd:  true, End: end,
				NewFill: func() Fill { return carried.fill(end) },
			})
		}
		layout.Add(columns...)
	}
	return nil
}

func (carryStage) Run(*Batch) {}

// fill gives the matched and assigned rows their values, and leaves the others empty.
func (c *Carried) fill(end trips.End) Fill {
	labels := &column.Labels{Dictionary: c.dictionary}
	return func(b *Batch) column.Vector {
		matches := &b.Ends[end]
		labels.Codes = column.Resize(labels.Codes, b.Len())
		for row, status := range matches.Status {
			switch {
			case !status.HasNode(), status == Assigned && c.OfEdge: // an assigned end has no edge
				labels.Codes[row] = 0
			case c.OfEdge:
				labels.Codes[row] = c.codes[matches.Edges[row]]
			default:
				labels.Codes[row] = c.codes[matches.Hits[row].Node]
			}
		}
		return labels
	}
}
