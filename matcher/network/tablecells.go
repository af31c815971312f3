package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/crs"
	"curbside/matcher/geometry"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// A tableReader is what the readers of node lists, edge lists and files of edges
// share: it takes ids, lines and attributes from a table's cells.
type tableReader struct {
	*loader
	table     *input.Table
	isSaved   bool // see [savedMarker]
	isGuarded bool // a cell's first apostrophe is no part of its text

	nodeCells, edgeCells []keptColumn
	nodeRows             int // of the nodes' attributes, so far

	lineColumn      int // of the edges' geometries, or noColumn
	lineSystem      crs.System
	swapLines       bool
	directionColumn int          // of a saved network, or noColumn
	dirFlagColumn   int          // of GMNS, where -1 says that a line is drawn backwards, or noColumn
	sharedLines     *sharedLines // of GMNS, or nil
	edgeIDs         *textColumn  // if the layout, and not a name, shows where they are
}

// A keptColumn is a column of a table, and where its text is stored.
type keptColumn struct {
	column int
	store  *textColumn
}

func (ld *loader) newTableReader(t *input.Table) *tableReader {
	return &tableReader{
		loader: ld, table: t, isSaved: isSaved(t.Header),
		isGuarded:  isSaved(t.Header) || slices.Contains(t.Header, guardedIDsMarker),
		lineColumn: noColumn, directionColumn: noColumn, dirFlagColumn: noColumn,
	}
}

// text returns what a cell says.
func (r *tableReader) text(block *table.Block, row, column int) []byte {
	text := table.Text(block.Raw(row, column))
	if !r.isSaved {
		text = table.Trim(text)
	}
	if r.isGuarded {
		return unguard(text)
	}
	return text
}

// keepNodeAttributes makes an attribute of each column of a node list that has no other use.
func (r *tableReader) keepNodeAttributes(used []int) {
	if !r.isSaved {
		used = slices.Concat(used, r.table.WKTColumns(table.NoEnd)) // which only repeat the positions
	}
	for _, column := range r.unusedColumns(used) {
		r.keepForNodes(column)
	}
}

// keepEdgeAttributes finds the edges' lines, and makes an attribute of each
// column that has no other use. The lines are in the given coordinate system,
// unless that is "" and they state their own.
func (r *tableReader) keepEdgeAttributes(used []int, system string) {
	header := r.table.Header
	if r.isSaved {
		r.lineColumn = slices.Index(header, savedLine)
		r.directionColumn = slices.Index(header, savedDirection)
		used = append(used, r.keepEdgeIDs(slices.Index(header, savedEdgeID)))
		r.lineSystem, _ = crs.Parse(r.name, system) // the nodes' columns have shown that it is valid
	} else {
		r.findLines(used, system)
	}
	for _, column := range r.unusedColumns(append(used, r.lineColumn, r.directionColumn)) {
		name := header[column]
		if r.isSaved && strings.HasPrefix(name, nodePrefix) {
			r.keepForNodes(column)
			continue
		}
		if r.isSaved {
			name = strings.TrimPrefix(name, edgePrefix)
		}
		r.edgeCells = append(r.edgeCells, keptColumn{column: column, store: r.EdgeAttributes.addColumn(name)})
	}
}

func (r *tableReader) keepForNodes(column int) {
	name := r.table.Header[column]
	if r.isSaved {
		name = strings.TrimPrefix(name, nodePrefix)
	}
	r.nodeCells = append(r.nodeCells, keptColumn{column: column, store: r.NodeAttributes.addColumn(name)})
}

// keepEdgeIDs takes the edges' ids from a column, which it returns.
func (r *tableReader) keepEdgeIDs(column int) int {
	r.edgeIDs = new(textColumn)
	r.edgeCells = append(r.edgeCells, keptColumn{column: column, store: r.edgeIDs})
	return column
}

func (r *tableReader) unusedColumns(used []int) []int {
	var unused []int
	for column, name := range r.table.Header {
		if !slices.Contains(used, column) && name != savedMarker && name != guardedIDsMarker {
			unused = append(unused, column)
		}
	}
	return unused
}

