package network

import (
	"github.com/paulmach/orb"

	"curbside/matcher/nearest"
)

// edge returns the nodes that a feature names.
func (ids endIDs) edge(feature int, findNode func(id []byte) uint32) Edge {
	return Edge{From: findNode(ids.from.at(feature)), To: findNode(ids.to.at(feature))}
}

// addGraphEdges adds the edges of a format that states them.
func (ld *loader) addGraphEdges(l *layer, findNode func(id []byte) uint32) error {
	for feature, lines := range l.featureLines() {
		edge := l.graph.ends.edge(feature, findNode)
		line := ld.fitLine(edge, l.path(lines))
		if err := ld.addEdge(edge, line, l.graph.directions[feature], feature); err != nil {
			return err
		}
	}
	ld.inferDirections(undirectedLines, findNode)
	return nil
}

// joinPoints makes edges of the lines between a layer's points. A line that
// names two nodes joins them, and any other is cut at the nodes that it runs
// through. nodes is by point.
func (ld *loader) joinPoints(l *layer, nodes *indexList) error {
	if l.lines.Len() == 0 {
		return nil
	}
	for point, p := range l.points {
		if node := nodes.at(point); node != noIndex {
			ld.byPosition[p] = uint32(node)
		}
	}

	ids, areNamed := ld.idsOfPointsAtEnds(l)
	for feature, lines := range l.featureLines() {
		edge := Edge{From: noNode, To: noNode}
		if areNamed {
			edge = ids.edge(feature, ld.byID.find)
		}
		var err error
		if edge.hasNodes() {
			err = ld.addEdge(edge, ld.fitLine(edge, l.path(lines)), Unstated, feature)
		} else {
			err = ld.cutLines(l, feature, lines, ld.knownNodeAt)
		}
		if err != nil {
			return err
		}
	}
	source := undirectedLines
	if areNamed {
		source = linesWithNodeIDs
		ld.EdgeAttributes.remove(ids.from, ids.to)
	}
	ld.inferDirections(source, ld.byID.find)
	return nil
}

// knownNodeAt is a [nodeFinder] that adds no nodes.
func (b *builder) knownNodeAt(p orb.Point) (uint32, error) {
	if node, isNode := b.byPosition[p]; isNode {
		return node, nil
	}
	return noNode, nil
}

// idsOfPointsAtEnds returns the attributes that name the lines' nodes, and
// reports whether there are such. Most lines must end at the nodes that they name.
func (ld *loader) idsOfPointsAtEnds(l *layer) (endIDs, bool) {
	const fittingMetres = 20
	columns := l.findEndColumns()
	if columns == nil {
		return endIDs{}, false
	}
	ids := l.endIDs(columns)
	fitting := 0
	for feature, lines := range l.featureLines() {
		edge := ids.edge(feature, ld.byID.find)
		if !edge.hasNodes() {
			continue
		}
		asDrawn, reversed := ld.gaps(edge, l.path(lines))
		if min(asDrawn, reversed) <= fittingMetres {
			fitting++
		}
	}
	return ids, 2*fitting > l.lineFeatures.len()
}

func (ld *loader) cutLines(l *layer, feature int, lines lineRange, nodeAt nodeFinder) error {
	for i := lines.first; i < lines.end; i++ {
		if err := ld.cutLine(l.lines.At(i), feature, nodeAt); err != nil {
			return err
		}
	}
	return nil
}

// addLines makes nodes of the lines' ends if those have ids, and otherwise of their junctions.
func (ld *loader) addLines(l *layer) error {
	ld.Inspection.Roles = nil
	named, err := ld.addNamedEnds(l)
	if named || err != nil {
		return err
	}
	ld.Inspection.Nodes = "the ends and shared vertices of its lines"
	isJunction := findJunctions(&l.lines)
	for feature, lines := range l.featureLines() {
		nodeAt := func(p orb.Point) (uint32, error) {
			if nearest.Valid(p) && !isJunction(p) {
				return noNode, nil
			}
			return ld.addNodeAt(p, l.lineFeatures.places.at(feature)) // which reports a position that is not valid
		}
		if err := ld.cutLines(l, feature, lines, nodeAt); err != nil {
			return err
		}
	}
	// Node ids that are numbers of our own are not those of "from" and "to".
	ld.inferDirections(undirectedLines, func([]byte) uint32 { return noNode })
	return nil
}
