package network

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"curbside/internal/fault"
	"curbside/matcher/crs"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// readGMNSLinks gives the nodes the edges in link.csv. If node.csv was itself
// asked for, links that cannot be read leave it a list of nodes, with a note.
func (ld *loader) readGMNSLinks(ctx context.Context) error {
	err := ld.readEdgeFile(ctx, ld.gmns[input.GMNSLinks])
	if err == nil {
		ld.Inspection.Kind = "GMNS, in " + ld.Inspection.Kind
		return nil
	}
	if !strings.EqualFold(filepath.Base(ld.source.Path), input.GMNSNodes) || ctx.Err() != nil {
		return err
	}
	ld.removeEdges()
	ld.Inspection.Note("The network has no edges, because its links cannot be read: " + err.Error())
	return nil
}

// gmnsNodeFinder returns what finds the node that links know by an id. That is
// its node_id, even if the user chose other ids for the nodes.
func (ld *loader) gmnsNodeFinder() func(id []byte) uint32 {
	column := ld.NodeAttributes.find("node_id")
	if column == noColumn {
		return ld.byID.find
	}
	nodes := make(nodesByOtherID, len(ld.Points))
	for node := range slices.Backward(ld.Points) { // so that the first with an id keeps it
		nodes[ld.NodeAttributes.Value(node, column)] = uint32(node)
	}
	delete(nodes, "")
	return nodes.find
}

// useGMNSColumns makes the reader follow a link's dir_flag and geometry_id.
func (r *edgeFileReader) useGMNSColumns(ctx context.Context) error {
	r.findNode = r.gmnsNodeFinder()
	r.dirFlagColumn = columnNamed(r.table.Header, "dir_flag")
	linkColumn := columnNamed(r.table.Header, "geometry_id", "geometry_i")
	if linkColumn == noColumn || !r.gmns.Has(input.GMNSGeometries) {
		return nil
	}
	t, err := openSideTable(ctx, r.gmns[input.GMNSGeometries], table.Dialect{Encoding: r.options.Encoding})
	if err != nil {
		return err
	}
	defer t.Close()
	lines := &sharedLines{
		reader:         r.newTableReader(t),
		linkColumn:     linkColumn,
		idColumn:       columnNamed(t.Header, "geometry_id", "geometry_i"),
		geometryColumn: columnNamed(t.Header, "geometry", "wkt"),
	}
	if lines.idColumn == noColumn || lines.geometryColumn == noColumn {
		return &fault.Error{
			File: t.String(), Cause: "the links' lines need the columns geometry_id and geometry",
			Remedy: "Name the two columns so.",
		}
	}
	r.sharedLines = lines
	r.lineSystem, _ = crs.Parse(r.name, r.options.CRS) // the nodes have shown that it is valid
	return EachRow(ctx, t, lines.addRow)
}

// sharedLines are the cells of GMNS's geometry.csv, which links name by id.
type sharedLines struct {
	reader                   *tableReader
	idColumn, geometryColumn int // in geometry.csv
	linkColumn               int // of the ids, in link.csv

	ids   idSet
	cells textColumn // by the number of an id
}

func (s *sharedLines) addRow(block *table.Block, row int) error {
	r := s.reader
	number, _ := s.ids.add(r.text(block, row, s.idColumn))
	if int(number) == r.limits.edges || len(s.ids.text) > r.limits.textBytes {
		return r.tooLarge(r.limits.edges, "geometries")
	}
	return r.setText(&s.cells, int(number), r.text(block, row, s.geometryColumn))
}

// lineCell returns the cell that holds an edge's line: its row's own, or else
// the one that its row names. One that is named but missing counts as a stray.
func (r *tableReader) lineCell(block *table.Block, row int) []byte {
	var cell []byte
	if r.lineColumn != noColumn {
		cell = table.Value(block.Raw(row, r.lineColumn))
	}
	if r.sharedLines == nil || !table.IsNull(cell) {
		return cell
	}
	id := r.text(block, row, r.sharedLines.linkColumn)
	if table.IsNull(id) {
		return nil
	}
	number := r.sharedLines.ids.find(id)
	if number == noNode {
		r.strayLines++
		return nil
	}
	return r.sharedLines.cells.at(int(number))
}
