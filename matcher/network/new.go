package network

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/nearest"
)

// A Node describes a node for [New].
type Node struct {
	ID         string
	Point      orb.Point // longitude and latitude in degrees
	Attributes map[string]string
}

// A Link describes an edge for [New].
type Link struct {
	ID         string         // optional; see [Network.EdgeID]
	From, To   string         // the ids of its nodes
	Line       orb.LineString // from From to To, with both ends; nil for a straight edge
	Direction  Direction
	Attributes map[string]string
}

// New makes a network of nodes and of the links between them, which may be nil.
// Nodes and edges are numbered in the order given. It keeps none of its arguments.
func New(nodes []Node, links []Link) (*Network, error) {
	if len(nodes) == 0 {
		return nil, &fault.Error{Cause: "the network has no nodes", Remedy: "Give it at least one."}
	}
	b := newBuilder(defaultLimits)
	for i, node := range nodes {
		if err := b.addGivenNode(i, node); err != nil {
			return nil, err
		}
	}
	ids := new(textColumn)
	for i, link := range links {
		if err := b.addGivenLink(i, link); err != nil {
			return nil, err
		}
		ids.set(i, []byte(link.ID))
	}
	b.useEdgeIDs(ids)
	return b.finish(), nil
}

func (b *builder) addGivenNode(i int, node Node) error {
	invalid := func(cause, remedy string) error {
		return &fault.Error{Cause: fmt.Sprintf("node %d %s", i, cause), Remedy: remedy}
	}
	switch {
	case node.ID == "" || b.byID.find([]byte(node.ID)) != noNode:
		return invalid("has no id of its own", "Give each node a different id.")
	case !nearest.Valid(node.Point):
		return invalid("is at no place on Earth", "Give its longitude and then its latitude, in degrees.")
	}
	if _, err := b.addNode([]byte(node.ID), node.Point, i); err != nil {
		return err
	}
	b.NodeAttributes.rows.add(i)
	return b.setByName(&b.NodeAttributes, i, node.Attributes)
}

func (b *builder) addGivenLink(i int, link Link) error {
	invalid := func(cause, remedy string) error {
		return &fault.Error{Cause: fmt.Sprintf("link %d %s", i, cause), Remedy: remedy}
	}
	edge := Edge{From: b.byID.find([]byte(link.From)), To: b.byID.find([]byte(link.To))}
	switch {
	case !edge.hasNodes():
		return invalid("names a node that the network does not have", "Give the ids of two of its nodes.")
	case link.Direction > TwoWay:
		return invalid("has an unknown direction", "Use Forward, Backward, TwoWay or Unstated.")
	case len(link.Line) == 1 || slices.ContainsFunc(link.Line, isNowhere):
		return invalid("has a line that is not one on Earth", "Give two or more vertices, as longitude and latitude in degrees.")
	}
	if err := b.addEdge(edge, link.Line, link.Direction, i); err != nil {
		return err
	}
	return b.setByName(&b.EdgeAttributes, i, link.Attributes)
}

// setByName sets a row's attributes, and adds the columns that are new.
func (b *builder) setByName(attributes *Attributes, row int, values map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		column := slices.Index(attributes.Names, strings.TrimSpace(name))
		if column < 0 {
			column = len(attributes.Names)
			attributes.addColumn(name)
		}
		if err := b.setText(attributes.columns[column], row, []byte(values[name])); err != nil {
			return err
		}
	}
	return nil
}