// findLines looks for a column of the edges' lines. One in a coordinate system
// that is not known stays an attribute.
func (r *tableReader) findLines(used []int, chosenSystem string) {
	for _, column := range r.unusedColumns(used) {
		shape, found := r.sampledLine(column)
		if !found {
			continue
		}
		stated := r.table.StatedCRS
		if shape.SRID != 0 {
			stated = fmt.Sprint("EPSG:", shape.SRID)
		}
		if system, err := crs.Parse(r.name, cmp.Or(chosenSystem, stated)); err == nil {
			r.lineColumn = column
			r.lineSystem = system
			return
		}
	}
}

// sampledLine returns the first line that the table's sample has in a column. In
// a column with a geometry's name it is enough that the sample has nothing else.
func (r *tableReader) sampledLine(column int) (shape geometry.Shape, found bool) {
	for _, row := range r.table.Sample {
		if column < len(row) && !table.IsNull([]byte(row[column])) {
			shape, _ = geometry.ParseCell([]byte(row[column])) // what is no geometry has no lines
			return shape, len(shape.Lines()) > 0
		}
	}
	return shape, slices.Contains([]string{"geometry", "geom", "wkt"}, strings.ToLower(r.table.Header[column]))
}

// addNodeAttributes gives a node the attributes in a row, unless it has some already.
func (r *tableReader) addNodeAttributes(block *table.Block, row int, node uint32) error {
	if len(r.nodeCells) == 0 || node == noNode {
		return nil
	}
	number := r.nodeRows
	r.nodeRows++
	r.NodeAttributes.rows.set(int(node), number)
	return r.store(r.nodeCells, block, row, number)
}

// addRowEdge adds the edge in a row, whose nodes have been found.
func (r *tableReader) addRowEdge(block *table.Block, row int, edge Edge) error {
	direction, err := r.direction(block, row)
	if err != nil {
		return err
	}
	number := len(r.Edges)
	line := r.line(block, row, edge)
	err = r.addEdge(edge, line, direction, number)
	if err != nil || !edge.hasNodes() {
		return err
	}
	return r.store(r.edgeCells, block, row, number)
}

// store copies a row's cells to row number of their stores.
func (r *tableReader) store(cells []keptColumn, block *table.Block, row, number int) error {
	for _, cell := range cells {
		if err := r.setText(cell.store, number, r.text(block, row, cell.column)); err != nil {
			return err
		}
	}
	return nil
}

// direction returns the one that a saved network gives an edge.
func (r *tableReader) direction(block *table.Block, row int) (Direction, error) {
	if r.directionColumn == noColumn {
		return Unstated, nil
	}
	name := string(table.Value(block.Raw(row, r.directionColumn)))
	found := slices.Index(directionNames, cmp.Or(strings.ToLower(name), Unstated.String()))
	if found < 0 {
		return Unstated, &fault.Error{
			File: r.table.String(), Where: r.table.Where(block.Line(row)), Cause: fault.Quote(name) + " is not a direction",
			Remedy: "Write forward, backward, both or unstated.",
		}
	}
	return Direction(found), nil
}

// line returns an edge's line in degrees, or nil if its row has none.
func (r *tableReader) line(block *table.Block, row int, edge Edge) orb.LineString {
	if r.lineColumn == noColumn && r.sharedLines == nil {
		return nil
	}
	cell := r.lineCell(block, row)
	if table.IsNull(cell) {
		return nil
	}
	shape, err := geometry.ParseCell(cell)
	if err != nil {
		r.strayLines++
		return nil
	}
	line := slices.Concat(shape.Lines()...)
	toDegrees(line, r.lineSystem, r.swapLines)
	if r.isSaved {
		return line
	}
	if r.dirFlagColumn != noColumn && parseOneway(string(r.text(block, row, r.dirFlagColumn))) == Backward {
		line.Reverse()
	}
	return r.fitLine(edge, line)
}

// finishEdges settles the ids and directions of the edges, once all rows are read.
func (r *tableReader) finishEdges() {
	if r.edgeIDs != nil {
		r.useEdgeIDs(r.edgeIDs)
	} else {
		r.chooseEdgeIDs()
	}
	if r.directionColumn == noColumn {
		r.inferDirections(edgeList, r.byID.find)
	} else {
		r.replaceDirection(Unstated, r.assumed)
	}
}
