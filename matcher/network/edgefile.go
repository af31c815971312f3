package network

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"curbside/internal/fault"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// InspectEdges says how the separate file of edges, [Options.Edges], would be
// read, as far as it can be. It reads no more than the first rows.
func InspectEdges(ctx context.Context, options Options) (*input.Inspection, error) {
	inspection := new(input.Inspection)
	t, err := openEdgeFile(ctx, input.Source{Path: options.Edges}, options, inspection)
	if err != nil {
		return inspection, err
	}
	defer t.Close()
	_, _, err = findEdgeFileColumns(t, options)
	return inspection, err
}

func openEdgeFile(ctx context.Context, source input.Source, o Options, inspection *input.Inspection) (*input.Table, error) {
	return openTable(ctx, source, table.Dialect{Encoding: o.Encoding, Quotes: o.Quotes}, inspection, hasEndIDs)
}

// openTable opens a table that comes beside a network's main file.
func openTable(
	ctx context.Context, source input.Source, dialect table.Dialect, inspection *input.Inspection, isHeader func(names []string) bool,
) (*input.Table, error) {
	file, err := input.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	return file.Table(ctx, input.Options{Dialect: dialect}, inspection, isHeader)
}

// hasEndIDs reports whether a header names the ids of an edge's two nodes.
func hasEndIDs(names []string) bool {
	return findID(names, "", table.Origin) != nil && findID(names, "", table.Destination) != nil
}

// findEdgeFileColumns returns the columns of the nodes' ids, and notes those that it finds.
func findEdgeFileColumns(t *input.Table, o Options) (from, to int, err error) {
	first := 0 // of the two columns, in a table with no header
	if startsWithRowNumbers(t) {
		first = 1
	}
	find := func(chosen string, end table.End, subject input.Subject, usual int) (int, error) {
		found := findID(t.Header, chosen, end)
		if t.HeaderLine == table.NoHeader && chosen == "" && len(t.Header) >= 2 {
			found = []int{usual}
		}
		const remedy = "Name the two columns from and to, or choose them {--edges-from and --edges-to}."
		column, err := t.One(found, "column of "+subject.String()+" ids", remedy)
		if err == nil {
			t.Inspection.Use(column, subject.Role(input.ID))
		}
		return column, err
	}
	from, fromErr := find(o.EdgesFrom, table.Origin, input.Origin, first)
	to, toErr := find(o.EdgesTo, table.Destination, input.Destination, first+1)
	return from, to, cmp.Or(fromErr, toErr)
}

// startsWithRowNumbers reports whether a table has no header, and the first of
// its three or more columns numbers the rows.
func startsWithRowNumbers(t *input.Table) bool {
	if t.HeaderLine != table.NoHeader {
		return false
	}
	for i, row := range t.Sample {
		first, _ := strconv.Atoi(t.Sample[0][0])
		if len(row) < 3 || row[0] != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// An edgeFileReader reads a table whose rows name two nodes by their ids.
type edgeFileReader struct {
	*tableReader
	from, to     int // columns
	findNode     func(id []byte) uint32
	firstUnknown string // the place of the first edge that names an unknown node
}

// readEdgeFile reads the separate table of edges, in place of any others.
func (ld *loader) readEdgeFile(ctx context.Context, source input.Source) error {
	t, err := openEdgeFile(ctx, source, ld.options, new(input.Inspection))
	if err != nil {
		return err
	}
	defer t.Close()
	from, to, err := findEdgeFileColumns(t, ld.options)
	if err != nil {
		return err
	}
	ld.removeEdges()
	ld.addOther(t.Source)
	ld.edgeFile = t.String()
	r := &edgeFileReader{tableReader: ld.newTableReader(t), from: from, to: to, findNode: ld.byID.find}
	r.isSaved = false // its nodes are another file's
	used := []int{from, to}
	if startsWithRowNumbers(t) && from != 0 && to != 0 {
		used = append(used, r.keepEdgeIDs(0))
	}
	r.keepEdgeAttributes(used, cmp.Or(t.StatedCRS, ld.options.CRS))
	if ld.gmns != nil {
		if err := r.useGMNSColumns(ctx); err != nil {
			return err
		}
	}
	if err := EachRow(ctx, t, r.addRow); err != nil {
		return err
	}

	if r.skippedEdges > len(r.Edges) {
		return &fault.Error{
			File: t.String(), Where: r.firstUnknown, Cause: "most edges name nodes that the network does not have",
			Remedy: "Choose the edges of this network.",
		}
	}
	if r.skippedEdges > 0 {
		ld.Inspection.Note(fmt.Sprintf("Edges not drawn for naming an unknown node: %d (first at %s of %s).",
			r.skippedEdges, r.firstUnknown, t))
	}
	r.finishEdges()
	return nil
}

func (r *edgeFileReader) addRow(block *table.Block, row int) error {
	edge := Edge{From: r.nodeIn(block, row, r.from), To: r.nodeIn(block, row, r.to)}
	if !edge.hasNodes() && r.firstUnknown == "" {
		r.firstUnknown = r.table.Where(block.Line(row))
	}
	return r.addRowEdge(block, row, edge)
}

// nodeIn returns the node that a cell names, or noNode. pandas writes the id 30 as
// 30.0 in a column that has gaps, and may do so in only one of the two files.
func (r *edgeFileReader) nodeIn(block *table.Block, row, column int) uint32 {
	id := r.text(block, row, column)
	if node := r.findNode(id); node != noNode || !table.IsNumber(id) {
		return node
	}
	pointZero := []byte(".0")
	if whole, hasPoint := bytes.CutSuffix(id, pointZero); hasPoint {
		return r.findNode(whole)
	}
	return r.findNode(slices.Concat(id, pointZero))
}
