package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"curbside/internal/fault"
)

// In a file that has both, these choose the points or the lines as if they were layers.
const (
	pointsLayer = "points"
	linesLayer  = "lines"
)

// addLayer makes nodes and edges of a layer whose positions are in degrees.
func (ld *loader) addLayer(l *layer) error {
	if l.areas > 0 {
		ld.Inspection.Note(fmt.Sprintf("Areas left out, for being neither points nor lines: %d.", l.areas))
	}
	for _, place := range l.emptyPlaces {
		ld.skipNode(nowhere, place)
	}
	ld.skipped.count += l.empty - len(l.emptyPlaces)

	fromPoints, err := ld.takesPoints(l)
	if err != nil {
		return err
	}
	ld.EdgeAttributes = l.lineFeatures.attributes
	if fromPoints {
		ld.NodeAttributes = l.pointFeatures.attributes
		err = ld.addPoints(l)
	} else {
		err = ld.addLines(l)
	}
	if err != nil {
		return err
	}

	// Where points and lines share their fields, each has the other's too, but empty.
	sharesFields := !l.pointsAreNodes && len(l.points) > 0 && l.lines.Len() > 0
	isUnwanted := func(name string, column *textColumn) bool {
		return name == geoPackageKey || sharesFields && column.isEmpty()
	}
	ld.NodeAttributes.removeColumns(isUnwanted)
	ld.EdgeAttributes.removeColumns(isUnwanted)
	ld.chooseEdgeIDs()
	return nil
}

// takesPoints reports whether a layer's points are its nodes, or its lines give them.
func (ld *loader) takesPoints(l *layer) (bool, error) {
	if l.pointsAreNodes || len(l.points) == 0 || l.lines.Len() == 0 {
		return l.pointsAreNodes || len(l.points) > 0, nil
	}
	if ld.Inspection.Layers == nil {
		ld.Inspection.Layers = []string{pointsLayer, linesLayer}
	}
	o := ld.options
	switch {
	case strings.EqualFold(o.Layer, pointsLayer):
		return true, nil
	case strings.EqualFold(o.Layer, linesLayer), o.ToID != "":
		return false, nil
	case o.ID != "" && o.ID != NoID:
		return true, nil
	}

	covered := l.shareEndingAtPoints()
	if covered == 1 {
		return true, nil
	}
	// Points that have ids may be a network with some gaps, or stations beside their routes.
	haveIDs := slices.ContainsFunc(ld.idCandidates(l), func(c *idCandidate) bool { return !c.isRowNumber() })
	if haveIDs && (covered > 0.5 || len(l.points) > l.lines.Len()) {
		return false, &fault.Error{
			File: ld.name, Cause: "it has both points and lines, and some lines do not end at a point",
			Remedy: "Choose points or lines to give the nodes {--nodes-layer}.",
		}
	}
	ld.Inspection.Note(fmt.Sprintf("Points left out, because the lines give the nodes: %d. The layer %q has only them.",
		len(l.points), pointsLayer))
	return false, nil
}

// idCandidates returns the attributes that may be ids, and that the first points have values for.
func (ld *loader) idCandidates(l *layer) []*idCandidate {
	features := &l.pointFeatures
	var all []*idCandidate
	for column, name := range features.attributes.Names {
		values := features.attributes.columns[column]
		if values.isEmpty() || !features.isKey[column] && !ld.mayHoldIDs(name, column) {
			continue
		}
		c := &idCandidate{column: column, name: name, isKey: features.isKey[column]}
		for point := range min(len(l.points), sampleSize) {
			c.sample = append(c.sample, string(values.at(features.owners.at(point))))
		}
		if slices.ContainsFunc(c.sample, func(value string) bool { return value != "" }) {
			all = append(all, c)
		}
	}
	return all
}

// choosePointIDs returns the column of the points' ids, or nil to number them.
func (ld *loader) choosePointIDs(l *layer) (*textColumn, error) {
	if l.nodeIDs != nil && ld.options.ID == NoID {
		return nil, nil
	}
	if l.nodeIDs != nil {
		return l.nodeIDs, nil
	}
	column, err := ld.chooseID(ld.idCandidates(l))
	if err != nil || column == noColumn {
		return nil, err
	}
	return l.pointFeatures.attributes.columns[column], nil
}

// addPoints makes a node of each point, and edges of the features between them.
func (ld *loader) addPoints(l *layer) error {
	ids, err := ld.choosePointIDs(l)
	if err != nil {
		return err
	}
	ld.NodeAttributes.remove(ids)
	ld.Inspection.Nodes = cmp.Or(ld.Inspection.Nodes, "its points")
	var nodes indexList // by point
	for i, p := range l.points {
		feature := l.pointFeatures.owners.at(i)
		place := l.pointFeatures.places.at(feature)
		var node uint32
		if ids == nil {
			node, err = ld.addNumberedNode(i, p, place)
		} else {
			node, err = ld.addNode(ids.at(feature), p, place)
		}
		if err != nil {
			return err
		}
		if node != noNode {
			nodes.set(i, int(node))
			ld.NodeAttributes.rows.set(int(node), feature)
		}
	}
	switch {
	case l.graph == nil:
		return ld.joinPoints(l, &nodes)
	case ids == &l.graph.nodeIDs:
		return ld.addGraphEdges(l, ld.byID.find)
	}
	return ld.addGraphEdges(l, finderByGraphID(l, &nodes))
}

// finderByGraphID returns a function that finds a node by the id that a graph's
// edges know it by, when the user has chosen other ids. nodes is by point.
func finderByGraphID(l *layer, nodes *indexList) func(id []byte) uint32 {
	byID := nodesByOtherID{}
	for point := range l.points {
		if node := nodes.at(point); node != noIndex {
			byID[string(l.graph.nodeIDs.at(point))] = uint32(node)
		}
	}
	return byID.find
}
