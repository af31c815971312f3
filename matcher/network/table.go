package network

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"curbside/internal/parallel"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// readTable reads a node list, an edge list, or a table with a column of WKT.
func (ld *loader) readTable(ctx context.Context, file *input.File) error {
	t, err := file.Table(ctx, ld.options.Options, ld.Inspection, ld.options.isHeader)
	if err != nil {
		return err
	}
	defer t.Close()
	ld.where = t.Where
	r := &rowReader{tableReader: ld.newTableReader(t), locationType: noColumn}
	if r.isSaved {
		ld.options = ld.options.forSaved(t.Header)
	} else {
		r.locationType = findLocationType(t.Header)
	}
	r.nodes, err = ld.findNodeColumns(t)
	if err != nil && ld.options.Position == (input.Position{}) && len(t.Sample) > 0 && PolygonColumns(t) != nil {
		return ld.polygonsError()
	}
	if err != nil {
		return err
	}
	if ld.options.ID == "" && ld.options.Position == (input.Position{}) && looksLikeTrips(t.Header, r.nodes) {
		return ld.tripsError()
	}
	switch {
	case len(r.nodes) == 2:
		return r.readEdgeList(ctx)
	case r.nodes[0].IsWKT():
		return r.readGeometries(ctx)
	}
	return r.readNodeList(ctx)
}

// looksLikeTrips reports whether a table's rows have times that nodes would not.
func looksLikeTrips(names []string, nodes []nodeColumns) bool {
	hasIDs := nodes[0].id != noColumn
	if len(nodes) == 1 && !hasIDs {
		hasIDs = findID(names, "", table.NoEnd) != nil || nodes[0].IsWKT() && findEndColumns(names) != nil
	}
	return table.Find(names, table.Origin, table.Time) != nil || !hasIDs && HasTripTimes(names)
}

// A rowReader makes nodes, and in an edge list edges, of a table's rows.
type rowReader struct {
	*tableReader
	nodes        []nodeColumns
	locationType int  // see [findLocationType]
	hasNodeRows  bool // a row from a node to itself may stand for the node alone, as in a saved network
	rows         int  // committed so far
}

func (r *rowReader) readNodeList(ctx context.Context) error {
	r.Inspection.Nodes = "its rows"
	if r.table.HeaderLine != table.NoHeader {
		id, err := r.chooseID(r.sampledColumns())
		if err != nil {
			return err
		}
		r.nodes[0].id = id
	}
	r.keepNodeAttributes(r.usedColumns())
	return r.scan(ctx)
}

func (r *rowReader) readEdgeList(ctx context.Context) error {
	r.Inspection.Nodes = "the ends of its edges"
	r.hasNodeRows = r.isSaved || isBareEdgeList(r.table.Header)
	r.swapLines = r.options.Swap
	r.keepEdgeAttributes(r.usedColumns(), r.options.CRS)
	if err := r.scan(ctx); err != nil {
		return err
	}
	r.finishEdges()
	return nil
}

func (r *rowReader) scan(ctx context.Context) error {
	return r.table.Scan(ctx, parallel.Cores, func() table.Task { return &rowTask{rowReader: r} })
}

// usedColumns returns those of the nodes' ids and positions.
func (r *rowReader) usedColumns() []int {
	var used []int
	for _, node := range r.nodes {
		used = append(used, node.id, node.Lon, node.Lat)
	}
	return used
}

// sampledColumns returns the columns of a node list that may be its ids.
func (r *rowReader) sampledColumns() []*idCandidate {
	var all []*idCandidate
	for column, name := range r.table.Header {
		if r.options.ID == "" && (column == r.nodes[0].Lon || column == r.nodes[0].Lat) {
			continue
		}
		c := &idCandidate{column: column, name: name}
		for _, row := range r.table.Sample {
			if column < len(row) {
				c.sample = append(c.sample, row[column])
			}
		}
		all = append(all, c)
	}
	return all
}

// isNotStop reports whether a row is one of GTFS's stops.txt that gives no node.
func (r *rowReader) isNotStop(block *table.Block, row int) bool {
	return r.locationType != noColumn && !isStop(block.Raw(row, r.locationType))
}

// A rowTask parses a block's cells, in parallel with other tasks.
type rowTask struct {
	*rowReader
	parsed [2]parsedNodes // as the reader's nodes
	xs, ys []float64
}

// parsedNodes are one of the nodes in each row of a block.
type parsedNodes struct {
	points []orb.Point // in degrees
	hashes []uint32    // of the ids
}

func (t *rowTask) Prepare(block *table.Block) {
	for i := range t.nodes {
		columns := &t.nodes[i]
		parsed := &t.parsed[i]
		t.parseCoordinates(block, columns)
		parsed.points = parsed.points[:0]
		parsed.hashes = parsed.hashes[:0]
		for row := range block.Len() {
			parsed.points = append(parsed.points, columns.System.ToDegrees(orb.Point{t.xs[row], t.ys[row]}))
			parsed.hashes = append(parsed.hashes, hashID(t.text(block, row, columns.id)))
		}
	}
}

// parseCoordinates sets xs and ys, as the file gives them.
func (t *rowTask) parseCoordinates(block *table.Block, columns *nodeColumns) {
	rows := block.Len()
	t.xs = slices.Grow(t.xs[:0], rows)[:rows]
	t.ys = slices.Grow(t.ys[:0], rows)[:rows]
	if !columns.InOneCell() {
		block.Numbers(t.xs, columns.Lon)
		block.Numbers(t.ys, columns.Lat)
		return
	}
	for row := range rows {
		cell := block.Raw(row, columns.Lon)
		t.xs[row], t.ys[row], _ = columns.Parse(cell, cell)
	}
}

func (t *rowTask) Commit(block *table.Block) error {
	const prefetchedRows = 256
	for row := range block.Len() {
		if row%prefetchedRows == 0 {
			for i := range t.nodes {
				t.byID.prefetch(t.parsed[i].hashes[row:min(row+prefetchedRows, block.Len())])
			}
		}
		if err := checkRow(t.table, block, row); err != nil {
			return err
		}
		if t.isNotStop(block, row) {
			t.notStops++
			continue
		}
		if err := t.addRow(block, row); err != nil {
			return err
		}
		t.rows++
	}
	return nil
}

func (t *rowTask) addRow(block *table.Block, row int) error {
	from, err := t.addRowNode(block, row, 0)
	if err != nil {
		return err
	}
	if len(t.nodes) == 1 {
		return t.addNodeAttributes(block, row, from)
	}
	to, err := t.addRowNode(block, row, 1)
	if err != nil {
		return err
	}
	if from == to && t.hasNodeRows && len(t.text(block, row, t.directionColumn)) == 0 {
		return t.addNodeAttributes(block, row, from)
	}
	return t.addRowEdge(block, row, Edge{From: from, To: to})
}

// addRowNode adds the first or the second of a row's nodes.
func (t *rowTask) addRowNode(block *table.Block, row, which int) (uint32, error) {
	p := t.parsed[which].points[row]
	id := t.nodes[which].id
	switch {
	case id != noColumn:
		return t.addNode(t.text(block, row, id), p, block.Line(row))
	case len(t.nodes) == 1:
		return t.addNumberedNode(t.rows, p, block.Line(row))
	}
	return t.addNodeAt(p, block.Line(row))
}
